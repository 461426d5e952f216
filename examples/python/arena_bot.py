"""A bot for the arena. Try it with: duskhall arena --bot arena_bot.py --bot easy

For each move it reads one line of JSON, and writes one: the action that it chose.
"""

import json
import random
import sys


def choose(turn):
    """In a duel: learn three strong spells, then cast the strongest. In any other game: move at random."""
    actions = turn["actions"]
    if turn["state"]["game"] != "duel":
        return random.choice(actions) if actions else None

    board = turn["state"]["board"]
    known = board["people"][turn["seatId"]]["spells"]
    power = {spell["id"]: spell["power"] for spell in board["tome"] + known}
    for event in (["learnSpell"] if len(known) < 3 else []) + ["attack"]:
        choices = [action for action in actions if action["event"] == event]
        if choices:
            return max(choices, key=lambda action: power[action["payload"]["spellId"]])
    return {"event": "pass", "payload": {}}


for line in sys.stdin:
    turn = json.loads(line)
    random.seed(turn["seed"])  # So that the same --seed plays the same matches.
    print(json.dumps(choose(turn)), flush=True)
