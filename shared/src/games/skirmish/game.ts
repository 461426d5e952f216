import { z } from "zod";
import { checkArmy } from "./army/check.js";
import { POINTS_LIMIT } from "./army/limits.js";
import { muster } from "./army/muster.js";
import { readyMadeArmies } from "./army/ready-made.js";
import { SIDES, type Side } from "./army/side.js";
import { SKIRMISH_BOTS } from "./bots/index.js";
import type { Game } from "#shared/engine/driver/game.js";
import { CATALOGUE, type Catalogue } from "./army/catalogue.js";
import type { ArmyList } from "./army/list.js";
import type { SkirmishBoard } from "./board.js";
import { deploy } from "./deploy.js";
import { SkirmishMatch, type SkirmishSecret } from "./match.js";
import { SKIRMISH_JUDGE } from "./outlook/index.js";
import { SKIRMISH_SPELLS } from "./spells.js";
import type { ActionFrom } from "#shared/engine/define/definition.js";
import type { EngineEvent, GivenOptions } from "#shared/engine/protocol/game-types.js";
import type { SkirmishEvent } from "./events.js";

const { least, usual, most } = POINTS_LIMIT;
const limits = `must be a whole number from ${least} to ${most}`;
const options = z.object({ pointsLimit: z.int(limits).min(least, limits).max(most, limits).default(usual) });
const id = z.string().max(64);
const optionalId = id.nullish().transform((given) => given ?? undefined);

export const skirmishActions = {
  move: z.object({ unitId: id, to: z.object({ row: z.int(), col: z.int() }) }),
  attack: z.object({ unitId: optionalId, targetId: id, spellId: optionalId }),
  learnSpell: z.object({ unitId: optionalId, spellId: id }),
  pass: z.object({ unitId: optionalId }),
};

/** What the compiler knows of a skirmish. */
export interface SkirmishTypes<Id extends string> {
  id: Id;
  options: GivenOptions<{ pointsLimit?: number }>;
  shownOptions: { pointsLimit: number };
  side: "hero" | "enemy";
  action: ActionFrom<typeof skirmishActions>;
  board: SkirmishBoard;
  view: null;
  event: SkirmishEvent | EngineEvent;
  loadout: ArmyList;
}

/** The skirmish with this catalogue, as a room plays it. */
export function skirmishOf(
  catalogue: Catalogue,
): Game<z.infer<typeof options>, SkirmishBoard, SkirmishSecret, ArmyList> {
  return {
    id: "skirmish",
    title: "Skirmish",
    options,
    turnSeconds: 60,
    actions: skirmishActions,
    quickMatch: { sides: SIDES, rated: true },
    bots: SKIRMISH_BOTS,
    ...SKIRMISH_JUDGE,
    catalogue: { ...catalogue, skirmishSpells: SKIRMISH_SPELLS },

    seating: () => ({ capacity: { hero: 1, enemy: 1 }, mustFill: true }),

    loadout: {
      name: "army",
      plural: "armies",
      check(input, seat) {
        const checked = checkArmy(input, { side: seat?.side, pointsLimit: seat?.options.pointsLimit, catalogue });
        return checked.ok ? { ok: true, loadout: checked.list } : checked;
      },
    },

    start({ options: { pointsLimit }, seats, random }) {
      const player = (side: Side): { seatId: string; list: ArmyList } => {
        const { seatId, loadout } = seats.find((seat) => seat.side === side) as (typeof seats)[number];
        // The catalogue may have changed while a player waited in the lobby. An army that was accepted stays so at any
        // new price, unless one of its units is gone.
        const brought = loadout !== null && muster(loadout, side, catalogue).ok;
        return { seatId, list: brought ? loadout : random.pick(readyMadeArmies(side, pointsLimit, catalogue)) };
      };
      const board = deploy({ hero: player("hero"), enemy: player("enemy") }, random, catalogue);
      const match = new SkirmishMatch(board, { random: random.save(), activation: 1, verdict: null });
      return { match, events: match.open() };
    },

    restore: (board, secret) => new SkirmishMatch(board, secret),
  };
}

export const skirmishGame = skirmishOf(CATALOGUE);
