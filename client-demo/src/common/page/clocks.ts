import { minutesAndSeconds } from "./time.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** The lobby's choices for a slow game, in seconds. */
export const SLOW_CLOCKS = [
  [4 * HOUR, "4 hours"],
  [12 * HOUR, "12 hours"],
  [DAY, "1 day"],
  [2 * DAY, "2 days"],
  [3 * DAY, "3 days"],
  [7 * DAY, "7 days"],
] as const;

/** As a clock shows it: "2 d 5 h", "3 h 20 min", and in the last hour "59:59". It never promises more than there is. */
export function timeLeft(seconds: number): string {
  const [days, hours, minutes] = [seconds / DAY, (seconds % DAY) / HOUR, (seconds % HOUR) / 60].map(Math.floor);
  if (seconds >= DAY) return `${days} d ${hours} h`;
  return seconds >= HOUR ? `${hours} h ${minutes} min` : minutesAndSeconds(seconds);
}
