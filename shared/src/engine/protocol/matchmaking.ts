/**
 * A player's search for a quick match. They have at most one, whichever connection began it.
 * @example client.on("search", ({ search }) => console.log(search ? `Looking for a ${search.game}` : "Not looking"));
 */
export interface SearchStatus {
  game: string;
  /** The side asked for, or null for any. */
  as: string | null;
  /** When the wait began. For someone who keeps calling matches off, that is still to come. */
  since: number;
  /** The room that was found, until the player joins it. */
  roomId: string | null;
}

/** The payload of each matchmaking event from the server. */
export interface MatchmakingEvents {
  /** Goes to every connection of the player on each change, and to a new one unless it is null. */
  search: { search: SearchStatus | null };
}
