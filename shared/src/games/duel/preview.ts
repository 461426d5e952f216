import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { legalMove } from "./actions.js";
import type { DuelBoard, DuelPerson } from "./board.js";
import { SPELLS } from "./catalogue.js";
import { Duel } from "./duel.js";
import { attackerDead } from "./person.js";
import { type Library, Tome, libraryOf } from "./tome.js";
import type { DuelEvent } from "./events.js";

/** What an action would do, up to the end of that turn. */
export interface Preview {
  /** The lines that the log would show. */
  summary: string;
  /** The change in each seat's health, where there is one. */
  health: Record<string, number>;
  /** The change in each seat's mana, where there is one. */
  mana: Record<string, number>;
  /** The seats that would fall, which may include the one that acts. */
  falls: string[];
}

/** The catalogue as a viewer knows it: the cards on the board, and today's for the rest. */
export function visibleLibrary(board: DuelBoard, spells = SPELLS): Library {
  return libraryOf([...spells, ...board.tome, ...Object.values(board.people).flatMap((person) => person.spells)]);
}

/** The duel on a board, with no decks, so that its tome turns up nothing new. */
export function visibleDuel(board: DuelBoard): Duel {
  return new Duel(board, new Tome(visibleLibrary(board), board.tome));
}

/** What an action would do if it were this seat's turn, or the refusal that it would get. Changes nothing. */
export function previewAction(board: DuelBoard, seatId: string, action: Action): Outcome<Preview> {
  const duel = visibleDuel(board);
  const actor = duel.seat(seatId);
  if (!actor) return refuse("NOT_SEATED", "You have no seat in this room.");
  if (!actor.person.isAlive)
    return action.event === "attack" ? attackerDead() : refuse("NOT_YOUR_TURN", "You are out of this match.");
  if (duel.winner !== null) return refuse("WRONG_PHASE", "The match is over.");
  const legal = legalMove(duel, actor, action);
  if (!legal.ok) return legal;

  while (duel.actor !== actor) duel.skipped++;
  const events: DuelEvent[] = (duel.field.events = []);
  duel.play(legal.move);
  const summary = events.flatMap(({ type, message }) => (type === "duskFell" ? [] : message)).join(" ");
  const preview: Preview = { summary, health: {}, mana: {}, falls: [] };
  for (const { seatId: id, person, mana } of duel.field.duelists) {
    const before = board.people[id] as DuelPerson;
    if (person.health !== before.health) preview.health[id] = person.health - before.health;
    if (mana !== before.mana) preview.mana[id] = mana - before.mana;
    if (before.health > 0 && !person.isAlive) preview.falls.push(id);
  }
  return { ok: true, ...preview };
}
