/**
 * The authority on everything. It holds text and knows nothing of games. A write is durable by the time that it
 * resolves, and any call may reject with `StoreUnavailable`, after which a write may or may not have happened.
 */
export interface Store {
  /** Where the data is, for people to read. No password is in it. */
  readonly description: string;
  /** Ways in which this store is set up to lose data. */
  readonly warnings: string[];
  /** What replays may take up when the host has not said. */
  readonly defaultArchiveBytes: number;
  readonly rooms: RoomLogs;
  readonly records: Records;
  readonly rankings: Rankings;
  readonly ledgers: Ledgers;
  readonly archive: Archive;
  readonly bus: Bus;
  /** The store's time, in epoch milliseconds. Every process reads the same, whatever its own clock says. */
  readonly now: () => number;
  /** How full the store is, as of a second ago at most. Cheap enough to ask before every write. */
  readonly usage: () => Promise<Usage>;
  /** Says that the data has been checked, and that people will now be answered. `warn` reaches the log. */
  opened?(warn: (message: string) => void): void;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** On a cluster, that of the fullest master. */
export interface Usage {
  bytes: number;
  /** What `bytes` can grow to. Null if there is no limit, or the store will not say. */
  limit: number | null;
}

/** Hints between processes. Any of them may be lost, so none may be the only record of anything. */
export interface Bus {
  /** Tells the topic's listeners in every process, this one included. */
  publish(topic: string, text: string): Promise<void>;
  /** It lasts as long as the store is open. */
  subscribe(topic: string, listener: (text: string) => void): void;
}

export class StoreUnavailable extends Error {
  override name = "StoreUnavailable";
}

export class StoreFull extends StoreUnavailable {}

/** Where a log ends. After a failover a log can be as long again with other entries, so the number is not enough. */
export interface Position {
  version: number;
  /** The id of the entry at that version. */
  head: string;
}

export interface Append extends Position {
  roomId: string;
  /** The head that the log must still have. Null makes a room that must not exist yet. */
  after: string | null;
  /** Begins with `head` and a space. */
  entry: string;
  /** When the room next needs attention, in epoch milliseconds. */
  due: number;
  /** The room as it stands with this entry. The first append must bring one. */
  snapshot: string | null;
  /** A batch of answers to commands, with its number. They count from 0, and stay as long as the room. */
  answers: [number: number, text: string] | null;
  /** A change to the room's row in the public lists. */
  listing: Listing | null;
  /** Taken past Redis's `maxmemory`. For what brings a room to its end, and so frees memory. */
  evenWhenFull?: boolean;
}

export interface Listing {
  order: number;
  /** The names of the lists that the room is on, and it leaves any other. A name has no space in it. */
  lists: string[];
  /** Null, with no lists, takes the room off. */
  summary: string | null;
}

export interface ListedRoom {
  order: number;
  summary: string;
  /** Where its log ends. */
  head: string;
  standing: string | null;
}

/** A stretch of a log. */
export interface Excerpt {
  /** The version at which the log opens: 0, unless it has been trimmed. */
  first: number;
  /** From the version asked for, or from the opening entry if that is later. */
  entries: string[];
}

export interface Reading {
  /** Given when the reader's position is of no use. The entries then follow this snapshot. */
  snapshot: string | null;
  entries: string[];
  /** With a snapshot, every batch of answers. */
  answers: string[];
}

/** News from another process. Any of it may be lost. */
export interface Hints {
  appended(roomId: string, after: string, entry: string): void;
  announced(roomId: string, text: string): void;
  attendanceChanged(roomId: string): void;
  removed(roomId: string): void;
  /** Hints may have been missed, for any room. */
  interrupted(): void;
}

export interface DueRoom {
  roomId: string;
  /** What `postpone` last noted. */
  mark: string;
}

/** The one partition of a store that is not a cluster. */
export const WHOLE_STORE = "servers";

/** A reader that is further behind than this gets a snapshot. */
export const LONGEST_CATCH_UP = 500;

/** While one part of a cluster is down, `claimDue`, `count`, `ids` and `list` go on without its rooms. */
export interface RoomLogs {
  /** Names the parts of the store that can be down while the others work. */
  readonly partitions: string[];
  /** A record whose key ends in this name is kept with the room: when one cannot be reached, nor can the other. */
  partitionOf(roomId: string): string;

  /** One atomic step. False if the log has moved on or is gone. Safe to repeat. */
  append(append: Append): Promise<boolean>;
  /** What follows a position. Null if there is no such room. */
  read(roomId: string, known: Position | null): Promise<Reading | null>;
  /** Up to `count` entries from a version on. Null if the room is gone or compacted. */
  entries(roomId: string, from: number, count: number): Promise<Excerpt | null>;
  /**
   * Has the log open at a later position, with `opening` in place of the entries up to there. The answers stay.
   * False, with nothing changed, if the log lacks that position or its latest snapshot is from before it.
   */
  trim(roomId: string, position: Position, opening: string): Promise<boolean>;
  /** Drops the entries for a snapshot of the head. The answers stay. */
  compact(roomId: string, head: string, snapshot: string): Promise<void>;
  /**
   * Removes a room whose log still ends at `head`, or with null what is left of one that is gone. If it `isClosed`, its
   * first append is refused for `RESEND_MS`, as a slow copy of the request that made it may still be on its way.
   */
  remove(roomId: string, head: string | null, isClosed?: boolean): Promise<boolean>;

  /** Rooms that are due, each put off until `leaseUntil` so that no other process takes it meanwhile. */
  claimDue(now: number, leaseUntil: number, most: number): Promise<DueRoom[]>;
  /** Sets when a room is next due, unless its log has moved on from `head`. */
  postpone(roomId: string, head: string, due: number, mark: string): Promise<void>;
  /** Of all rooms, or of those on one list. */
  count(list?: string): Promise<number>;
  /** Every room's id. It costs by their number, so it is for rare work. */
  ids(): Promise<string[]>;
  /** The rooms on a list, from the highest order below `before` downwards. Costs by `count`, however long the list. */
  list(name: string, before: number, count: number): Promise<ListedRoom[]>;
  /** Keeps a text beside a room's row, for whoever lists it next. It is a cache, and may be lost. */
  keepStanding(roomId: string, standing: string): Promise<void>;

  /**
   * Says who watches a room through this process, or with null that nobody does. A process gets hints only for the
   * rooms that it attends. Gives every living process's attendance, or null if there is no such room.
   */
  attend(roomId: string, attendance: string | null): Promise<{ head: string; attendances: string[] } | null>;
  /** Every living process's attendance. */
  attendances(roomId: string): Promise<string[]>;
  /** Passes text on to the other processes that attend a room. */
  announce(roomId: string, text: string): Promise<void>;
  listen(hints: Hints): void;
}

export interface Records {
  get(key: string): Promise<string | null>;
  /**
   * Writes `next`, or with null deletes, if the value is still `expected`. True also if it is `next` already.
   * `evenWhenFull` takes a small write past Redis's `maxmemory`.
   */
  swap(
    key: string,
    expected: string | null,
    next: string | null,
    lifetimeMs: number | null,
    evenWhenFull?: boolean,
  ): Promise<boolean>;
}

/** Scores from `min` to `max`, both included. A bound that is left out is no bound. */
export interface ScoreRange {
  min?: number;
  max?: number;
}

export interface RankingQuery extends ScoreRange {
  limit: number;
  /** Highest first. Otherwise lowest first. */
  descending?: boolean;
}

export interface Ranked {
  member: string;
  score: number;
}

/** Named sets of members, each sorted by score and then by member. */
export interface Rankings {
  /**
   * A null score removes the member. With `onlyIf`, it is done only if that is the member's score, or with `lower` only
   * if it has none or a higher one. False if it was not done. `evenWhenFull` takes it past Redis's `maxmemory`.
   */
  set(
    name: string,
    member: string,
    score: number | null,
    onlyIf?: number | "lower",
    evenWhenFull?: boolean,
  ): Promise<boolean>;
  /** Members, from the highest score down. */
  page(name: string, offset: number, count: number): Promise<string[]>;
  /** Costs by `limit`, however large the set is. */
  range(name: string, query: RankingQuery): Promise<Ranked[]>;
  /** The embedded store walks the members to count them, so do not ask on every request. */
  count(name: string, range?: ScoreRange): Promise<number>;
}

/** Named sums of items that each count until their time. A call costs the same however many there are. No backup has them. */
export interface Ledgers {
  /** Sets what an item counts for, and with 0 removes it. Gives the ledger's total. */
  post(name: string, item: string, amount: number, until: number): Promise<number>;
  total(name: string): Promise<number>;
}

/** The same on both stores, so that moving a hall drops no replays. */
export const USUAL_ARCHIVE_BYTES = 512 * 2 ** 20;
export const FAIR_SHARE = 1 / 20;

export interface Archive {
  /** Keeps all the parts or none. Does nothing if the room is there already. An `owner` has no space in it. */
  put(roomId: string, at: number, parts: Buffer[], owner?: string): Promise<void>;
  /** One part, counted from 0, at the cost of that part alone. */
  get(roomId: string, part: number): Promise<Buffer | null>;
  /**
   * Drops those from before `oldest`, and then more until the rest fit in `bytes`: the oldest of the owner who has most,
   * while that is over `FAIR_SHARE` of `bytes`, and else the oldest of all.
   */
  trim(oldest: number, bytes: number): Promise<void>;
}
