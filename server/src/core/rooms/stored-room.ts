import { withoutEnvelope } from "#shared/engine/core/fields.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import type { Diff, PatchOperation } from "#shared/engine/protocol/state.js";
import type { RoomRecord, RoomCommand, Outage } from "#shared/engine/room/record.js";
import type { MatchEvent } from "#shared/engine/driver/game.js";
import { FORMAT, checkFormat } from "#server/platform/store/format.js";
import type { Position } from "#server/platform/store/store.js";
import { type Author, type Meter, meterAfter, SNAPSHOT_EVERY } from "./meter.js";

/** Whose budgets a room counts against, and whose share its bots think in. The address is a hash. */
export interface Owner {
  playerId: string;
  address?: string;
}

/** A room at one version. */
export interface StoredRoom extends Position {
  /** When this version was made. */
  at: number;
  /** Its place in the public list: the later made, the higher. */
  order: number;
  record: RoomRecord;
  meter: Meter;
  /** Left out if the room counts against nobody. */
  owner?: Owner;
}

export function hasSnapshot({ version, record }: StoredRoom): boolean {
  return version % SNAPSHOT_EVERY === 0 || record.state.phase === "finished";
}

/** What viewers are told of one entry. */
export interface Step {
  diffText: string;
  seatEvents?: MatchEvent[];
  /** Who has asked to be told that this was their action. It is not stored. */
  echo?: { playerId: string; commandId: string };
}

/** What an entry holds that is served to no viewer as it is. */
interface Private {
  secretPatch: PatchOperation[];
  /** All its events, if some were for some seats alone. */
  seatEvents?: MatchEvent[];
  /** From `commandLine`. */
  command?: string;
}

/**
 * An entry's lines are `<id> <format> <time> <note>`, the public part, a patch to the secret, the `seatEvents` or 0, and
 * the command. The public part is the very text of the `diff` that viewers get. A log's first entry has the whole state
 * and the whole secret, and no more lines. The note is a letter for the author, the length of the command's key, a colon
 * and its receipt if it has a key, and then a person's seat.
 */
export function encodeEntry(
  head: string,
  at: number,
  publicText: string,
  { secretPatch, seatEvents, command }: Private,
  note = "s0",
): string {
  const entry = `${head} ${FORMAT} ${at} ${note}\n${publicText}\n${secretPatch.length === 0 ? "[]" : JSON.stringify(secretPatch)}`;
  return command === undefined ? entry : `${entry}\n${seatEvents ? JSON.stringify(seatEvents) : 0}\n${command}`;
}

/** A log's first entry. An earlier release kept no secret there. */
export function encodeOpening(head: string, at: number, state: unknown, secret: unknown): string {
  const secretPatch: PatchOperation[] = secret === null ? [] : [{ op: "replace", path: "", value: secret }];
  return encodeEntry(head, at, JSON.stringify(state), { secretPatch });
}

/** A command, and any outages that were given back with it. An action is just its seat, its name and its own fields. */
export function commandLine(command: RoomCommand, seatId: string | null, outages?: Outage[]): string {
  let short: unknown = command;
  if (command.type === "act") {
    const { event, payload } = command.action;
    short = [seatId, event, withoutEnvelope(payload)];
  }
  return JSON.stringify(outages ? [short, outages] : [short]);
}

function decodeEntry(entry: string): Record<
  "head" | "note" | "publicText" | "privateText" | "eventsText" | "commandText",
  string
> & {
  at: number;
  sender?: string;
} {
  const [header = "", publicText = "", privateText = "", eventsText = "0", commandText = "0"] = entry.split("\n");
  const [head = "", format, at, note = "", sender] = header.split(" ");
  checkFormat(Number(format), "This room");
  return { head, at: Number(at), note, sender, publicText, privateText, eventsText, commandText };
}

/** What `privatePart` gives, once it is parsed. */
export type PrivateLine = [
  at: number,
  secretPatch: PatchOperation[],
  seatEvents: MatchEvent[] | 0,
  command: [RoomCommand | [string, string, Record<string, unknown>], Outage[]?] | 0,
];

/** All that an export needs beside the public part, as one line of JSON. */
export function privatePart(entry: string): string {
  const { at, privateText, eventsText, commandText } = decodeEntry(entry);
  return `[${at},${privateText},${eventsText},${commandText}]`;
}

export function publicPart(entry: string): string {
  return decodeEntry(entry).publicText;
}

/** The room one entry later, what to tell its viewers, and the entry's receipt. */
export function afterEntry(room: StoredRoom, entry: string): { room: StoredRoom; step: Step; receipt: string } {
  const { head, at, note, sender, publicText, privateText, eventsText } = decodeEntry(entry);
  const { version, patch } = JSON.parse(publicText) as Diff;
  const record = {
    state: applyPatch(room.record.state, patch),
    secret: applyPatch(room.record.secret, JSON.parse(privateText) as PatchOperation[]),
  };
  const seatEvents = eventsText === "0" ? undefined : (JSON.parse(eventsText) as MatchEvent[]);
  const [, keyLength, receipt = ""] = /^.(\d*):?(.*)/.exec(note) ?? [];
  const metered = { version, at, author: note[0] as Author, sender, keyLength: Number(keyLength ?? 0), text: entry };
  const meter = meterAfter(room.meter, room.record, record.state, metered);
  return {
    room: { version, head, at, order: room.order, record, meter, owner: room.owner },
    step: { diffText: publicText, seatEvents },
    receipt,
  };
}

export function encodeSnapshot(room: StoredRoom): string {
  return JSON.stringify({ format: FORMAT, ...room });
}

export function decodeSnapshot(text: string): StoredRoom {
  const { format, ...room } = JSON.parse(text) as StoredRoom & { format: number };
  checkFormat(format, "This room");
  return room;
}
