import type { Game } from "#shared/engine/driver/game.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import type { Diff, GameEvent } from "#shared/engine/protocol/state.js";
import type { Change, RoomRecord } from "#shared/engine/room/record.js";
import type { Settings } from "#server/platform/settings.js";
import { type Append, ENTRIES_PER_GROUP } from "#server/platform/store/store.js";
import { randomText } from "#server/platform/ids.js";
import { listingChange, newListOrder, standingChange } from "./listing.js";
import { SNAPSHOT_EVERY, meterAfter, newMeter, type Metered } from "./meter.js";
import { nextDue } from "./schedule.js";
import {
  type Owner,
  type Step,
  type StoredRoom,
  encodeEntry,
  encodeSnapshot,
  groupWith,
  encodeOpening,
} from "./stored-room.js";

/** A room as it will be if the store takes the append, and what its viewers are then to be told. */
export interface Proposal {
  room: StoredRoom;
  append: Append;
  step: Step | null;
  events: GameEvent[];
}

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
    group: [],
  };
  const entry = encodeOpening(room.head, at, record.state, record.secret);
  return { room, append: appendOf(roomId, null, room, entry, settings), step: null, events: [] };
}

/** The entry that takes a room on by one change. */
export function nextEntry(
  roomId: string,
  before: StoredRoom,
  { record, events, seatEvents }: Change & { ok: true },
  { at, author, sender, keyLength, command }: Omit<Metered, "version" | "text"> & { command: string },
  settings: Settings,
  game?: Game,
): Proposal {
  const version = before.version + 1;
  const head = newEntryId();
  const diff: Diff = { roomId, version, patch: patchBetween(before.record.state, record.state), events };
  const diffText = JSON.stringify(diff);
  const secretPatch = patchBetween(before.record.secret, record.secret);
  const note = sender === undefined ? author + keyLength : `${author}${keyLength} ${sender}`;
  const entry = encodeEntry(head, at, diffText, { secretPatch, seatEvents, command }, note);
  const meter = meterAfter(before.meter, before.record, record.state, {
    version,
    at,
    author,
    sender,
    keyLength,
    text: entry,
  });
  const group = groupWith(before, version, entry);
  const room: StoredRoom = { version, head, at, order: before.order, record, meter, owner: before.owner, group };
  return {
    room,
    append: appendOf(roomId, before, room, entry, settings, game),
    step: { diffText, seatEvents },
    events,
  };
}

function appendOf(
  roomId: string,
  before: StoredRoom | null,
  room: StoredRoom,
  entry: string,
  settings: Settings,
  game?: Game,
): Append {
  const { version, head, record } = room;
  return {
    roomId,
    after: before?.head ?? null,
    version,
    head,
    entry,
    restOfGroup: (version % ENTRIES_PER_GROUP === 0 && before?.group) || undefined,
    due: nextDue(room, settings),
    command: null,
    snapshot: version % SNAPSHOT_EVERY === 0 || record.state.phase === "finished" ? encodeSnapshot(room) : null,
    listing: listingChange(roomId, room.order, before?.record.state ?? null, record.state),
    standing: standingChange(before?.record.state ?? null, record.state, game),
  };
}
