import type { Ending, Match } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { type SavedRandom, SecretRandom } from "#shared/engine/chance/secret-random.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { actionOf, legalMove } from "./actions.js";
import type { DuelBoard, DuelPerson, DuelSpell } from "./board.js";
import { Duel, PASS } from "./duel.js";
import { type Decks, Tome, libraryOf } from "./tome.js";
import type { DuelEvent } from "./events.js";

/** Null under the classic rules, where the board's tome is the whole catalogue and nothing is left to chance. */
export type DuelSecret = null | {
  /** The catalogue that the match began with. */
  spells: readonly DuelSpell[];
  decks: Decks;
  random: SavedRandom;
};

/** A `Duel` as the room engine drives it. */
export class DuelMatch implements Match<DuelBoard, DuelSecret> {
  readonly #duel: Duel;
  readonly #random: SecretRandom | null = null;
  #board: DuelBoard;
  #secret: DuelSecret;

  constructor(board: DuelBoard, secret: DuelSecret) {
    const stock = secret
      ? { decks: secret.decks, random: (this.#random = new SecretRandom(secret.random)) }
      : undefined;
    this.#duel = new Duel(board, new Tome(libraryOf(secret?.spells ?? board.tome), board.tome, stock));
    this.#board = board;
    this.#secret = secret;
  }

  act(_seatId: string, action: Action): Outcome<{ events: DuelEvent[] }> {
    const duel = this.#duel;
    const legal = legalMove(duel, duel.actor, action);
    return legal.ok ? { ok: true, events: this.#tell(() => duel.play(legal.move)) } : legal;
  }

  legalActions(): Action[] {
    return this.#duel.moves().map(actionOf);
  }

  timeOut(): DuelEvent[] {
    return this.#tell(() => this.#duel.play(PASS));
  }

  withdraw(seatId: string, reason: "resignation" | "forfeit"): Outcome<{ events: DuelEvent[] }> {
    const duelist = this.#duel.seat(seatId);
    if (!duelist?.person.isAlive) return refuse("ALREADY_OUT", "You are already out of this match.");
    return { ok: true, events: this.#tell(() => this.#duel.withdraw(duelist, reason)) };
  }

  turn(): { number: number; seatIds: string[] } | null {
    const duel = this.#duel;
    return duel.winner === null ? { number: duel.turnNumber, seatIds: [duel.actor.seatId] } : null;
  }

  result(): Ending | null {
    const { winner } = this.#duel;
    return winner && { winner, reason: this.#board.ending as string };
  }

  board(): DuelBoard {
    return this.#board;
  }

  secret(): DuelSecret {
    const { decks } = this.#duel.tome;
    if (this.#secret && this.#random && decks && decks !== this.#secret.decks) {
      this.#secret = { spells: this.#secret.spells, decks, random: this.#random.save() };
    }
    return this.#secret;
  }

  /** Makes a change, brings the board up to date, and returns what happened. */
  #tell(change: () => void): DuelEvent[] {
    const { field, battle, tome } = this.#duel;
    const events: DuelEvent[] = (field.events = []);
    change();

    const last = this.#board;
    let { people } = last;
    for (const duelist of field.duelists) {
      const view: DuelPerson = duelist.view();
      if (view === people[duelist.seatId]) continue;
      if (people === last.people) people = { ...people };
      people[duelist.seatId] = view;
    }
    const { turnNumber, skipped, winner } = this.#duel;
    const board = (this.#board = { ...last });
    board.people = people;
    board.tome = tome.faceUp;
    board.turnNumber = turnNumber;
    board.skipped = skipped;
    const lastFall = events.findLast((event) => event.type === "fell");
    if (!lastFall) return events;

    board.status = battle.whoIsWinning();
    board.numPeople = battle.numPeople;
    board.currentlyBattlingHeroes = battle.currentlyBattlingHeroes;
    board.currentlyBattlingEnemies = battle.currentlyBattlingEnemies;
    if (winner === null) return events;

    const survivors = field.duelists.filter(({ side, person }) => side === "neutral" && person.isAlive);
    board.survivingNeutrals = survivors.map(({ seatId }) => seatId);
    board.ending = lastFall.cause === "resignation" || lastFall.cause === "forfeit" ? lastFall.cause : "defeat";
    for (const { seatId, name } of survivors) events.push({ type: "survived", seatId, message: `${name} survives.` });
    events.push({ type: "won", winner, message: winner === "hero" ? "The heroes win!" : "The enemies win!" });
    return events;
  }
}
