import type { NameMark } from "./accounts.js";

/** `state.daily`, in a room that is someone's try at a daily. */
export interface DailyMark {
  /** Such as `2031-10-31`, in UTC. */
  day: string;
  /** When that day is over, in epoch milliseconds. Until then only the player sees the room. */
  endsAt: number;
}

/** A player's one try of a day. */
export interface DailyTry {
  roomId: string;
  /** A try is `abandoned` if its room expired or was closed before it had a result. */
  phase: "playing" | "finished" | "abandoned";
  /** Null unless it was won. */
  score: number | null;
  /** A few lines to paste into a chat, once it is finished. */
  share: string | null;
}

export interface DailyRow extends NameMark {
  playerId: string;
  name: string;
  score: number;
  /** For the replay. Left out until the day is over. */
  roomId?: string;
}

/**
 * The answer of `GET /api/daily/:game`.
 * @example const { table, mine }: DailyPage = await (await fetch("/api/daily/mansion")).json();
 */
export interface DailyPage extends DailyMark {
  game: string;
  title: string;
  /** The day's best wins. Of equal scores, the earlier comes first. */
  table: DailyRow[];
  /** Null without a player's token. `streak` counts the days in a row that they have won, up to today. */
  mine: { try: DailyTry | null; streak: number; bestStreak: number } | null;
}
