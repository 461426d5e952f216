import { ROOMS_PER_PAGE, type RoomListPage, type RoomListQuery, listIdOf } from "#shared/engine/protocol/room-lists.js";
import { listName } from "#server/core/rooms/listing.js";
import { TaskQueue } from "#server/platform/task-queue.js";
import { StoreUnavailable } from "#server/platform/store/store.js";
import { SharedReadings } from "#server/platform/cache.js";
import { clock } from "#server/platform/clock.js";
import { type ListContext, withStanding } from "./standings.js";
import { type Row, variedPage } from "./varied-page.js";

/** However many different pages are asked for, a move waits in the store behind no more readings than this. */
const READINGS_AT_ONCE = 4;
const LONGEST_WAIT_MS = 1000;

/** Reads pages of the public rooms. Those who ask for the same page share a reading. */
export class RoomLists {
  readonly #context: ListContext;
  readonly #pages = new SharedReadings<RoomListPage>();
  readonly #queues = Array.from({ length: READINGS_AT_ONCE }, () => new TaskQueue());
  #readings = 0;

  constructor(context: ListContext) {
    this.#context = context;
  }

  /** The reading starts no sooner than this call, so whoever has just made a room finds it there. */
  page(query: RoomListQuery, list = listName(query)): Promise<RoomListPage> {
    return this.#pages.get(`${list} ${listIdOf(query)}`, () => this.#read(query, list));
  }

  #read(query: RoomListQuery, list: string): Promise<RoomListPage> {
    const askedAt = clock.elapsed();
    return (this.#queues[this.#readings++ % READINGS_AT_ONCE] as TaskQueue).run(async () => {
      if (clock.elapsed() - askedAt > LONGEST_WAIT_MS) throw new StoreUnavailable("Too many room lists are being read");
      return readPage(this.#context, query, list);
    });
  }
}

async function readPage(context: ListContext, query: RoomListQuery, list: string): Promise<RoomListPage> {
  const { limit = ROOMS_PER_PAGE, cursor = Number.MAX_SAFE_INTEGER } = query;
  const read = async (below: number, count: number): Promise<Row[]> =>
    Promise.all(
      (await context.logs.list(list, below, count)).map(async (row) => ({
        order: row.order,
        room: await withStanding(context, row),
      })),
    );
  if (query.varied) return variedPage(read, Number(cursor), limit);
  const rows = await read(Number(cursor), limit + 1);
  const hasMore = rows.splice(limit).length > 0;
  return { rooms: rows.map(({ room }) => room), next: hasMore ? String(rows.at(-1)?.order) : null };
}
