import { applyPatch } from "#shared/engine/protocol/patch.js";
import type { Diff, PatchOperation } from "#shared/engine/protocol/state.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { FORMAT, checkFormat } from "#server/store/format.js";
import type { Position } from "#server/store/store.js";
import type { MatchEvent } from "#shared/engine/driver/game.js";

/** A room at one version. */
export interface StoredRoom extends Position {
  /** When this version was made. */
  at: number;
  /** Its place in the public list: the later made, the higher. */
  order: number;
  record: RoomRecord;
}

/** What viewers are told of one entry. */
export interface Step {
  diffText: string;
  seatEvents?: MatchEvent[];
}

/**
 * An entry is three lines: `<id> <format> <time>`, the public part, and the private part. The public part is the very
 * text of the `diff` that viewers get, or in entry 0 the first state. The private part is a patch to the secret.
 * If some of its events were for some seats alone, a fourth line has them all.
 */
export function encodeEntry(
  head: string,
  at: number,
  publicText: string,
  secretPatch: PatchOperation[],
  seatEvents?: MatchEvent[],
): string {
  const entry = `${head} ${FORMAT} ${at}\n${publicText}\n${secretPatch.length === 0 ? "[]" : JSON.stringify(secretPatch)}`;
  return seatEvents ? `${entry}\n${JSON.stringify(seatEvents)}` : entry;
}

function decodeEntry(entry: string): {
  head: string;
  at: number;
  publicText: string;
  privateText: string;
  eventsText?: string;
} {
  const [header = "", publicText = "", privateText = "", eventsText] = entry.split("\n");
  const [head = "", format, at] = header.split(" ");
  checkFormat(Number(format), "This room");
  return { head, at: Number(at), publicText, privateText, eventsText };
}

export function publicPart(entry: string): string {
  return decodeEntry(entry).publicText;
}

/** The room one entry later, and what to tell its viewers. */
export function afterEntry(room: StoredRoom, entry: string): { room: StoredRoom; step: Step } {
  const { head, at, publicText, privateText, eventsText } = decodeEntry(entry);
  const { version, patch } = JSON.parse(publicText) as Diff;
  const record = {
    state: applyPatch(room.record.state, patch),
    secret: applyPatch(room.record.secret, JSON.parse(privateText) as PatchOperation[]),
  };
  const seatEvents = eventsText === undefined ? undefined : (JSON.parse(eventsText) as MatchEvent[]);
  return { room: { version, head, at, order: room.order, record }, step: { diffText: publicText, seatEvents } };
}

export function encodeSnapshot(room: StoredRoom): string {
  return JSON.stringify({ format: FORMAT, ...room });
}

export function decodeSnapshot(text: string): StoredRoom {
  const { format, ...room } = JSON.parse(text) as StoredRoom & { format: number };
  checkFormat(format, "This room");
  return room;
}
