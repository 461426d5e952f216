import type { z } from "zod";
import type { SavedRandom } from "#shared/engine/chance/secret-random.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Ending, Match, MatchEvent, TimerOrder, Surroundings, MatchTurn } from "#shared/engine/driver/game.js";
import { type Action, isBotId } from "#shared/engine/protocol/state.js";
import { checkedNumber, wrongType } from "#shared/engine/core/values.js";
import { LONGEST_TURN_SECONDS } from "#shared/engine/room/options.js";
import { type Effects, Refused, endingOf, newContext } from "./context.js";
import type { ActionContext, GameDefinition, SeatOf } from "./definition.js";
import { asJson, deepFreeze, plainCopy } from "./json.js";
import { stateAfter } from "./next-state.js";
import { checkedSaved } from "./saved.js";

/** All that is stored of a match. */
export interface DefinedSecret {
  version: number;
  /** Null while the board is the whole state, so that each change is stored once. */
  state: unknown;
  random: SavedRandom;
  /** The seats that have withdrawn or been eliminated. */
  out: string[];
  moves: number;
  /** The time that a handler was last told, so that none is told an earlier one. */
  now?: number;
  ending: Ending | null;
}

/** The game's own state, wherever it was stored. */
export function stateOf({ state }: DefinedSecret, board: unknown): unknown {
  return state ?? board;
}

type Played = Outcome<{ events: MatchEvent[] }>;

type Handle = (state: unknown, ctx: ActionContext) => unknown;

const OUT = refuse("WRONG_PHASE", "You are out of this match already.");

/** A match of a game from `defineGame`. A handler works on a copy, so one that refuses or throws changes nothing. */
export class DefinedMatch implements Match<unknown, DefinedSecret> {
  readonly #game: GameDefinition;
  readonly #options: unknown;
  readonly #views = new Map<string, unknown>();
  readonly #usualLoadout: unknown;
  #secret: DefinedSecret;
  #board: unknown;
  #boardSource: unknown;
  #around!: Surroundings;
  #seats: SeatOf[] = [];
  #leavers: SeatOf[] = [];
  #timerOrders: TimerOrder[] = [];
  #saved: Record<string, unknown> | null = null;
  #isEnding = false;

  constructor(game: GameDefinition, options: unknown, secret: DefinedSecret, board: unknown = null) {
    const { version, state, random, out, moves, now, ending } = secret;
    this.#game = game;
    this.#options = options;
    this.#usualLoadout = game.loadout?.schema.safeParse({}).data ?? null;
    this.#secret = { version, state: deepFreeze(state), random, out, moves, now, ending };
    this.#board = board;
  }

  enter(surroundings: Surroundings): void {
    const loadout = this.#usualLoadout;
    const seats = surroundings.seats as SeatOf[];
    this.#around = surroundings;
    this.#seats = loadout === null ? seats : seats.map((seat) => ({ ...seat, loadout: seat.loadout ?? loadout }));
    this.#leavers = [];
  }

  setUp(): MatchEvent[] {
    const { ctx, effects } = this.#context();
    const state = this.#game.setup(ctx);
    if (typeof state !== "object" || state === null) throw new TypeError("setup must return the state, as an object.");
    return this.#keep(asJson("state", state), effects);
  }

  act(seatId: string, { event, payload }: Action): Played {
    if (this.#secret.out.includes(seatId)) return refuse("NOT_YOUR_TURN", "You are out of this match.");
    const action = this.#game.actions[event];
    const played = this.#unlessRefused(
      `actions.${event}.run`,
      (state, ctx) => action?.run(state, payload, ctx),
      seatId,
    );
    if (played.ok) this.#secret = { ...this.#secret, moves: this.#secret.moves + 1 };
    return played;
  }

  legalActions(seatId: string): Action[] {
    const actions = this.#game.legalActions?.(this.#secret.state, seatId) ?? [];
    return asJson(
      "legalActions",
      actions.map(({ event, payload = {} }) => ({ event, payload }) as Action),
    );
  }

  timeOut(): MatchEvent[] {
    if (this.#game.timeOut) return this.#run("timeOut", (state, ctx) => this.#game.timeOut?.(state, ctx));
    const late = this.turn()?.seatIds ?? [];
    if (this.#around.isLeavable) return late.flatMap((seatId) => (this.#secret.ending ? [] : this.leave(seatId)));
    this.#lose(late, "forfeit");
    return [];
  }

  withdraw(seatId: string, reason: "resignation" | "forfeit", isFinal = false): Played {
    if (this.#secret.out.includes(seatId)) return OUT;
    const { withdraw } = this.#game;
    if (!withdraw && this.#around.isLeavable) return { ok: true, events: this.leave(seatId) };
    const played = this.#unlessRefused("withdraw", (state, ctx) => this.#game.withdraw?.(state, seatId, ctx), seatId);
    if (!played.ok && !isFinal) return played;
    this.#secret = { ...this.#secret, out: [...new Set([...this.#secret.out, seatId])] };
    if (!withdraw || !played.ok || this.#isEveryoneOut()) this.#lose([seatId], reason);
    const message = `${this.#seat(seatId).name} ${reason === "resignation" ? "resigns" : "forfeits"}.`;
    return { ok: true, events: [{ type: "withdrew", seatId, reason, message }, ...(played.ok ? played.events : [])] };
  }

  join(seatId: string): Played {
    return this.#unlessRefused(
      "join",
      (state, ctx) => this.#game.join?.(state, plainCopy(this.#seat(seatId)), ctx),
      seatId,
    );
  }

  /** A match that no person is left in is over. */
  leave(seatId: string): MatchEvent[] {
    const left = { type: "seatLeft", seatId, message: `${this.#seat(seatId).name} leaves their seat.` };
    const events = this.#depart(seatId);
    this.#views.delete(seatId);
    if (this.#seats.every(({ playerId }) => isBotId(playerId))) this.#end(endingOf([], [], "empty"));
    return [left, ...events];
  }

  presence(seatId: string, isOnline: boolean): MatchEvent[] {
    return this.#run("presence", (state, ctx) => this.#game.presence?.(state, seatId, isOnline, ctx));
  }

  /** A timer that a later version of the game has dropped does nothing. */
  fire(name: string): MatchEvent[] {
    return this.#run(`timers.${name}`, (state, ctx) => this.#game.timers?.[name]?.(state, ctx));
  }

  cashOut(): void {
    if (!this.#game.saved || !this.#game.leave) return;
    const [secret, seats, leavers] = [this.#secret, this.#seats, this.#leavers];
    for (const { seatId } of seats) if (!this.#secret.ending) this.#depart(seatId);
    [this.#secret, this.#seats, this.#leavers] = [secret, seats, leavers];
  }

  turn(): MatchTurn | null {
    const { state, out, ending } = this.#secret;
    if (ending) return null;
    const { number, seatIds, secret, seconds } = this.#game.turn(state) ?? {};
    if (!Number.isSafeInteger(number) || number < 0 || !Array.isArray(seatIds)) {
      throw new TypeError("turn must return {number, seatIds}, with a whole number from 0 and an array.");
    }
    if (seconds !== undefined)
      checkedNumber(
        "A turn's seconds",
        seconds,
        "from 0 to 7 days",
        (given) => given >= 0 && given <= LONGEST_TURN_SECONDS,
      );
    return {
      number,
      seatIds: this.#seatsAmong("turn", seatIds).filter((seatId) => !out.includes(seatId)),
      secret,
      seconds,
    };
  }

  hearers(seatId: string): string[] | null {
    const hearers = this.#game.chat ? this.#game.chat(this.#secret.state, seatId) : "everyone";
    if (hearers !== "everyone" && !Array.isArray(hearers))
      throw wrongType("What chat returns", '"everyone" or seat ids', hearers);
    return hearers === "everyone" ? null : this.#seatsAmong("chat", hearers);
  }

  seatIds(): string[] {
    return this.#seats.map(({ seatId }) => seatId);
  }

  result(): Ending | null {
    return this.#secret.ending;
  }

  board(): unknown {
    const board = this.#game.board(this.#secret.state);
    if (board === null || board === undefined) throw new TypeError("board must return what everyone sees, such as {}.");
    this.#board = board === this.#secret.state ? board : asJson("board", board, this.#board, this.#boardSource);
    this.#boardSource = board;
    return this.#board;
  }

  view(seatId: string): unknown {
    if (!this.#game.view) return null;
    const view = asJson("view", this.#game.view(this.#secret.state, seatId) ?? null, this.#views.get(seatId));
    this.#views.set(seatId, view);
    return view;
  }

  secret(): DefinedSecret {
    return this.#secret.state === this.#board ? { ...this.#secret, state: null } : this.#secret;
  }

  takeTimerOrders(): TimerOrder[] {
    return this.#timerOrders.splice(0);
  }

  takeSaved(): Record<string, unknown> | null {
    const saved = this.#saved;
    this.#saved = null;
    return saved;
  }

  movesMade(): number {
    return this.#secret.moves;
  }

  #seat(seatId: string): SeatOf {
    return this.#seats.find((seat) => seat.seatId === seatId) as SeatOf;
  }

  /** A game that seats can leave may still name one that has, and must not keep it from leaving by that. */
  #seatsAmong(member: string, given: readonly string[]): string[] {
    return [...new Set(given)].filter((id) => {
      if (this.#seat(id) || this.#game.leave) return this.#seat(id);
      throw new TypeError(`${member} names ${String(id)}, which is not a seat of this match.`);
    });
  }

  #isEveryoneOut(): boolean {
    return this.#seats.length > 0 && this.#seats.every(({ seatId }) => this.#secret.out.includes(seatId));
  }

  #depart(seatId: string): MatchEvent[] {
    this.#leavers = [...this.#leavers, this.#seat(seatId)];
    this.#seats = this.#seats.filter((seat) => seat.seatId !== seatId);
    this.#secret = { ...this.#secret, out: this.#secret.out.filter((id) => id !== seatId) };
    return this.#run("leave", (state, ctx) => this.#game.leave?.(state, seatId, ctx));
  }

  #savedOf(playerId: string): unknown {
    return this.#saved?.[playerId] ?? this.#around.saved[playerId]?.data;
  }

  #context(seatId?: string): ReturnType<typeof newContext> {
    const { random, now = 0 } = this.#secret;
    return newContext(this.#game, {
      options: this.#options,
      seats: this.#seats,
      leavers: this.#leavers,
      random,
      now: Math.max(now, this.#around.now),
      isDaily: this.#around.isDaily,
      savedOf: (playerId) => this.#savedOf(playerId),
      seatId,
    });
  }

  #run(what: string, handle: Handle, seatId?: string): MatchEvent[] {
    const { ctx, effects } = this.#context(seatId);
    const before = this.#secret.state;
    const state = plainCopy(before);
    const events = this.#keep(stateAfter(what, before, state, handle(state, ctx)), effects);
    if (this.#isEveryoneOut()) this.#end(endingOf([], [], "eliminated"));
    return events;
  }

  #keep(state: unknown, { events, timerOrders, ending, random, now, saved, eliminated }: Effects): MatchEvent[] {
    const before = this.#secret;
    for (const [playerId, data] of saved ?? [])
      this.#saved = {
        ...this.#saved,
        [playerId]: checkedSaved(this.#game.saved as z.ZodType, data, this.#savedOf(playerId)),
      };
    this.#secret = {
      version: before.version,
      state,
      random: random?.save() ?? before.random,
      out: eliminated.length > 0 ? [...new Set([...before.out, ...eliminated])] : before.out,
      moves: before.moves,
      now: now ?? before.now,
      ending: before.ending ?? ending,
    };
    this.#timerOrders.push(...timerOrders);
    return events;
  }

  #unlessRefused(what: string, handle: Handle, seatId: string): Played {
    try {
      return { ok: true, events: this.#run(what, handle, seatId) };
    } catch (error) {
      if (error instanceof Refused) return error.refusal;
      throw error;
    }
  }

  /** The other sides win, or where the losers are on every side, the other seats. */
  #lose(losers: string[], reason: string): void {
    const seats = this.#seats;
    const sides = seats.filter(({ seatId }) => losers.includes(seatId)).map(({ side }) => side);
    const others = seats.filter(({ seatId }) => !losers.includes(seatId) && !this.#secret.out.includes(seatId));
    const opponents = others.filter(({ side }) => !sides.includes(side));
    this.#end(
      endingOf(
        seats,
        (opponents.length > 0 ? opponents : others).map(({ seatId }) => seatId),
        reason,
      ),
    );
  }

  /** An end that the rules did not bring about, and so have not settled. */
  #end(ending: Ending): void {
    if (this.#secret.ending || this.#isEnding) return;
    this.#isEnding = true;
    this.cashOut();
    this.#secret = { ...this.#secret, ending };
  }
}
