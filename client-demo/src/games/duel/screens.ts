import type { DuelBoard } from "#shared/games/duel/board.js";
import { previewAction } from "#shared/games/duel/preview.js";
import { targetsOf } from "#shared/games/duel/sides.js";
import { DUEL_JUDGE } from "#shared/games/duel/outlook/index.js";
import type { Sound } from "#client/design/index.js";
import type { GameScreens, MatchState, Variant } from "#client/common/games/game-ui.js";
import { DuelMatch } from "./duel-match.js";
import { OptionFields } from "./option-fields.js";
import { Rules } from "./rules.js";
import { inWorker } from "#client/common/review/in-worker.js";
import type { Action } from "#shared/engine/protocol/state.js";

const SOUNDS: Record<string, Sound> = {
  attacked: "hit",
  learned: "magic",
  healed: "gain",
  passed: "step",
  fell: "death",
  duskFell: "fright",
};

function hint({ board, turn }: MatchState<DuelBoard>, seatId: string): string | null {
  const me = board.people[seatId];
  if (!me?.health) return me?.side === "neutral" ? "You have fallen." : "You have fallen, but your side fights on.";
  if (!turn?.seatIds.includes(seatId)) return "Everyone takes one action in turn. Meanwhile, read what the cards do.";
  if (me.spells.length === 0) return "You know no spells yet. Pick one from the tome below: learning takes a turn.";
  const targets = targetsOf(board, seatId);
  const canCast = me.spells.some(({ id }) => {
    return previewAction(board, seatId, { event: "attack", payload: { targetId: targets[0], spellId: id } }).ok;
  });
  if (!canCast) return "You cannot cast just now. Rest to ready your spells and gain mana, or learn another.";
  if (targets.length > 1) return "Press a foe to aim at them, then choose one of your spells.";
  if (board.terms === null) return "Choose one of your spells to cast.";
  if (me.spells.length < 3) return "Cast one of your spells. It is then spent until you rest, so learn a few.";
  return "Cast each of your spells, then rest once to ready them all.";
}

/** A duel has no dice. Only the card that the tome turns up is left to the server. */
function predict(board: DuelBoard, seatId: string, action: Action): void {
  const preview = previewAction(board, seatId, action);
  if (!preview.ok) return;
  for (const [id, person] of Object.entries(board.people)) {
    person.health += preview.health[id] ?? 0;
    person.mana += preview.mana[id] ?? 0;
  }
  const learned = action.event === "learnSpell" && board.tome.find(({ id }) => id === action.payload.spellId);
  if (learned) board.people[seatId]?.spells.push(learned);
}

/** Between one hero and one enemy, the head count is a tie until the end. */
function hasTeam({ people }: DuelBoard): boolean {
  return Object.values(people).filter(({ side }) => side !== "neutral").length > 2;
}

export function screensFor(variant?: Variant): GameScreens<DuelBoard> {
  return {
    Match: DuelMatch,
    OptionFields,
    Rules,
    hint,
    predict,
    isOut: ({ people }, seatId) => people[seatId]?.health === 0,
    soundFor: ({ type }) => SOUNDS[type] ?? null,
    verdict({ board }, seatId, won) {
      if (board.people[seatId]?.side !== "neutral") return null;
      return won ? "You survived" : "You fell";
    },
    judge: DUEL_JUDGE,
    footnote: (board) => (hasTeam(board) ? `By head count: ${board.status}` : null),
    hardBot: inWorker(
      () => new Worker(new URL("./hard-bot.ts", import.meta.url), { type: "module" }),
      variant?.catalogue,
    ),
  };
}
