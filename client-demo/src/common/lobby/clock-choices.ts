import { DAY, HOUR } from "#client/common/page/clocks.js";

/** The times for a turn that a lobby and a challenge offer, in seconds. */
export const CLOCKS = [
  [0, "No clock"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [45, "45 seconds"],
  [60, "1 minute"],
  [90, "90 seconds"],
  [120, "2 minutes"],
  [300, "5 minutes"],
  [4 * HOUR, "4 hours"],
  [12 * HOUR, "12 hours"],
  [DAY, "1 day"],
  [2 * DAY, "2 days"],
  [3 * DAY, "3 days"],
  [7 * DAY, "7 days"],
] as const;

/** Such as "1 minute a turn", or "No clock". */
export function clockInWords(turnSeconds: number): string {
  const words = CLOCKS.find(([seconds]) => seconds === turnSeconds)?.[1] ?? `${turnSeconds} seconds`;
  return turnSeconds === 0 ? words : `${words} a turn`;
}
