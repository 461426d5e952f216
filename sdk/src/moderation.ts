import type { Answers } from "#shared/engine/protocol/events.js";
import type { Answer } from "#shared/engine/protocol/messages.js";

type Send = <Details>(event: string, payload?: object) => Promise<Answer<Details>>;

/**
 * How a player deals with someone who bothers them, as `client.moderation`.
 * @example await client.moderation.report(message.playerId, "Insults", { roomId: room.id, messageId: message.id });
 */
export class Moderation {
  readonly #send: Send;

  constructor(send: Send) {
    this.#send = send;
  }

  /** No chat, challenge, quick match or rematch comes from them any more. They are not told. */
  block(playerId: string): Promise<Answer> {
    return this.#send("blockPlayer", { playerId });
  }

  unblock(playerId: string): Promise<Answer> {
    return this.#send("unblockPlayer", { playerId });
  }

  listBlocked(): Promise<Answer<Answers["listBlockedPlayers"]>> {
    return this.#send("listBlockedPlayers");
  }

  /** Takes one of those that `notesChanged` gave off the list, on every device. */
  dismissNote(noteId: string): Promise<Answer> {
    return this.#send("dismissNote", { noteId });
  }

  /** With a room, the moderators get that message of its chat, or else the player's latest, and those before it. */
  report(playerId: string, reason: string, evidence: { roomId?: string; messageId?: string } = {}): Promise<Answer> {
    return this.#send("reportPlayer", { ...evidence, playerId, reason });
  }
}
