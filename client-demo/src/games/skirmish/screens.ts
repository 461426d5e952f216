import "./skirmish.css";
import { type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { strikesFrom, unitsToAct } from "#shared/games/skirmish/choices.js";
import type { Action, GameEvent } from "#shared/engine/protocol/state.js";
import { SKIRMISH_JUDGE } from "#shared/games/skirmish/outlook/index.js";
import type { Sound } from "#client/design/index.js";
import type { GameScreens, MatchState, Variant } from "#client/common/games/game-ui.js";
import { Battle } from "./battle/battle.js";
import { ArmiesPage } from "./builder/armies-page.js";
import { describeArmy } from "./builder/describe-army.js";
import { LobbyPanel } from "./builder/lobby-panel.js";
import { OptionFields } from "./option-fields.js";
import { Rules } from "./rules.js";
import { inShop, shopOf } from "./builder/shop.js";
import { inWorker } from "#client/common/review/in-worker.js";

const SOUNDS: Record<string, Sound> = {
  moved: "step",
  spellCast: "magic",
  learned: "magic",
  scored: "gain",
  fell: "death",
};

function soundFor({ type, damage }: GameEvent): Sound | null {
  if (type === "attacked") return damage === 0 ? "miss" : "hit";
  return SOUNDS[type] ?? null;
}

function hint({ board, turn }: MatchState<SkirmishBoard>, seatId: string): string | null {
  if (!turn?.seatIds.includes(seatId)) return "The sides take turns, one unit at a time, until all have acted.";
  const field = fieldOf(board);
  const units = unitsToAct(field, board);
  const canStrike = units.some((unit) => strikesFrom(field, unit, unit).length > 0);
  if (board.activeUnitId !== null) {
    return canStrike
      ? "Choose a marked foe to attack. The figure on it is the damage to expect."
      : "Learn a spell, or hold.";
  }
  if (canStrike) return "A foe is in range. Choose a glowing unit to see whom it can hit.";
  if (board.round === 1) return "Choose a glowing unit, then a dot to move it. Head for the three beacons.";
  return "Outnumber the foe at a beacon when the round ends to score it. Swords mark moves that allow an attack.";
}

/** A move is certain, and an attack is up to the dice. */
function predict(board: SkirmishBoard, _seatId: string, { event, payload }: Action): void {
  const unit = board.units[payload.unitId as string];
  if (event !== "move" || !unit) return;
  Object.assign(unit, payload.to);
  board.activeUnitId = unit.id;
}

export function screensFor(variant?: Variant): GameScreens<SkirmishBoard> {
  const shop = shopOf(variant);
  return {
    Match: Battle,
    OptionFields,
    Rules,
    loadout: {
      name: "army",
      Panel: inShop(shop, LobbyPanel),
      describe: (army, state) => describeArmy(army, state, shop.catalogue),
    },
    Page: inShop(shop, ArmiesPage),
    hint,
    predict,
    soundFor,
    judge: SKIRMISH_JUDGE,
    hardBot: inWorker(() => new Worker(new URL("./hard-bot.ts", import.meta.url), { type: "module" })),
  };
}
