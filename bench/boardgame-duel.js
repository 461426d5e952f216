import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { HEALTH, SEATS, TOME } from "./duel.js";

/** boardgame.io keeps its state as plain JSON, so the rules are written out here. */
export const duelGame = {
  name: "duel",
  deltaState: true,
  disableUndo: true,
  setup: () => ({
    people: Object.fromEntries(
      SEATS.map((id) => [id, { name: id, side: id.slice(0, -1), health: HEALTH, spells: [] }]),
    ),
    tome: TOME,
    status: "It's currently a tie!",
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    learnSpell: {
      client: false,
      move({ G, playerID }, { spellId }) {
        const { side, spells } = G.people[SEATS[playerID]];
        const spell = TOME.find(({ id }) => id === spellId);
        if (!spell || spell.evilness < 7 !== (side === "hero") || spells.length === 5) return INVALID_MOVE;
        spells.push(spell);
      },
    },
    attack: {
      client: false,
      move({ G, playerID }, { spellId, targetId }) {
        const [attacker, target] = [G.people[SEATS[playerID]], G.people[targetId]];
        const spell = attacker.spells.find(({ id }) => id === spellId);
        if (!spell || !target?.health || target.side === attacker.side) return INVALID_MOVE;
        target.health = Math.max(0, target.health - spell.power);
      },
    },
  },
};
