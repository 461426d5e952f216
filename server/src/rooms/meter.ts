import type { RoomState } from "#shared/engine/protocol/state.js";
import type { RoomCommand } from "#shared/engine/room/record.js";

/** About what a store spends on keeping an entry or a command key, besides its text. */
const BYTES_PER_FIELD = 96;
export const SNAPSHOT_EVERY = 64;

/** Who made an entry: a person, a bot or the server. */
export type Author = "p" | "b" | "s";

/** What a room has used. Every process works it out from the log alone, so keeping it takes no call to the store. */
export interface Meter {
  /** Of all its entries, including any that have been trimmed. */
  logBytes: number;
  /** `logBytes` as it was at the latest snapshot. */
  logBytesAtSnapshot: number;
  keyBytes: number;
  /** How many entries have been made since a person's last. */
  sincePerson: number;
  /** The entry from which the bots in turn have been waiting: a bot's last move, or the one that gave them the turn. */
  botsSince: { version: number; at: number };
}

/** One entry, as far as the meter cares. */
export interface Metered {
  version: number;
  at: number;
  author: Author;
  keyLength: number;
  text: string;
}

/** The seats of the bots that may act now. */
export function botsInTurn({ turn, seats }: RoomState): string[] {
  return turn?.seatIds.filter((seatId) => seats[seatId]?.bot) ?? [];
}

export function authorOf(command: RoomCommand): Author {
  if ("playerId" in command) return command.playerId.startsWith("bot:") ? "b" : "p";
  return "player" in command ? "p" : "s";
}

export function newMeter(version: number, at: number): Meter {
  return { logBytes: 0, logBytesAtSnapshot: 0, keyBytes: 0, sincePerson: 0, botsSince: { version, at } };
}

/** The meter of a room that was in the state `before`, one entry later. */
export function meterAfter(meter: Meter, before: RoomState, { version, at, author, keyLength, text }: Metered): Meter {
  const logBytes = meter.logBytes + Buffer.byteLength(text) + BYTES_PER_FIELD;
  return {
    logBytes,
    logBytesAtSnapshot: version % SNAPSHOT_EVERY === 0 ? logBytes : meter.logBytesAtSnapshot,
    keyBytes: meter.keyBytes + (keyLength === 0 ? 0 : keyLength + BYTES_PER_FIELD),
    sincePerson: author === "p" ? 0 : meter.sincePerson + 1,
    botsSince: author !== "b" && botsInTurn(before).length > 0 ? meter.botsSince : { version, at },
  };
}
