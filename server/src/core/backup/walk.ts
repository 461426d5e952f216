import { JOBS } from "#server/core/jobs/jobs.js";
import { unpack, SECRETS } from "#server/core/rooms/replay-parts.js";
import { decodeSnapshot } from "#server/core/rooms/stored-room.js";
import type { RecordCopy, ReplayCopy, RoomCopy, StoreReader } from "#server/platform/store/contents.js";
import { FORMAT_KEY, MIGRATING, RESTORING } from "#server/platform/store/format.js";
import { LentData } from "./lent-data.js";
import type { Item } from "./lines.js";

/**
 * All that a store holds. A large store gives no single moment, so the order matters. A match's end goes from its room to the
 * records, then to the room's mark, and last to the archive. Reading goes:
 *
 * 1. The marks, and then the jobs. Both are kept as they are now, so whatever is done later is done again after a restore.
 * 2. The records and rankings. As they come before the rooms, they hold no result that a room lacks.
 * 3. The rooms, each in one step. Then the records of the saved data that is lent to them.
 * 4. The archive, which by now has the replay of every room that was read without its entries.
 */
export async function* walk(store: StoreReader, startedAt: number): AsyncGenerator<Item> {
  const marks = await store.marks();
  const jobs = new Map<string, number>();
  for await (const job of store.ranks(JOBS)) {
    jobs.set(job.member, job.score);
    yield { type: "rank", ...job };
  }
  const lent = new LentData();
  for await (const record of records(store, marks)) if (!lent.take(record)) yield { type: "record", ...record };
  for await (const rank of store.ranks()) {
    if (rank.name !== JOBS || rank.score < (jobs.get(rank.member) ?? Infinity)) yield { type: "rank", ...rank };
  }

  const hasEntries = new Map<string, boolean>();
  for await (const room of store.rooms()) {
    hasEntries.set(room.roomId, room.entries.length > 0);
    lent.see(room);
    yield roomItem(room, marks.get(room.roomId) ?? "");
  }
  for await (const record of lent.records(store)) yield { type: "record", ...record };

  for await (const replay of store.replays()) {
    const { roomId, at, parts } = replay;
    // That room will make its own replay, and may yet end another way.
    if (hasEntries.get(roomId.replace(SECRETS, ""))) continue;
    yield { type: "replay", roomId, at, parts: parts.map((part) => part.toString("base64")) };
    // It was removed while we read, so the records may lack its result.
    if (!roomId.endsWith(SECRETS) && !hasEntries.has(roomId) && (marks.has(roomId) || at >= startedAt)) {
      yield roomItem(await finalRoom(replay), marks.get(roomId) ?? "");
    }
  }
}

/**
 * What is written before the records that rely on it is read after them. Those named after a room fix what its end does
 * to the others, and a tournament counts a round only once it is stored. A job's lease dies with its process.
 */
async function* records(store: StoreReader, marks: Map<string, string>): AsyncGenerator<RecordCopy> {
  const idIn = (key: string): string => key.slice(key.lastIndexOf(":") + 1);
  const isLate = (key: string): boolean => marks.has(idIn(key)) || /^(verdict|tournament-round):/.test(key);
  const isKept = (key: string): boolean => key !== FORMAT_KEY && !key.startsWith("lease:");
  for await (const record of store.records((key) => isKept(key) && !isLate(key))) {
    refuseIfOtherHall(record);
    yield record;
  }
  const later = await store.marks();
  yield* store.records((key) => isKept(key) && (isLate(key) || later.has(idIn(key))));
}

/** Its records cannot be told from ours, and would go into our backup. Only a hall's format is a bare number. */
function refuseIfOtherHall({ key, text }: RecordCopy): void {
  if (
    !key.endsWith(`:${FORMAT_KEY}`) ||
    !(/^\d+$/.test(text) || text.startsWith(RESTORING) || text.startsWith(MIGRATING))
  )
    return;
  throw new Error(
    `Another hall's REDIS_PREFIX is this one's followed by ":${key.slice(0, -FORMAT_KEY.length - 1)}", so their ` +
      "data cannot be told apart. Back that hall up, restore it under another prefix, and delete its old keys.",
  );
}

function roomItem(room: RoomCopy, mark: string): Item {
  return { type: "room", ...room, mark, due: mark === room.mark ? room.due : 0 };
}

/** A room as it is once it has been archived. */
async function finalRoom({ roomId, parts }: ReplayCopy): Promise<RoomCopy> {
  const [, snapshot = ""] = await unpack(parts[0] as Buffer);
  const { head, version } = decodeSnapshot(snapshot);
  const nothing = { first: 0, entries: [], answers: [], due: 0, mark: "", listing: null };
  return { roomId, head, version, snapshot, base: version, ...nothing };
}
