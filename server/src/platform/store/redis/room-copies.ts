import type { RoomCopy } from "#server/platform/store/contents.js";
import type { Listing } from "#server/platform/store/store.js";
import type { Buckets } from "./buckets.js";
import type { Argument, Script } from "./connection.js";
import { LIST_FUNCTIONS } from "./lua.js";
import { fieldsFor, unpack } from "./packs.js";
import { placesOf } from "./room-index.js";

const FIELDS_AT_ONCE = 500;

const INDEX = `${LIST_FUNCTIONS}
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
  list(KEYS[2], ARGV[3])`;

/** Whole rooms, out of their hashes and into them. Who is watching is left behind. */
export class RoomCopies {
  readonly #buckets: Buckets;
  readonly #index: Script<unknown>;

  constructor(buckets: Buckets) {
    this.#buckets = buckets;
    this.#index = buckets.connection.script(INDEX);
  }

  /** Null if the room has gone. */
  async read(roomId: string): Promise<RoomCopy | null> {
    const { connection, keys } = this.#buckets;
    const key = keys.room(roomId);
    // In one step, so that no trim or compaction comes in between.
    const stored = await connection.durable(key, (master) => master.hgetallBuffer(key));
    const fields: Record<string, string | undefined> = {};
    const entries = new Map<number, string>();
    const answers: RoomCopy["answers"] = [];
    for (const [name, value] of Object.entries(stored)) {
      if (name.startsWith("c:")) answers.push([name.slice(2), String(value)]);
      else if (/^\d+$/.test(name)) for (const entry of unpack(Number(name), value)) entries.set(...entry);
      else fields[name] = String(value);
    }
    if (fields.head === undefined) return null;
    const first = Number(fields.first ?? 0);
    return {
      roomId,
      head: fields.head,
      version: Number(fields.version),
      snapshot: fields.snapshot as string,
      base: Number(fields.base),
      first,
      entries: [...entries].filter(([version]) => version === 0 || version >= first),
      answers,
      due: Number(fields.due),
      mark: fields.mark ?? "",
      listing: fields.listed && fields.places ? listingOf(fields.listed, fields.places) : null,
    };
  }

  async write({ roomId, entries, answers, listing, ...plain }: RoomCopy): Promise<void> {
    const { connection, keys } = this.#buckets;
    const key = keys.room(roomId);
    const places = listing ? placesOf(roomId, listing) : "";
    const fields: [Argument, Argument][] = [
      ...fieldsFor(entries),
      ...answers.map(([name, text]): [string, string] => [`c:${name}`, text]),
      ...Object.entries(plain),
    ];
    if (listing) fields.push(["listed", listing.summary ?? ""], ["places", places]);
    for (let at = 0; at < fields.length; at += FIELDS_AT_ONCE) {
      await connection.durable(key, (master) => master.hset(key, ...fields.slice(at, at + FIELDS_AT_ONCE).flat()));
    }
    await this.#index([keys.beside(roomId, "due"), keys.beside(roomId, "lists")], [roomId, plain.due, places]);
  }
}

function listingOf(summary: string, places: string): Listing {
  const parts = places.split("\n").map((place) => place.split(" ") as [list: string, order: string]);
  return { summary, order: Number(parts[0]?.[1]), lists: parts.map(([list]) => list) };
}
