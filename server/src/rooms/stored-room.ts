import { applyPatch } from "#shared/engine/protocol/patch.js";
import type { Diff, PatchOperation } from "#shared/engine/protocol/state.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { FORMAT, checkFormat } from "#server/store/format.js";
import type { Position } from "#server/store/store.js";

/** A room at one version. */
export interface StoredRoom extends Position {
  /** When this version was made. */
  at: number;
  /** Its place in the public list: the later made, the higher. */
  order: number;
  record: RoomRecord;
}

/**
 * An entry is three lines: `<id> <format> <time>`, the public part, and the private part. The public part is the very
 * text of the `diff` that viewers get, or in entry 0 the first state. The private part is a patch to the secret.
 */
export function encodeEntry(head: string, at: number, publicText: string, secretPatch: PatchOperation[]): string {
  return `${head} ${FORMAT} ${at}\n${publicText}\n${secretPatch.length === 0 ? "[]" : JSON.stringify(secretPatch)}`;
}

function decodeEntry(entry: string): { head: string; at: number; publicText: string; privateText: string } {
  const [header = "", publicText = "", privateText = ""] = entry.split("\n");
  const [head = "", format, at] = header.split(" ");
  checkFormat(Number(format), "This room");
  return { head, at: Number(at), publicText, privateText };
}

export function publicPart(entry: string): string {
  return decodeEntry(entry).publicText;
}

/** The room one entry later, and the diff to tell its viewers. */
export function afterEntry(room: StoredRoom, entry: string): { room: StoredRoom; diffText: string } {
  const { head, at, publicText, privateText } = decodeEntry(entry);
  const { version, patch } = JSON.parse(publicText) as Diff;
  const record = {
    state: applyPatch(room.record.state, patch),
    secret: applyPatch(room.record.secret, JSON.parse(privateText) as PatchOperation[]),
  };
  return { room: { version, head, at, order: room.order, record }, diffText: publicText };
}

export function encodeSnapshot(room: StoredRoom): string {
  return JSON.stringify({ format: FORMAT, ...room });
}

export function decodeSnapshot(text: string): StoredRoom {
  const { format, ...room } = JSON.parse(text) as StoredRoom & { format: number };
  checkFormat(format, "This room");
  return room;
}
