import type { DuelBoard, DuelPerson } from "#shared/games/duel/board.js";
import { type Preview, previewAction } from "#shared/games/duel/preview.js";
import { targetsOf } from "#shared/games/duel/sides.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import type { CardAction } from "./spell-card.js";

const REFUSALS: Record<string, string> = {
  SPELL_SPENT: "Spent: rest first",
  NOT_ENOUGH_MANA: "Not enough mana",
  SILENCED: "You are silenced",
  SPELLBOOK_FULL: "Spellbook full",
  ALREADY_KNOWN: "Known already",
  WRONG_ALIGNMENT: "For the other side",
};

const VERBS: Record<string, string> = { attack: "Cast", learnSpell: "Learn", pass: "" };

function forecast(board: DuelBoard, seatId: string, { event, payload }: Action, preview: Preview): string {
  const notes: string[] = [];
  if (event === "learnSpell") notes.push("Learn");
  if (event === "pass" && board.terms) notes.push(`+${preview.mana[seatId] ?? 0} mana`);
  if (event === "attack") {
    const targetId = payload.targetId as string;
    const { name, health } = board.people[targetId] as DuelPerson;
    const left = health + (preview.health[targetId] ?? 0);
    const foe = board.order.length > 2 ? name : "Foe";
    notes.push(left === 0 ? `${foe} falls` : `${foe} down to ${left.toLocaleString("en")}`);
  }
  const own = preview.health[seatId] ?? 0;
  if (preview.falls.includes(seatId)) notes.push("You would fall");
  else if (own !== 0 && event !== "learnSpell") notes.push(`You: ${own > 0 ? "+" : "−"}${Math.abs(own)} health`);
  return notes.join("\n");
}

/** An action as a card offers it: what it would do, or why it cannot be done. */
export function offer(match: MatchProps<DuelBoard>, seatId: string, action: Action, hotkey?: string): CardAction {
  const { board } = match.state;
  const preview = previewAction(board, seatId, action);
  return {
    verb: VERBS[action.event] ?? "",
    why: preview.ok ? match.blocked : preview.message,
    barred: !preview.ok,
    note: preview.ok ? forecast(board, seatId, action, preview) : (REFUSALS[preview.code] ?? ""),
    hotkey,
    run: () => void match.act(action.event, action.payload),
  };
}

/** Why a player cannot aim at a duelist, or null. */
export function whyNoAim(board: DuelBoard, seatId: string, targetId: string): string | null {
  if (targetsOf(board, seatId).includes(targetId)) return null;
  if (targetId === seatId) return "That is you. You cannot aim at yourself.";
  const { name, health } = board.people[targetId] as DuelPerson;
  return health === 0 ? `${name} has fallen already.` : `${name} is on your side, so you cannot aim at them.`;
}
