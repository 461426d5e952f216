import { DAYS_KEPT } from "./days.js";

export interface StoredTry {
  day: number;
  roomId: string;
  result?: { score: number | null; summary: string; streak: number };
}

/** What is kept of one player at one game's daily. */
export interface Tries {
  /** Oldest first. */
  latest: StoredTry[];
  /** The last day that they won, and how many in a row that made. */
  lastWin: number | null;
  streak: number;
  bestStreak: number;
}

export const NO_TRIES: Tries = { latest: [], lastWin: null, streak: 0, bestStreak: 0 };

export function tryOn(tries: Tries, day: number): StoredTry | undefined {
  return tries.latest.find((one) => one.day === day);
}

/** Unchanged if that day has its try already. A try that a crash left unnoted may come after a later day's. */
export function withTry(tries: Tries, day: number, roomId: string): Tries {
  if (tries.latest.some((one) => one.day === day || one.day >= day + DAYS_KEPT)) return tries;
  const kept = tries.latest.filter((one) => one.day > day - DAYS_KEPT);
  return { ...tries, latest: [...kept, { day, roomId }].sort((one, other) => one.day - other.day) };
}

/** Unchanged if that room is not a try of theirs, or has been counted. */
export function withResult(tries: Tries, roomId: string, score: number | null, summary: string): Tries {
  const ended = tries.latest.find((one) => one.roomId === roomId);
  if (!ended || ended.result) return tries;
  const streak = score === null ? 0 : tries.lastWin === ended.day - 1 ? tries.streak + 1 : 1;
  const result = { score, summary, streak };
  const latest = tries.latest.map((one) => (one === ended ? { ...one, result } : one));
  if (score === null || ended.day < (tries.lastWin ?? 0)) return { ...tries, latest };
  return { latest, lastWin: ended.day, streak, bestStreak: Math.max(streak, tries.bestStreak) };
}

/** Yesterday's streak stands until today's try is lost, or today is over. */
export function streakOn(tries: Tries, today: number): number {
  const isAlive = tries.lastWin === today || (tries.lastWin === today - 1 && !tryOn(tries, today)?.result);
  return isAlive ? tries.streak : 0;
}
