import { Immer, freeze } from "immer";
import type { SavedRandom } from "#shared/engine/chance/secret-random.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Ending, Match, MatchEvent, TimerOrder } from "#shared/engine/driver/game.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { type Effects, Refused, endingOf, newContext } from "./context.js";
import type { ActionContext, Context, GameDefinition } from "./definition.js";
import { asJson } from "./json.js";

/** All that is stored of a match. */
export interface DefinedSecret {
  version: number;
  /** Null while the board is the whole state, so that each change is stored once. */
  state: unknown;
  random: SavedRandom;
  seats: Context["seats"];
  /** The seats that have withdrawn. */
  out: string[];
  moves: number;
  ending: Ending | null;
}

/** The game's own state, wherever it was stored. */
export function stateOf({ state }: DefinedSecret, board: unknown): unknown {
  return state ?? board;
}

type Played = Outcome<{ events: MatchEvent[] }>;

// `asJson` does the freezing.
const drafts = new Immer({ autoFreeze: false });

/** A match of a game from `defineGame`. A handler works on a draft, so one that refuses or throws changes nothing. */
export class DefinedMatch implements Match<unknown, DefinedSecret> {
  readonly #game: GameDefinition;
  readonly #options: unknown;
  readonly #views = new Map<string, unknown>();
  #secret: DefinedSecret;
  #board: unknown;
  #timerOrders: TimerOrder[] = [];

  constructor(game: GameDefinition, options: unknown, secret: DefinedSecret, board: unknown = null) {
    this.#game = game;
    this.#options = options;
    this.#secret = freeze(secret, true);
    this.#board = board;
  }

  setUp(): MatchEvent[] {
    const { ctx, effects } = newContext(this.#game, { ...this.#secret, options: this.#options });
    const state = this.#game.setup(ctx);
    if (typeof state !== "object" || state === null) throw new TypeError("setup must return the state, as an object.");
    return this.#keep(state, effects);
  }

  act(seatId: string, { event, payload }: Action): Played {
    const action = this.#game.actions[event];
    const played = this.#unlessRefused(() =>
      this.#run(`actions.${event}.run`, (state, ctx) => action?.run(state, payload, ctx), seatId),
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
    this.#lose(this.turn()?.seatIds ?? [], "forfeit");
    return [];
  }

  withdraw(seatId: string, reason: "resignation" | "forfeit"): Played {
    const { seats, out } = this.#secret;
    if (out.includes(seatId)) return refuse("WRONG_PHASE", "You are out of this match already.");
    const played = this.#unlessRefused(() =>
      this.#run("withdraw", (state, ctx) => this.#game.withdraw?.(state, seatId, ctx), seatId),
    );
    if (!played.ok) return played;
    this.#secret = { ...this.#secret, out: [...out, seatId] };
    if (!this.#game.withdraw || out.length + 1 === seats.length) this.#lose(this.#secret.out, reason);
    const name = seats.find((seat) => seat.seatId === seatId)?.name;
    const message = `${name} ${reason === "resignation" ? "resigns" : "forfeits"}.`;
    return { ok: true, events: [{ type: "withdrew", seatId, reason, message }, ...played.events] };
  }

  /** A timer that a later version of the game has dropped does nothing. */
  fire(name: string): MatchEvent[] {
    return this.#run(`timers.${name}`, (state, ctx) => this.#game.timers?.[name]?.(state, ctx));
  }

  turn(): { number: number; seatIds: string[] } | null {
    const { state, seats, out, ending } = this.#secret;
    if (ending) return null;
    const { number, seatIds } = this.#game.turn(state) ?? {};
    if (!Number.isSafeInteger(number) || number < 0 || !Array.isArray(seatIds)) {
      throw new TypeError("turn must return {number, seatIds}, with a whole number from 0 and an array.");
    }
    for (const id of seatIds)
      if (!seats.some(({ seatId }) => seatId === id))
        throw new TypeError(`turn names ${String(id)}, which is not a seat of this match.`);
    return { number, seatIds: [...new Set<string>(seatIds)].filter((seatId) => !out.includes(seatId)) };
  }

  result(): Ending | null {
    return this.#secret.ending;
  }

  board(): unknown {
    const board = this.#game.board(this.#secret.state);
    if (board === null || board === undefined) throw new TypeError("board must return what everyone sees, such as {}.");
    return (this.#board = board === this.#secret.state ? board : asJson("board", board, this.#board));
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

  movesMade(): number {
    return this.#secret.moves;
  }

  #run(what: string, handle: (state: unknown, ctx: ActionContext) => unknown, seatId?: string): MatchEvent[] {
    const { seats, random } = this.#secret;
    const { ctx, effects } = newContext(this.#game, { options: this.#options, seats, random, seatId });
    const state = drafts.produce(this.#secret.state, (draft) => {
      const returned = handle(draft, ctx);
      if (!(returned instanceof Promise)) return;
      returned.catch(() => undefined);
      throw new TypeError(`${what} is async. A handler must finish at once.`);
    });
    return this.#keep(state, effects);
  }

  #keep(state: unknown, { events, timerOrders, ending, random }: Effects): MatchEvent[] {
    const before = this.#secret;
    this.#secret = {
      ...before,
      state: asJson("state", state, before.state),
      random: random?.save() ?? before.random,
      ending,
    };
    this.#timerOrders.push(...timerOrders);
    return events;
  }

  #unlessRefused(play: () => MatchEvent[]): Played {
    try {
      return { ok: true, events: play() };
    } catch (error) {
      if (error instanceof Refused) return error.refusal;
      throw error;
    }
  }

  /** The other sides win, or where the losers are on every side, the other seats. */
  #lose(losers: string[], reason: string): void {
    const { seats, out, ending } = this.#secret;
    const sides = seats.filter(({ seatId }) => losers.includes(seatId)).map(({ side }) => side);
    const others = seats.filter(({ seatId }) => !losers.includes(seatId) && !out.includes(seatId));
    const opponents = others.filter(({ side }) => !sides.includes(side));
    const winners = (opponents.length > 0 ? opponents : others).map(({ seatId }) => seatId);
    this.#secret = { ...this.#secret, ending: ending ?? endingOf(seats, winners, reason) };
  }
}
