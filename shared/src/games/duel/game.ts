import { z } from "zod";
import { DUEL_BOTS } from "./bots/index.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { DuelBoard } from "./board.js";
import { SPELLS } from "./catalogue.js";
import { DuelMatch, type DuelSecret } from "./match.js";
import { opening } from "./opening.js";
import { type DuelOptions, LARGEST_TEAM, duelOptions } from "./options.js";
import { DUEL_JUDGE } from "./outlook/index.js";
import { attackerDead } from "./person.js";

export const duelActions = {
  attack: z.object({ targetId: z.string(), spellId: z.string().nullish() }),
  learnSpell: z.object({ spellId: z.string() }),
  pass: z.object({}),
};

/** The duel, as the room engine knows it. */
export const duelGame: Game<DuelOptions, DuelBoard, DuelSecret> = {
  id: "duel",
  title: "Duel",
  options: duelOptions,
  turnSeconds: 45,
  actions: duelActions,
  quickMatch: { sides: ["hero", "enemy"], rated: true },
  bots: DUEL_BOTS,
  ...DUEL_JUDGE,
  catalogue: { spells: SPELLS },

  seating({ heroes, enemies, neutrals }) {
    return { capacity: { hero: heroes, enemy: enemies, neutral: neutrals }, mustFill: true };
  },

  /** Even sides, with the odd one out as a neutral. */
  optionsForGroup(size) {
    const teamSize = Math.min(LARGEST_TEAM, Math.max(1, Math.floor(size / 2)));
    return { teamSize, neutrals: Math.min(2, Math.max(0, size - 2 * teamSize)) };
  },

  barred(board, seatId, event) {
    return event === "attack" && board.people[seatId]?.health === 0 ? attackerDead() : null;
  },

  hasWon(board, seatId) {
    return board.people[seatId]?.side === "neutral" ? board.survivingNeutrals?.includes(seatId) : undefined;
  },

  start(setup) {
    const { board, secret, events } = opening(setup);
    return { match: new DuelMatch(board, secret), events };
  },

  restore(board, secret) {
    return new DuelMatch(board, secret);
  },
};
