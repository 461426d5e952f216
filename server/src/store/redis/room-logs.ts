import { Batch } from "#server/store/batch.js";
import type { Append, DueRoom, Hints, Position, Reading, RoomLogs } from "#server/store/store.js";
import type { Inbox } from "./inbox.js";
import type { Keys } from "./keys.js";
import type { Argument, RedisConnection, Script } from "./connection.js";
import { type RoomScriptName, roomScripts } from "./room-scripts.js";

/** Bounds how long one script keeps Redis from its other clients. */
const LARGEST_BATCH = 256;

interface WaitingAppend {
  append: Append;
  resolve(stored: boolean): void;
  reject(error: unknown): void;
}

export class RedisRoomLogs implements RoomLogs {
  readonly #keys: Keys;
  readonly #inbox: Inbox;
  readonly #processId: string;
  readonly #scripts: Record<RoomScriptName, Script<unknown>>;
  readonly #waiting = new Batch<WaitingAppend>((appends) => this.#sendBySlot(appends));

  constructor(connection: RedisConnection, keys: Keys, inbox: Inbox, processId: string) {
    this.#keys = keys;
    this.#inbox = inbox;
    this.#processId = processId;
    const scripts = Object.entries(roomScripts(keys)).map(([name, lua]) => [name, connection.script(lua)]);
    this.#scripts = Object.fromEntries(scripts) as Record<RoomScriptName, Script<unknown>>;
  }

  /** A batch of appends goes to Redis in one call, or on a cluster in one for each bucket. */
  append(append: Append): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#waiting.add({ append, resolve, reject });
    });
  }

  async read(roomId: string, known: Position | null, commandKey: string | null): Promise<Reading | null> {
    const args = [known?.version ?? "", known?.head ?? "", commandKey === null ? "" : `c:${commandKey}`];
    const reply = await this.#onRoom<[string | null, string[], string | null] | null>("read", roomId, args);
    return reply && { snapshot: reply[0], entries: reply[1], answer: reply[2] };
  }

  entries(roomId: string, from: number, count: number): Promise<string[] | null> {
    return this.#onRoom("entries", roomId, [from, count]);
  }

  async compact(roomId: string, head: string, snapshot: string): Promise<void> {
    await this.#onRoom("compact", roomId, [head, snapshot]);
  }

  async remove(roomId: string, head: string | null): Promise<boolean> {
    return (await this.#onRoom("remove", roomId, [this.#processId, head ?? ""])) === 1;
  }

  async claimDue(now: number, leaseUntil: number, most: number): Promise<DueRoom[]> {
    const perBucket = Math.ceil(most / this.#keys.buckets.length);
    const replies = await this.#onBuckets<[string, string][]>("claimDue", "due", [now, leaseUntil, perBucket]);
    return replies.flat().map(([roomId, mark]) => ({ roomId, mark }));
  }

  async postpone(roomId: string, head: string, due: number, mark: string): Promise<void> {
    await this.#onRoom("postpone", roomId, [head, due, mark]);
  }

  async count(): Promise<number> {
    return (await this.#onBuckets<number>("count", "due", [])).reduce((sum, count) => sum + count);
  }

  async list(before: number, count: number): Promise<{ order: number; summary: string }[]> {
    const replies = await this.#onBuckets<[string, string][]>("list", "list", [before, count]);
    const rows = replies.flat().map(([order, summary]) => ({ order: Number(order), summary }));
    return rows.sort((one, other) => other.order - one.order).slice(0, count);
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

  #onRoom<Reply>(script: RoomScriptName, roomId: string, args: Argument[]): Promise<Reply> {
    return this.#scripts[script]([this.#keys.room(roomId)], args) as Promise<Reply>;
  }

  #onBuckets<Reply>(script: RoomScriptName, key: string, args: Argument[]): Promise<Reply[]> {
    return Promise.all(this.#keys.inEachBucket(key).map((keys) => this.#scripts[script](keys, args) as Promise<Reply>));
  }

  #sendBySlot(appends: WaitingAppend[]): void {
    if (!this.#keys.isCluster && appends.length <= LARGEST_BATCH) return this.#send(appends);
    const batches = new Map<string, WaitingAppend[]>();
    for (const waiting of appends) {
      const slot = this.#keys.isCluster ? this.#keys.bucketOf(waiting.append.roomId) : "";
      const batch = batches.get(slot) ?? [];
      if (batch.push(waiting) === 1) batches.set(slot, batch);
      if (batch.length === LARGEST_BATCH) this.#send(batch.splice(0));
    }
    for (const batch of batches.values()) if (batch.length > 0) this.#send(batch);
  }

  #send(batch: WaitingAppend[]): void {
    const keys = batch.map(({ append }) => this.#keys.room(append.roomId));
    const args: Argument[] = [this.#processId];
    for (const { append } of batch) {
      const { after, head, version, due, command, snapshot, listing } = append;
      // Most appends have nothing more to say, and their answer is their version.
      const answer = command?.answer ?? `${version}`;
      const hasExtras = snapshot !== null || listing !== null || answer !== `${version}`;
      const commandField = command ? `c:${command.key}` : "";
      args.push(`${after ?? ""} ${head} ${version} ${due} ${hasExtras ? "+" : "-"}${commandField}`, append.entry);
      if (hasExtras) args.push(answer, snapshot ?? "", listing?.order ?? "", listing?.summary ?? "");
    }
    this.#scripts.append(keys, args).then(
      (refused) => batch.forEach(({ resolve }, index) => resolve(!(refused as number[]).includes(index))),
      (error: unknown) => batch.forEach(({ reject }) => reject(error)),
    );
  }
}
