/** A game's own code threw, or gave something that it may not. The message is for the game's author, not for players. */
export class GameFault extends Error {
  override name = "GameFault";

  constructor(gameId: string, cause: unknown) {
    super(`The game "${gameId}" failed: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/** This process cannot play a room, and another might: it lacks the game, or has an older version than the room's. */
export class GameUnavailable extends Error {
  override name = "GameUnavailable";
}
