import { minutesAndSeconds } from "./time.js";

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** As a clock shows it: "2 d 5 h", "3 h 20 min", and in the last hour "59:59". It never promises more than there is. */
export function timeLeft(seconds: number): string {
  const [days, hours, minutes] = [seconds / DAY, (seconds % DAY) / HOUR, (seconds % HOUR) / 60].map(Math.floor);
  if (seconds >= DAY) return `${days} d ${hours} h`;
  return seconds >= HOUR ? `${hours} h ${minutes} min` : minutesAndSeconds(seconds);
}
