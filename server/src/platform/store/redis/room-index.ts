import type { ListedRoom, Listing } from "#server/platform/store/store.js";
import { type Buckets, mergeFirsts } from "./buckets.js";
import type { Script } from "./connection.js";
import { LIST_FUNCTIONS } from "./lua.js";

const ORDER_DIGITS = 16;

const DROP_IF_LEFT = `${LIST_FUNCTIONS}
  local now = redis.call('HMGET', KEYS[1], 'listed', 'places')
  unlist(KEYS[2], ARGV[1], now[1] ~= '' and now[2] or '')`;

type Row = [summary: string | null, standing: string | null, places: string | null, head: string];

function startOfPlace(list: string, order: number): string {
  return `${list} ${String(order).padStart(ORDER_DIGITS, "0")}`;
}

/** A room's members in its bucket's `lists`, a line each. They sort as text: by list, and then by order. */
export function placesOf(roomId: string, { lists, order }: Pick<Listing, "lists" | "order">): string {
  return lists.map((list) => `${startOfPlace(list, order)} ${roomId}`).join("\n");
}

/** Reads the public lists. One sorted set in each bucket holds all of its lists, and the rows are in the rooms. */
export class RoomIndex {
  readonly #buckets: Buckets;
  readonly #dropIfLeft: Script<unknown>;

  constructor(buckets: Buckets) {
    this.#buckets = buckets;
    this.#dropIfLeft = buckets.connection.script(DROP_IF_LEFT, { durable: false });
  }

  async list(name: string, before: number, count: number): Promise<ListedRoom[]> {
    const rows: ListedRoom[] = [];
    for (let below: string | undefined = startOfPlace(name, before); below && rows.length < count;) {
      const wanted = count - rows.length;
      const { items, isAll } = await this.#placesBelow(name, below, wanted);
      const places = items.slice(0, wanted);
      rows.push(...(await this.#rowsAt(places)));
      below = isAll && items.length <= wanted ? undefined : places.at(-1);
    }
    return rows;
  }

  async count(name: string): Promise<number> {
    const sets = this.#buckets.keys.inEachBucket("lists");
    const counts = await this.#buckets.read<number>(sets, "ZLEXCOUNT", `[${name} `, `(${name}!`);
    return counts.reduce((sum: number, count) => sum + (count ?? 0), 0);
  }

  /** Rooms fall evenly into buckets, so twice a bucket's share and a few more is nearly always enough. */
  async #placesBelow(name: string, below: string, wanted: number): Promise<{ items: string[]; isAll: boolean }> {
    const sets = this.#buckets.keys.inEachBucket("lists");
    const each = Math.ceil((2 * wanted) / sets.length) + 3;
    const found = await this.#buckets.read<string[]>(
      sets,
      "ZREVRANGEBYLEX",
      `(${below}`,
      `[${name} `,
      "LIMIT",
      0,
      each,
    );
    return mergeFirsts(
      found.map((places) => places ?? []),
      each,
      (one, other) => (one < other ? 1 : -1),
    );
  }

  /** Leaves out a room that is no longer at its place, and mends the index if that was left behind. */
  async #rowsAt(places: string[]): Promise<ListedRoom[]> {
    const { keys } = this.#buckets;
    const parts = places.map((place) => place.split(" ") as [list: string, order: string, roomId: string]);
    const rooms = parts.map(([, , roomId]) => keys.room(roomId));
    const rows = await this.#buckets.read<Row>(rooms, "HMGET", "listed", "standing", "places", "head");
    return parts.flatMap(([, order, roomId], at) => {
      const [row, place] = [rows[at], places[at] as string];
      if (!row) return [];
      const [summary, standing, held, head] = row;
      if (summary && held?.split("\n").includes(place)) return { order: Number(order), summary, head, standing };
      this.#dropIfLeft([keys.room(roomId), keys.beside(roomId, "lists")], [place]).catch(() => undefined);
      return [];
    });
  }
}
