/** Part of the stored format: changing it would move every room. */
const BUCKETS = 32;

/** Names keys and channels. A bucket is a Redis Cluster hash tag, so all that one append touches is in one slot. */
export class Keys {
  readonly prefix: string;
  readonly isCluster: boolean;
  readonly buckets: string[];
  /** The channel that every process hears. */
  readonly bus: string;

  constructor(prefix: string, isCluster: boolean) {
    this.prefix = `${prefix}:`;
    this.isCluster = isCluster;
    this.bus = `${prefix}:bus`;
    this.buckets = Array.from({ length: BUCKETS }, (_, bucket) => `${prefix}:{${bucket}}:`);
  }

  bucketOf(roomId: string): string {
    let hash = 0;
    for (let index = 0; index < roomId.length; index++) hash = (hash * 31 + roomId.charCodeAt(index)) % 65_521;
    return this.buckets[hash % BUCKETS] as string;
  }

  room(roomId: string): string {
    return `${this.bucketOf(roomId)}room:${roomId}`;
  }

  /** One key of each bucket, in as few groups as scripts can take: a single Redis takes them all at once. */
  inEachBucket(name: string): string[][] {
    const keys = this.buckets.map((bucket) => bucket + name);
    return this.isCluster ? keys.map((key) => [key]) : [keys];
  }

  /** Where a process hears of its rooms. A sharded channel must be in the slot of the script that publishes to it. */
  inboxes(processId: string): string[] {
    return (this.isCluster ? this.buckets : [this.prefix]).map((prefix) => `${prefix}inbox:${processId}`);
  }
}
