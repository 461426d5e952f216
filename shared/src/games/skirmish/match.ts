import { SIDES, type Side, otherSide } from "./army/side.js";
import type { Ending, Match } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { type SavedRandom, SecretRandom } from "#shared/engine/chance/secret-random.js";
import type { Action, GameEvent } from "#shared/engine/protocol/state.js";
import { type FieldUnit, type SkirmishBoard, fieldOf } from "./board.js";
import { type SkirmishAction, legalActions } from "./choices.js";
import { headCount } from "./duel-rules.js";
import type { SkirmishEvent } from "./events.js";
import { Skirmish } from "./skirmish.js";
import type { Verdict } from "./verdict.js";

export interface SkirmishSecret {
  random: SavedRandom;
  activation: number;
  verdict: Verdict | null;
}

/** A `Skirmish` as the room engine sees it. */
export class SkirmishMatch implements Match<SkirmishBoard, SkirmishSecret> {
  readonly #skirmish: Skirmish;
  readonly #random: SecretRandom;
  #board: SkirmishBoard;
  #activation: number;

  constructor(board: SkirmishBoard, { random, activation, verdict }: SkirmishSecret) {
    this.#random = new SecretRandom(random);
    this.#skirmish = new Skirmish(fieldOf(board), board, board, this.#random);
    this.#skirmish.verdict = verdict;
    this.#board = board;
    this.#activation = activation;
  }

  /** The events with which a new match opens. */
  open(): GameEvent[] {
    const { armies, map } = this.#board;
    const events = this.#listen();
    for (const side of SIDES) {
      const message = `The ${side} army takes the field at ${map}: ${armies[side].name}, ${armies[side].points} points.`;
      const { seatId, name } = armies[side];
      events.push({ type: "deployed", side, seatId, pick: { kind: "army", id: name }, message });
    }
    this.#skirmish.announceRound();
    return events;
  }

  act(_seatId: string, action: Action): Outcome<{ events: GameEvent[] }> {
    const events = this.#listen();
    const outcome = this.#skirmish.act(action as SkirmishAction);
    if (!outcome.ok) return outcome;
    if (action.event !== "move") this.#activation++;
    this.#publish(events);
    return { ok: true, events };
  }

  legalActions(): Action[] {
    return legalActions(this.#skirmish.field, this.#skirmish.progress);
  }

  timeOut(): GameEvent[] {
    const outcome = this.act(this.#seatToAct(), { event: "pass", payload: {} });
    return outcome.ok ? outcome.events : [];
  }

  withdraw(seatId: string, reason: "resignation" | "forfeit"): Outcome<{ events: GameEvent[] }> {
    if (this.#skirmish.verdict) return refuse("WRONG_PHASE", "The match is over.");
    const side: Side = this.#board.armies.hero.seatId === seatId ? "hero" : "enemy";
    const events = this.#listen();
    this.#skirmish.finish({ winner: otherSide(side), reason });
    this.#publish(events);
    return { ok: true, events };
  }

  turn(): { number: number; seatIds: string[] } | null {
    return this.#skirmish.verdict ? null : { number: this.#activation, seatIds: [this.#seatToAct()] };
  }

  result(): Ending | null {
    return this.#skirmish.verdict;
  }

  board(): SkirmishBoard {
    return this.#board;
  }

  secret(): SkirmishSecret {
    return { random: this.#random.save(), activation: this.#activation, verdict: this.#skirmish.verdict };
  }

  #seatToAct(): string {
    return this.#board.armies[this.#board.sideToAct].seatId;
  }

  #listen(): SkirmishEvent[] {
    return (this.#skirmish.field.events = []);
  }

  #publish(events: SkirmishEvent[]): void {
    const { field, progress } = this.#skirmish;
    const units: Record<string, FieldUnit> = {};
    for (const unit of field.units) units[unit.id] = unit;
    const status = events.some((event) => event.type === "fell") ? headCount(field.units) : this.#board.status;
    this.#board = { ...this.#board, ...progress, units, status };
  }
}
