"""A player that speaks Socket.IO to a live server, and plays on when the server restarts.

    pip install "python-socketio[client]"
    python3 wire_bot.py http://localhost:3000                    # a duel against the easy bot
    python3 wire_bot.py http://localhost:3000/room/ROOM enemy    # a seat in your room
"""

import sys
import threading
import time
import uuid
from urllib.parse import urlsplit

import socketio

link = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:3000"
side = sys.argv[2] if len(sys.argv) > 2 else "hero"
server, _, room_id = link.rstrip("/").partition("/room/")

client = socketio.Client(reconnection_delay=0.5, reconnection_delay_max=2)
credentials = {"name": "Python bot"}
welcomed = threading.Event()
changed = threading.Event()


@client.on("welcome")
def on_welcome(welcome):
    global credentials
    credentials = {"token": welcome["token"]}
    welcomed.set()
    changed.set()


# Each handler runs in a thread of its own, so a diff's may run after the answer to the move that caused it.
# They therefore keep no copy of the state, and only wake the loop in play(), which asks for it.
client.on("diff", lambda _: changed.set())
client.on("snapshot", lambda _: changed.set())
client.on("disconnect", lambda *_: welcomed.clear())


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def send(event, payload):
    """Sends until there is a definite answer. Under one commandId, it is carried out at most once."""
    payload = {**payload, "commandId": str(uuid.uuid4())}
    while welcomed.wait(120):
        try:
            answer = client.call(event, payload, timeout=5)
        except socketio.exceptions.SocketIOError:
            time.sleep(0.25)
            continue
        if answer["ok"]:
            return answer
        if answer["error"]["code"] not in ("UNAVAILABLE", "RATE_LIMITED"):
            raise Refused(answer["error"])
        time.sleep(answer["error"].get("retryAfterMs", 250) / 1000)
    raise TimeoutError("The server has been away for two minutes.")


def choose(state, seat_id, actions):
    """Your strategy goes here."""
    return next((action for action in actions if action["event"] == "attack"), actions[0])


def play(room):
    while True:
        changed.clear()
        # This gives the state as it is now, and after a reconnect it starts the diffs again.
        joined = send("joinRoom", {**room, "as": side})
        state, seat_id = joined["state"], joined["seatId"]
        if state["result"]:
            return state["result"]
        try:
            if state["phase"] == "lobby" and not state["seats"][seat_id]["ready"]:
                send("ready", room)
            elif actions := send("legalActions", room)["actions"]:
                action = choose(state, seat_id, actions)
                send(action["event"], action["payload"])
        except Refused as refusal:
            # A paused match lists no actions, and its resuming is a diff like any other.
            if refusal.code not in ("STALE_TURN", "NOT_YOUR_TURN", "WRONG_PHASE", "PAUSED"):
                raise
        changed.wait(10)


# auth is a function, so that a reconnect sends the token. A dict would be sent as it was, and make a new guest.
path = urlsplit(server).path + "/socket.io"
client.connect(server, auth=lambda: credentials, transports=["websocket"], socketio_path=path, wait_timeout=10)
try:
    if not room_id:
        room_id = send("createRoom", {"game": "duel"})["roomId"]
        send("addBot", {"roomId": room_id, "as": "enemy", "level": "easy"})
    print(f"Playing at {server}/room/{room_id}", flush=True)
    result = play({"roomId": room_id})
    print(f"Winner: {result['winner'] or 'nobody'} ({result['reason']})")
except Refused as refusal:
    sys.exit(f"The server refused: {refusal}")
finally:
    client.disconnect()
