import { type RoomState, isBotId, seatOf } from "#shared/engine/protocol/state.js";
import type { RoomCommand, RoomRecord } from "#shared/engine/room/record.js";
import { seatsOnTurn } from "#shared/engine/room/seat-view.js";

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
  /** `keyBytes` as it was when the match began. */
  lobbyKeyBytes?: number;
  /** In the lobby, or since the match began. A list, as an object with ids for keys is slow to copy. */
  spent?: Spent[];
  /** How many entries have been made since a person's last. */
  sincePerson: number;
  /** The entry from which the bots in turn have been waiting: a bot's last move, or the one that gave them the turn. */
  botsSince: { version: number; at: number };
}

/** `bytes` are of entries and their command keys together. The payer is a player, or `NOBODY` for bots and the server. */
export type Spent = readonly [commands: number, bytes: number, keyBytes: number, payer: string];

export const NOBODY = "";
/** What an entry names in place of a seat, for a host who has none. */
const HOST = "host";

/** One entry, as far as the meter cares. */
export interface Metered {
  version: number;
  at: number;
  author: Author;
  /** The seat that a person had as they sent it. It is much shorter than their id. */
  sender?: string;
  keyLength: number;
  text: string;
}

/** The seats of the bots that may act now. */
export function botsInTurn(record: RoomRecord): string[] {
  const { seats, paused } = record.state;
  return paused ? [] : seatsOnTurn(record).filter((seatId) => seats[seatId]?.bot);
}

export function playerIdIn(command: RoomCommand): string | null {
  return "player" in command ? command.player.playerId : "playerId" in command ? (command.playerId ?? null) : null;
}

export function originOf(command: RoomCommand, state: RoomState): Pick<Metered, "author" | "sender"> {
  const playerId = playerIdIn(command);
  if (playerId === null || isBotId(playerId)) return { author: playerId === null ? "s" : "b" };
  return { author: "p", sender: seatOf(state, playerId) ?? (playerId === state.hostId ? HOST : undefined) };
}

export function spentBy({ spent }: Meter, playerId: string): Spent {
  return spent?.find((one) => one[3] === playerId) ?? [0, 0, 0, playerId];
}

export function newMeter(version: number, at: number): Meter {
  return { logBytes: 0, logBytesAtSnapshot: 0, keyBytes: 0, sincePerson: 0, botsSince: { version, at } };
}

/** The meter of a room, one entry later. */
export function meterAfter(meter: Meter, record: RoomRecord, after: RoomState, entry: Metered): Meter {
  const before = record.state;
  const { version, at, author, keyLength, text } = entry;
  const entryBytes = Buffer.byteLength(text) + BYTES_PER_FIELD;
  const ownKeyBytes = keyLength === 0 ? 0 : keyLength + BYTES_PER_FIELD;
  const [logBytes, keyBytes] = [meter.logBytes + entryBytes, meter.keyBytes + ownKeyBytes];
  const hasBegun = before.phase === "lobby" && after.phase !== "lobby";
  return {
    logBytes,
    lobbyKeyBytes: hasBegun ? keyBytes : meter.lobbyKeyBytes,
    spent: hasBegun ? undefined : spentAfter(meter, before, after, entry, entryBytes, ownKeyBytes),
    logBytesAtSnapshot: version % SNAPSHOT_EVERY === 0 ? logBytes : meter.logBytesAtSnapshot,
    keyBytes,
    sincePerson: author === "p" ? 0 : meter.sincePerson + 1,
    botsSince: author !== "b" && botsInTurn(record).length > 0 ? meter.botsSince : { version, at },
  };
}

/** Whoever has left a lobby is forgotten, so that the meter is never larger than the room. */
function spentAfter(
  meter: Meter,
  before: RoomState,
  after: RoomState,
  entry: Metered,
  entryBytes: number,
  keyBytes: number,
): Meter["spent"] {
  const { author, sender = "" } = entry;
  const payer = author !== "p" ? NOBODY : sender === HOST ? before.hostId : before.seats[sender]?.playerId;
  if (payer === undefined) return meter.spent;
  const old = spentBy(meter, payer);
  const spent = meter.spent?.filter((one) => one !== old) ?? [];
  spent.push([old[0] + 1, old[1] + entryBytes + keyBytes, old[2] + keyBytes, payer]);
  if (after.phase !== "lobby") return spent;
  return spent.filter(([, , , playerId]) => playerId === after.hostId || seatOf(after, playerId) !== null);
}
