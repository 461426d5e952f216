import type { Random } from "#shared/engine/chance/random.js";
import { lookUp } from "#shared/engine/core/text.js";
import type { ActionContext, Chance, GameDefinition, SeatOf } from "#shared/engine/define/definition.js";
import { plainCopy } from "#shared/engine/define/json.js";
import { stateAfter } from "#shared/engine/define/next-state.js";
import { readSaved } from "#shared/engine/define/saved.js";

/** An action as `legalActions` lists it. */
export interface Listed {
  event: string;
  payload?: object;
}

/** Thrown by an imagined `ctx.refuse`. It is made once, since a stack trace costs more than a move. */
const REFUSED = new Error("An imagined action was refused.");
const NO_FIELDS = Object.freeze({});

export function chanceFrom(random: Random): Chance {
  return {
    below: (bound) => random.below(bound),
    fraction: () => random.fraction(),
    shuffle: (items) => random.shuffled(items),
  };
}

/**
 * A game's rules at play in a bot's head, with its own dice. Nothing is checked, frozen, told or stored, so a move
 * costs little more than the game's own code does.
 */
export class ImaginedMatch {
  state: unknown = null;
  /** Null until it ends. */
  ending: Parameters<ActionContext["end"]>[0] | null = null;
  /** By name: when each running timer is due. */
  timers: Readonly<Record<string, number>> = NO_FIELDS;
  readonly #game: GameDefinition;
  readonly #ctx: { -readonly [Member in keyof ActionContext]: ActionContext[Member] };
  readonly #saved = new Map<string, object>();
  #out: readonly string[] = [];

  constructor(game: GameDefinition, options: unknown, seats: readonly SeatOf[], random: Random) {
    this.#game = game;
    this.#ctx = {
      options,
      get seats() {
        return plainCopy(seats);
      },
      now: 0,
      isDaily: false,
      seatId: "",
      random: chanceFrom(random),
      saved: (seatId) => {
        if (game.saved && !this.#saved.has(seatId)) this.#saved.set(seatId, readSaved(game.saved));
        return this.#saved.get(seatId);
      },
      eliminate: (seatId) => void (this.#out = [...this.#out, seatId]),
      refuse() {
        throw REFUSED;
      },
      emit() {},
      after: (ms, name) => void (this.timers = { ...this.timers, [name]: this.#ctx.now + ms }),
      cancel: (name) => {
        const { [name]: _stopped, ...others } = this.timers;
        this.timers = others;
      },
      end: (ending) => void (this.ending ??= ending),
    };
  }

  setUp(): void {
    this.state = this.#game.setup(this.#ctx);
  }

  /** Starts again from a state, which it does not change. `out` are the seats that can act no more. */
  reset(state: unknown, out: readonly string[]): void {
    [this.state, this.#out, this.ending, this.timers, this.#ctx.now] = [state, out, null, NO_FIELDS, 0];
    this.#saved.clear();
  }

  seatsOnTurn(): readonly string[] {
    if (this.ending) return [];
    const { seatIds } = this.#game.turn(this.state);
    return this.#out.length === 0 ? seatIds : seatIds.filter((seatId) => !this.#out.includes(seatId));
  }

  legalActions(seatId: string): readonly Listed[] {
    return this.#game.legalActions?.(this.state, seatId) ?? [];
  }

  /** False if it is refused, and then nothing changes. */
  act(seatId: string, { event, payload = NO_FIELDS }: Listed): boolean {
    const action = lookUp(this.#game.actions, event);
    const checked = action?.payload?.safeParse(payload);
    if (!action || checked?.success === false) return false;
    this.#ctx.seatId = seatId;
    return this.#run((state) => action.run(state, checked?.data ?? {}, this.#ctx));
  }

  /** Lets the next timer run out, or with none the clock. False if nothing would ever happen. */
  wait(): boolean {
    const [next] = Object.entries(this.timers).sort(([, one], [, other]) => one - other);
    const { timers, timeOut } = this.#game;
    if (!next) return timeOut !== undefined && this.#run((state) => timeOut(state, this.#ctx));
    this.#ctx.now = next[1];
    this.#ctx.cancel(next[0]);
    return this.#run((state) => timers?.[next[0]]?.(state, this.#ctx));
  }

  /** A handler gets a copy, as in a real match: the last one may have put one of the game's constants into the state. */
  #run(handle: (state: unknown) => unknown): boolean {
    const { ending, timers } = this;
    const [state, out] = [plainCopy(this.state), this.#out];
    try {
      const returned = handle(state);
      this.state = typeof returned === "object" ? stateAfter("A handler", this.state, state, returned) : state;
      return true;
    } catch (error) {
      if (error !== REFUSED) throw error;
      [this.ending, this.timers, this.#out] = [ending, timers, out];
      return false;
    }
  }
}
