import { FORMAT } from "#server/platform/store/format.js";
import { WHOLE_STORE } from "#server/platform/store/store.js";

/** Part of the stored format: changing it would move every room. */
const BUCKETS = 32;

/** What a bucket holds besides its rooms. */
const BUCKET_KEYS = ["due", "lists", "archive", "archive:order", "archive:owned", "archive:owners"] as const;
type BucketKey = (typeof BUCKET_KEYS)[number];

function bucketNumber(roomId: string): number {
  let hash = 0;
  for (let index = 0; index < roomId.length; index++) hash = (hash * 31 + roomId.charCodeAt(index)) % 65_521;
  return hash % BUCKETS;
}

/** Names keys and channels. A bucket is a Redis Cluster hash tag, so all that one append touches is in one slot. */
export class Keys {
  readonly prefix: string;
  readonly isCluster: boolean;
  readonly buckets: string[];
  /** The channel that every process of this format hears. A later one can tell by it that they have all stopped. */
  readonly bus: string;
  readonly #bucketKeys: Record<BucketKey, string[]>;

  constructor(prefix: string, isCluster: boolean) {
    this.prefix = `${prefix}:`;
    this.isCluster = isCluster;
    this.bus = `${prefix}:bus:${FORMAT}`;
    this.buckets = Array.from({ length: BUCKETS }, (_, bucket) => `${prefix}:{${bucket}}:`);
    const named = BUCKET_KEYS.map((name) => [name, this.buckets.map((bucket) => bucket + name)]);
    this.#bucketKeys = Object.fromEntries(named) as Record<BucketKey, string[]>;
  }

  /** The parts of the store that can be down alone. */
  get partitions(): string[] {
    return this.isCluster ? this.buckets.map((bucket) => this.tagOf(bucket)) : [WHOLE_STORE];
  }

  bucketOf(roomId: string): string {
    return this.buckets[bucketNumber(roomId)] as string;
  }

  room(roomId: string): string {
    return `${this.bucketOf(roomId)}room:${roomId}`;
  }

  /** It is there for a while after a room has been closed, and no backup has it. */
  closed(roomId: string): string {
    return `${this.bucketOf(roomId)}closed:${roomId}`;
  }

  /** The key of this name in the room's bucket. */
  beside(roomId: string, name: BucketKey): string {
    return this.#bucketKeys[name][bucketNumber(roomId)] as string;
  }

  inEachBucket(name: BucketKey): string[] {
    return this.#bucketKeys[name];
  }

  /** The hash tag of a bucket, or of any key in it. */
  tagOf(key: string): string {
    return key.slice(this.prefix.length, key.indexOf("}", this.prefix.length) + 1);
  }

  /** Items in as few groups as scripts can take: a single Redis takes the keys of all buckets at once. */
  bySlot<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
    if (!this.isCluster) return items.length > 0 ? [items] : [];
    const groups = new Map<string, Item[]>();
    for (const item of items) {
      const tag = this.tagOf(keyOf(item));
      const group = groups.get(tag) ?? [];
      if (group.push(item) === 1) groups.set(tag, group);
    }
    return [...groups.values()];
  }

  /** Where a process hears of its rooms. A sharded channel must be in the slot of the script that publishes to it. */
  inboxes(processId: string): string[] {
    return (this.isCluster ? this.buckets : [this.prefix]).map((prefix) => `${prefix}inbox:${processId}`);
  }
}
