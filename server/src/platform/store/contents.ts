import type { Archive, Listing, Position, Rankings, Records } from "./store.js";

export interface RecordCopy {
  key: string;
  text: string;
  /** What is left of its lifetime. Null if it has no end. */
  lifetimeMs: number | null;
}

export interface RankCopy {
  name: string;
  member: string;
  score: number;
}

/** All that is stored of one room, as it stood at one moment. */
export interface RoomCopy extends Position {
  roomId: string;
  snapshot: string;
  /** The version of the snapshot. */
  base: number;
  /** The version that entry 0 stands for. */
  first: number;
  /** None once the room has been compacted. */
  entries: [version: number, entry: string][];
  /** Batches by their numbers. Before format 3, each answer by its command's key. */
  answers: [name: string, text: string][];
  due: number;
  mark: string;
  listing: Listing | null;
}

export interface ReplayCopy {
  roomId: string;
  at: number;
  parts: Buffer[];
}

/**
 * Reads all of a store while servers use it, and changes none of its data. A walk gives everything that is there from
 * its beginning to its end, and may give a thing twice. It fails rather than leave out a part that it cannot reach.
 */
export interface StoreReader {
  readonly description: string;
  readonly partitions: string[];
  now(): number;
  /** Roughly how many records, rooms and replays there are. */
  size(): Promise<number>;
  record(key: string): Promise<string | null>;
  /** Every room's mark, by its id. */
  marks(): Promise<Map<string, string>>;
  records(isWanted: (key: string) => boolean): AsyncIterable<RecordCopy>;
  /** Of every ranking, or of the one named. */
  ranks(only?: string): AsyncIterable<RankCopy>;
  rooms(): AsyncIterable<RoomCopy>;
  replays(): AsyncIterable<ReplayCopy>;
  /** Rejects if something has happened to the store, since it was opened, that may have hidden data from a walk. */
  confirm(): Promise<void>;
  close(): Promise<void>;
}

/** Fills a store that no server is using. Every write is safe to repeat. */
export interface StoreWriter {
  readonly description: string;
  readonly partitions: string[];
  readonly records: Records;
  readonly rankings: Pick<Rankings, "set">;
  readonly archive: Pick<Archive, "put">;
  now(): number;
  isEmpty(): Promise<boolean>;
  putRoom(room: RoomCopy): Promise<void>;
  /** To be called before each batch of writes, while none is under way. */
  freeMemory?(): Promise<void>;
  close(): Promise<void>;
}
