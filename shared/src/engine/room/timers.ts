import type { TimerOrder } from "#shared/engine/driver/game.js";
import type { RoomSecret, Timer } from "./record.js";

/** A timer that is less late than this is caught up with, so that a steady tick does not drift. */
const LONGEST_CATCH_UP_MS = 100;

type Timers = Record<string, Timer>;

/** The timer that runs out first. */
export function nextTimer({ timers }: RoomSecret): (Timer & { name: string }) | null {
  let next = null;
  for (const name in timers) {
    const { due, since } = timers[name] as Timer;
    if (next === null || due < next.due) next = { name, due, since };
  }
  return next;
}

/**
 * The other timers when one fires, and the moment from which any that it starts count. If it is very late the match's
 * own time has stood still: the others wait as much longer, so that they keep their order and never come in a burst.
 */
export function afterFiring(timers: Timers, name: string, now: number): { timers: Timers; matchTime: number } {
  const { [name]: fired, ...others } = timers;
  const { due } = fired as Timer;
  if (now - due <= LONGEST_CATCH_UP_MS) return { timers: others, matchTime: due };
  const delayed = Object.entries(others).map(([other, timer]) => [other, { ...timer, due: timer.due + now - due }]);
  return { timers: Object.fromEntries(delayed), matchTime: now };
}

export function withOrders(timers: Timers | undefined, orders: TimerOrder[], matchTime: number): Timers | undefined {
  if (orders.length === 0) return timers;
  const next = { ...timers };
  for (const [name, ms] of orders) {
    if (ms === null) delete next[name];
    else next[name] = { due: matchTime + Math.round(ms), since: matchTime };
  }
  return next;
}
