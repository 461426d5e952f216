/** What a host's program asks of `createRoom`. */
export interface RoomTerms {
  /** Gives the same room again, from any process, while that room or its replay is there, for up to a year. */
  key?: string;
  /** The room is private unless these say otherwise. No player can change them. */
  options?: Record<string, unknown>;
  /** Who is seated, and on which side. The first is the lobby's host, and cannot remove the others. */
  seats?: { playerId: string | number; name: string; as: string }[];
}

/** A hall that is open, on a port of its own or in a host's `server`. */
export interface RunningServer {
  /** 0 while a host's `server` is not listening. */
  readonly port: number;
  /** Its address on this machine, with its `basePath`. */
  readonly url: string;
  /** Its address on the local network, if it listens there. */
  readonly lanUrl: string | null;
  /**
   * Answers the requests under `basePath`, and passes all others to `next`.
   *
   * @example
   * app.use(hall.handler);
   */
  readonly handler: (request: { url?: string }, response: { statusCode: number }, next?: () => void) => void;
  /**
   * Makes a lobby, whatever `mayCreateRoom` says. If it cannot, it rejects with an error that has a refusal's `code`.
   *
   * @example
   * const { roomId } = await hall.createRoom("duel", { key: "final", seats: [{ playerId, name, as: "hero" }] });
   */
  createRoom(game: string, terms?: RoomTerms): Promise<{ roomId: string }>;
  /** Answers what it has accepted, sends its clients off to reconnect, and lets go of the store, and of a port of its own. */
  close(): Promise<void>;
}
