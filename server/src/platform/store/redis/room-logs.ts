import {
  type Append,
  type DueRoom,
  type Excerpt,
  type Hints,
  type ListedRoom,
  type Position,
  type Reading,
  type RoomLogs,
  WHOLE_STORE,
} from "#server/platform/store/store.js";
import type { Activity } from "#server/platform/activity.js";
import { RESEND_MS } from "#server/platform/clock.js";
import { Appends } from "./appends.js";
import type { Buckets } from "./buckets.js";
import type { Argument, Script } from "./connection.js";
import { DueRooms } from "./due-rooms.js";
import type { Inbox } from "./inbox.js";
import type { Keys } from "./keys.js";
import { Packer } from "./packer.js";
import { type Range, entriesIn } from "./packs.js";
import { RoomIndex } from "./room-index.js";
import { type RoomScriptName, roomScripts } from "./room-scripts.js";

/** No answer rests on these, so they do not wait for replicas. */
const MAY_BE_UNDONE = ["postpone", "keepStanding", "attend", "announce"];
const GIVE_ENTRIES = ["read", "entries"];

export class RedisRoomLogs implements RoomLogs {
  readonly partitions: string[];
  readonly #keys: Keys;
  readonly #inbox: Inbox;
  readonly #processId: string;
  readonly #scripts: Record<RoomScriptName, Script<unknown>>;
  readonly #appends: Appends;
  readonly #packer: Packer;
  readonly #due: DueRooms;
  readonly #index: RoomIndex;

  constructor(buckets: Buckets, inbox: Inbox, processId: string, activity: Activity) {
    const { connection, keys } = buckets;
    this.partitions = keys.partitions;
    this.#keys = keys;
    this.#inbox = inbox;
    this.#processId = processId;
    const scripts = Object.entries(roomScripts(keys)).map(([name, lua]) => [
      name,
      connection.script(lua, { durable: !MAY_BE_UNDONE.includes(name), binary: GIVE_ENTRIES.includes(name) }),
    ]);
    this.#scripts = Object.fromEntries(scripts) as Record<RoomScriptName, Script<unknown>>;
    this.#appends = new Appends(buckets, processId);
    this.#packer = new Packer(buckets, activity);
    this.#due = new DueRooms(buckets);
    this.#index = new RoomIndex(buckets);
  }

  partitionOf(roomId: string): string {
    return this.#keys.isCluster ? this.#keys.tagOf(this.#keys.bucketOf(roomId)) : WHOLE_STORE;
  }

  append(append: Append): Promise<boolean> {
    this.#packer.note(append);
    return this.#appends.add(append);
  }

  async read(roomId: string, known: Position | null): Promise<Reading | null> {
    const args = [known?.version ?? "", known?.head ?? ""];
    const reply = await this.#onRoom<[Buffer | null, Range, Buffer[]] | null>("read", roomId, args);
    if (reply === null) return null;
    const [snapshot, range, answers] = reply;
    return { snapshot: snapshot?.toString() ?? null, entries: entriesIn(range), answers: answers.map(String) };
  }

  async entries(roomId: string, from: number, count: number): Promise<Excerpt | null> {
    const reply = await this.#onRoom<[number, Buffer | null, Range] | null>("entries", roomId, [from, count]);
    if (reply === null) return null;
    const [first, opening, range] = reply;
    return { first, entries: opening ? [opening.toString(), ...entriesIn(range)] : entriesIn(range) };
  }

  async trim(roomId: string, { version, head }: Position, opening: string): Promise<boolean> {
    return (await this.#onRoom("trim", roomId, [version, head, opening])) === 1;
  }

  async compact(roomId: string, head: string, snapshot: string): Promise<void> {
    await this.#onRoom("compact", roomId, [head, snapshot]);
  }

  async remove(roomId: string, head: string | null, isClosed = false): Promise<boolean> {
    const keys = [this.#keys.beside(roomId, "due"), this.#keys.beside(roomId, "lists")];
    if (isClosed) keys.push(this.#keys.closed(roomId));
    return (await this.#onRoom("remove", roomId, [this.#processId, head ?? "", RESEND_MS], keys)) === 1;
  }

  claimDue(now: number, leaseUntil: number, most: number): Promise<DueRoom[]> {
    return this.#due.claim(now, leaseUntil, most);
  }

  async postpone(roomId: string, head: string, due: number, mark: string): Promise<void> {
    await this.#onRoom("postpone", roomId, [head, due, mark], [this.#keys.beside(roomId, "due")]);
  }

  count(list?: string): Promise<number> {
    return list === undefined ? this.#due.count() : this.#index.count(list);
  }

  ids(): Promise<string[]> {
    return this.#due.ids();
  }

  list(name: string, before: number, count: number): Promise<ListedRoom[]> {
    return this.#index.list(name, before, count);
  }

  async keepStanding(roomId: string, standing: string): Promise<void> {
    await this.#onRoom("keepStanding", roomId, [standing]);
  }

  async attend(roomId: string, attendance: string | null): Promise<{ head: string; attendances: string[] } | null> {
    const reply = await this.#onRoom<[string, string[]] | null>("attend", roomId, [this.#processId, attendance ?? ""]);
    return reply && { head: reply[0], attendances: reply[1] };
  }

  async attendances(roomId: string): Promise<string[]> {
    // Asked in the name of no process, so that this one's attendance is listed with the rest and left as it is.
    return (await this.#onRoom<[string, string[]] | null>("attend", roomId, ["", ""]))?.[1] ?? [];
  }

  async announce(roomId: string, text: string): Promise<void> {
    await this.#onRoom("announce", roomId, [this.#processId, text]);
  }

  listen(hints: Hints): void {
    this.#inbox.hints = hints;
  }

  #onRoom<Reply>(script: RoomScriptName, roomId: string, args: Argument[], moreKeys: string[] = []): Promise<Reply> {
    return this.#scripts[script]([this.#keys.room(roomId), ...moreKeys], args) as Promise<Reply>;
  }
}
