import { patchBetween } from "#shared/engine/protocol/patch.js";
import type { Diff, GameEvent } from "#shared/engine/protocol/state.js";
import type { Change, RoomRecord } from "#shared/engine/room/record.js";
import type { Settings } from "#server/platform/settings.js";
import type { Append } from "#server/platform/store/store.js";
import { randomText } from "#server/platform/ids.js";
import { listingChange, newListOrder } from "./listing.js";
import { meterAfter, newMeter, type Metered } from "./meter.js";
import { nextDue } from "./schedule.js";
import {
  type Owner,
  type Step,
  type StoredRoom,
  encodeEntry,
  encodeSnapshot,
  hasSnapshot,
  encodeOpening,
} from "./stored-room.js";

/** A room as it will be if the store takes the append, and what its viewers are then to be told. */
export interface Proposal {
  room: StoredRoom;
  append: Append;
  step: Step | null;
  events: GameEvent[];
  /** Empty if its command has no key. */
  receipt: string;
}

/** Where a change comes from. `command` is from `commandLine`. */
type Origin = Omit<Metered, "version" | "text"> & { command: string; receipt: string };

// An id is in every entry and every append, so it is much shorter than a UUID.
const entryIdPrefix = randomText(6);
let entriesMade = 0;

function newEntryId(): string {
  return entryIdPrefix + (entriesMade++).toString(36);
}

/** The entry that makes a room. */
export function firstEntry(
  roomId: string,
  record: RoomRecord,
  owner: Owner | undefined,
  isListedLast: boolean,
  at: number,
  settings: Settings,
): Proposal {
  const meter = newMeter(0, at);
  const room = {
    version: 0,
    head: newEntryId(),
    at,
    order: newListOrder(at, isListedLast),
    record,
    meter,
    owner,
  };
  const entry = encodeOpening(room.head, at, record.state, record.secret);
  return { room, append: appendOf(roomId, null, room, entry, settings), step: null, events: [], receipt: "" };
}

/** The entry that takes a room on by one change. */
export function nextEntry(
  roomId: string,
  before: StoredRoom,
  { record, events, seatEvents }: Change & { ok: true },
  { at, author, sender, keyLength, command, receipt }: Origin,
  settings: Settings,
): Proposal {
  const version = before.version + 1;
  const head = newEntryId();
  const diff: Diff = { roomId, version, patch: patchBetween(before.record.state, record.state), events };
  const diffText = JSON.stringify(diff);
  const secretPatch = patchBetween(before.record.secret, record.secret);
  const note = `${author}${keyLength}${receipt && `:${receipt}`}${sender === undefined ? "" : ` ${sender}`}`;
  const entry = encodeEntry(head, at, diffText, { secretPatch, seatEvents, command }, note);
  const meter = meterAfter(before.meter, before.record, record.state, {
    version,
    at,
    author,
    sender,
    keyLength,
    text: entry,
  });
  const room: StoredRoom = { version, head, at, order: before.order, record, meter, owner: before.owner };
  return {
    room,
    append: appendOf(roomId, before, room, entry, settings),
    step: { diffText, seatEvents },
    events,
    receipt,
  };
}

function appendOf(
  roomId: string,
  before: StoredRoom | null,
  room: StoredRoom,
  entry: string,
  settings: Settings,
): Append {
  const { version, head, record } = room;
  return {
    roomId,
    after: before?.head ?? null,
    version,
    head,
    entry,
    due: nextDue(room, settings),
    snapshot: hasSnapshot(room) ? encodeSnapshot(room) : null,
    answers: null,
    listing: listingChange(roomId, room.order, before?.record.state ?? null, record.state),
  };
}
