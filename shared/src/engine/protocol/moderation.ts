export const LONGEST_REASON = 200;

/**
 * `GET /api/hall`, and the payload of `hallChanged`.
 * @example client.on("hallChanged", ({ notice }: HallInfo) => notice && console.log(notice));
 */
export interface HallInfo {
  name: string;
  /** What the host has announced to everyone. */
  notice: string | null;
  /** Whether new matches are stopped. */
  isPaused: boolean;
  hasChat: boolean;
  isMembersOnly: boolean;
}

/**
 * What a moderator has done that touches a player. It is kept until they dismiss it.
 * @example client.on("notesChanged", ({ notes }) => notes.forEach(({ text, reason }: ModeratorNote) => console.log(text, reason)));
 */
export interface ModeratorNote {
  noteId: string;
  at: number;
  /** A sentence with no time in it. */
  text: string;
  reason?: string;
  /** When a mute or a ban ends, unless it is for good. */
  until?: number;
}

/** What a connection assumes until it hears `hallChanged`. */
export const USUAL_HALL: HallInfo = {
  name: "Duskhall",
  notice: null,
  isPaused: false,
  hasChat: true,
  isMembersOnly: false,
};

/**
 * A player in a list, such as that of the blocked.
 * @example const names = answer.players.map(({ name }: NamedPlayer) => name);
 */
export interface NamedPlayer {
  playerId: string;
  name: string;
}
