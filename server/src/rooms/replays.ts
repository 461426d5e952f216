import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { DAY_MS, type Settings } from "#server/settings.js";
import type { Store } from "#server/store/store.js";
import { type StoredRoom, decodeSnapshot, encodeSnapshot, publicPart } from "./stored-room.js";

const DIFFS_PER_PAGE = 500;

/** Finished rooms, compressed: the last snapshot on the first line, then the public part of each entry. */
export class Replays {
  readonly #store: Store;
  readonly #settings: Settings;

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
  }

  /** Moves a finished room's entries to the archive. Safe to repeat. */
  async keep(roomId: string, room: StoredRoom): Promise<void> {
    const snapshot = encodeSnapshot(room);
    const lines = [snapshot];
    for (let from = 0; from <= room.version; from += DIFFS_PER_PAGE) {
      const entries = await this.#store.rooms.entries(roomId, from, DIFFS_PER_PAGE);
      if (entries === null) return;
      lines.push(...entries.map(publicPart));
    }
    await this.#store.archive.put(roomId, room.at, await promisify(gzip)(lines.join("\n")));
    await this.#store.rooms.compact(roomId, room.head, snapshot);
    await this.trim();
  }

  trim(): Promise<void> {
    const { replayDays, replayBudgetMb } = this.#settings;
    const bytes = replayBudgetMb === undefined ? this.#store.defaultArchiveBytes : Math.floor(replayBudgetMb * 2 ** 20);
    return this.#store.archive.trim(Math.floor(Date.now() - replayDays * DAY_MS), bytes);
  }

  async finalRoom(roomId: string): Promise<StoredRoom | null> {
    return (await this.#unpack(roomId))?.room ?? null;
  }

  /** A `ReplayPage` as JSON, from the stored text and with no help from the rules. `from` is 0 for the first. */
  async page(roomId: string, from: number): Promise<string | null> {
    const live = await this.#store.rooms.entries(roomId, from, DIFFS_PER_PAGE + 1);
    const parts = live?.map(publicPart) ?? (await this.#unpack(roomId))?.parts.slice(from, from + DIFFS_PER_PAGE + 1);
    if (parts === undefined) return null;
    const next = parts.splice(DIFFS_PER_PAGE).length > 0 ? `"${from + DIFFS_PER_PAGE}"` : "null";
    const start = from === 0 ? `"version":0,"state":${parts.shift()},` : "";
    return `{${start}"diffs":[${parts.join(",")}],"next":${next}}`;
  }

  async #unpack(roomId: string): Promise<{ room: StoredRoom; parts: string[] } | null> {
    const data = await this.#store.archive.get(roomId);
    if (data === null) return null;
    const [snapshot = "", ...parts] = (await promisify(gunzip)(data)).toString().split("\n");
    return { room: decodeSnapshot(snapshot), parts };
  }
}
