import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { type Duel, type Move, PASS } from "./duel.js";
import type { Duelist } from "./duelist.js";

/** The move that an action names, if this person could make it in their turn. */
export function legalMove(duel: Duel, actor: Duelist, action: Action): Outcome<{ move: Move }> {
  const named = namedMove(duel, action);
  return (named.ok && duel.whyNot(actor, named.move)) || named;
}

/** A move as it travels. */
export function actionOf(move: Move): Action {
  const { event } = move;
  if (event === "pass") return { event, payload: {} };
  const spellId = move.spell?.card.id;
  return { event, payload: event === "attack" ? { targetId: move.target.seatId, spellId } : { spellId } };
}

function namedMove(duel: Duel, { event, payload }: Action): Outcome<{ move: Move }> {
  if (event === "pass") return { ok: true, move: PASS };
  const { targetId, spellId } = payload as { targetId: string; spellId?: string | null };
  const spell = duel.tome.library.get(spellId as string);
  if (event === "learnSpell") return spell ? { ok: true, move: { event, spell } } : noSuchSpell();
  if (event !== "attack") return refuse("INVALID", "event: the actions of a duel are attack, learnSpell, pass");
  const target = duel.seat(targetId);
  if (!target) return refuse("INVALID", `targetId: the seats of this duel are ${duel.order.join(", ")}`);
  if (!spell && spellId !== undefined && spellId !== null) return noSuchSpell();
  return { ok: true, move: { event, target, spell } };
}

function noSuchSpell(): Outcome<never> {
  return refuse("INVALID", "spellId: no spell has that id");
}
