import { useEffect, useState } from "preact/hooks";

/** Draws the component again several times a second. */
export function useTicking(): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 250);
    return () => clearInterval(timer);
  }, []);
}

/** Whether a condition has held for a while, so that a passing hiccup shows nothing. */
export function useLasting(condition: boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    if (!condition) return setLasted(false);
    const timer = setTimeout(() => setLasted(true), milliseconds);
    return () => clearTimeout(timer);
  }, [condition, milliseconds]);
  return condition && lasted;
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** As a clock shows it: "2 d 5 h", "3 h 20 min", and in the last hour "59:59". It never promises more than there is. */
export function timeLeft(seconds: number): string {
  const [days, hours, minutes] = [seconds / DAY, (seconds % DAY) / HOUR, (seconds % HOUR) / 60].map(Math.floor);
  if (seconds >= DAY) return `${days} d ${hours} h`;
  return seconds >= HOUR ? `${hours} h ${minutes} min` : minutesAndSeconds(seconds);
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** In the reader's own language and time zone. */
export function dayOf(time: number): string {
  return DATE.format(time);
}

export function dayAndTime(time: number): string {
  return DATE_AND_TIME.format(time);
}
