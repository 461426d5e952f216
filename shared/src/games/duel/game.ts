import { z } from "zod";
import { DUEL_BOTS } from "./bots/index.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { DuelBoard, DuelSpell } from "./board.js";
import { SPELLS } from "./catalogue.js";
import { DuelMatch, type DuelSecret } from "./match.js";
import { opening } from "./opening.js";
import { type DuelOptions, LARGEST_TEAM, duelOptions } from "./options.js";
import { DUEL_JUDGE } from "./outlook/index.js";
import { attackerDead } from "./person.js";
import type { ActionFrom } from "#shared/engine/define/definition.js";
import type { EngineEvent, GivenOptions } from "#shared/engine/protocol/game-types.js";
import { searchingBot } from "./bots/search.js";
import type { DuelEvent } from "./events.js";

export const duelActions = {
  attack: z.object({ targetId: z.string(), spellId: z.string().nullish() }),
  learnSpell: z.object({ spellId: z.string() }),
  pass: z.object({}),
};

/** What the compiler knows of a duel. */
export interface DuelTypes<Id extends string> {
  id: Id;
  options: GivenOptions<Partial<DuelOptions>>;
  shownOptions: DuelOptions;
  side: "hero" | "enemy" | "neutral";
  action: ActionFrom<typeof duelActions>;
  board: DuelBoard;
  view: null;
  event: DuelEvent | EngineEvent;
  loadout: undefined;
}

/** The duel with these spells, as the room engine knows it. */
export function duelOf(spells: readonly DuelSpell[]): Game<DuelOptions, DuelBoard, DuelSecret> {
  return {
    id: "duel",
    title: "Duel",
    options: duelOptions,
    turnSeconds: 45,
    actions: duelActions,
    quickMatch: { sides: ["hero", "enemy"], rated: true },
    bots: { ...DUEL_BOTS, hard: searchingBot(spells) },
    ...DUEL_JUDGE,
    catalogue: { spells },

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
      const { board, secret, events } = opening(setup, spells);
      return { match: new DuelMatch(board, secret), events };
    },

    restore(board, secret) {
      return new DuelMatch(board, secret);
    },
  };
}

export const duelGame = duelOf(SPELLS);
