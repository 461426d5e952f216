import { type SavedRandom, SecretRandom } from "#shared/engine/chance/secret-random.js";
import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { lookUp } from "#shared/engine/core/text.js";
import { checkedNumber, wrongType, checkedName } from "#shared/engine/core/values.js";
import type { Ending, MatchEvent, TimerOrder } from "#shared/engine/driver/game.js";
import type { ActionContext, Context, GameDefinition, SeatOf } from "./definition.js";
import { asJson, plainCopy } from "./json.js";
import { readSaved } from "./saved.js";

const LONGEST_TIMER_MS = 7 * 86_400_000;
const RESERVED_REASONS = ["aborted", "fault", "limit", "unserved"];

/** How `ctx.refuse` leaves a handler. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(code: string, message: string) {
    super(`ctx.refuse("${code}") was called where there is no sender to refuse.`);
    this.refusal = refuse(String(code), String(message));
  }
}

/** All that a handler has done beside changing the state. None of it counts unless the handler returns. */
export interface Effects {
  events: MatchEvent[];
  timerOrders: TimerOrder[];
  ending: Ending | null;
  /** Made when it is first asked for. */
  random: SecretRandom | null;
  /** The time, if it was asked for. */
  now: number | null;
  /** By player id: the saved data that was asked for. */
  saved: Map<string, object> | null;
  eliminated: string[];
}

interface Setting {
  options: unknown;
  seats: readonly SeatOf[];
  /** Those who have left during this command. They can still be named. */
  leavers: readonly SeatOf[];
  random: SavedRandom;
  now: number;
  isDaily: boolean;
  savedOf(playerId: string): unknown;
  seatId?: string;
}

/** The ending in which these seats win. */
export function endingOf(seats: Context["seats"], winners: readonly string[], reason: string): Ending {
  const won = seats.filter(({ seatId }) => winners.includes(seatId));
  return { winner: won[0]?.side ?? null, reason, winners: won.map(({ seatId }) => seatId) };
}

/** The `ctx` for one call of a handler. Its functions may be taken off it. */
export function newContext(
  game: GameDefinition,
  { options, seats, leavers, random, now, isDaily, savedOf, seatId }: Setting,
): { ctx: ActionContext; effects: Effects } {
  const effects: Effects = {
    events: [],
    timerOrders: [],
    ending: null,
    random: null,
    now: null,
    saved: null,
    eliminated: [],
  };
  const generator = (): SecretRandom => (effects.random ??= new SecretRandom(random));
  let ownSeats: readonly SeatOf[] | undefined;

  const seatNamed = (what: string, id: string): SeatOf => {
    const seat = seats.find((one) => one.seatId === id) ?? leavers.find((one) => one.seatId === id);
    if (!seat) throw wrongType(what, "a seat's id", id);
    return seat;
  };
  const seatIds = (what: string, ids: readonly string[]): string[] => {
    if (!Array.isArray(ids)) throw wrongType(what, "an array of seat ids", ids);
    return ids.map((id) => seatNamed(`Each of ${what}`, id).seatId);
  };
  const timerName = (name: string): string => {
    if (!lookUp(game.timers ?? {}, name)) throw wrongType("A timer's name", "one of the game's timers", name);
    return name;
  };

  const ctx: ActionContext = {
    options,
    get seats() {
      return (ownSeats ??= plainCopy(seats));
    },
    get now() {
      return (effects.now = now);
    },
    isDaily,
    seatId: seatId as string,
    saved(id) {
      if (!game.saved) throw new TypeError("ctx.saved needs a schema in the definition's saved.");
      const { playerId } = seatNamed("The seat in ctx.saved", id);
      const data = effects.saved?.get(playerId) ?? readSaved(game.saved, savedOf(playerId));
      (effects.saved ??= new Map()).set(playerId, data);
      return data;
    },
    eliminate: (id) => void effects.eliminated.push(seatNamed("The seat in ctx.eliminate", id).seatId),
    random: {
      below: (bound) =>
        generator().below(checkedNumber("The bound of random.below", bound, "above 0", (value) => value > 0)),
      fraction: () => generator().fraction(),
      shuffle: (items) => generator().shuffled(items),
    },
    refuse(code, message) {
      throw new Refused(code, message);
    },
    emit(event, { to } = {}) {
      for (const field of ["type", "message"]) {
        if (typeof event?.[field] !== "string") throw wrongType(`An event's ${field}`, "a string", event?.[field]);
      }
      const onlyFor = to === undefined ? undefined : seatIds("an event's to", to);
      effects.events.push(asJson(`The event ${event.type}`, { ...event, onlyFor }));
    },
    after(ms, name) {
      checkedNumber("A timer's wait", ms, "from 0 ms to 7 days", (wait) => wait >= 0 && wait <= LONGEST_TIMER_MS);
      effects.timerOrders.push([timerName(name), ms]);
    },
    cancel: (name) => void effects.timerOrders.push([timerName(name), null]),
    end({ winners, reason, beatenBy }) {
      if (typeof reason !== "string") throw wrongType("The reason in ctx.end", "a string", reason);
      if (RESERVED_REASONS.includes(reason))
        throw new TypeError(`The reason "${reason}" is kept for a match that the server stops.`);
      const ending = endingOf(seats, seatIds("the winners in ctx.end", winners), reason);
      const otherwise = beatenBy === undefined ? null : checkedName("The beatenBy in ctx.end", beatenBy);
      effects.ending ??= { ...ending, winner: ending.winner ?? otherwise };
    },
  };
  return { ctx, effects };
}
