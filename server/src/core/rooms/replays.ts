import { applyPatch } from "#shared/engine/protocol/patch.js";
import type { Diff } from "#shared/engine/protocol/state.js";
import type { Settings } from "#server/platform/settings.js";
import type { Store } from "#server/platform/store/store.js";
import { DAY_MS } from "#server/platform/clock.js";
import { LINES_PER_PAGE, pack, unpack } from "./replay-parts.js";
import { type StoredRoom, decodeSnapshot, encodeEntry, encodeSnapshot, publicPart } from "./stored-room.js";

/** The public lines of one page, in a replay that opens at version `first`. */
interface Page {
  first: number;
  lines: string[];
  hasMore: boolean;
}

/** What everyone saw of a room: from its log while it has one, and then from the archive. */
export class Replays {
  readonly #store: Store;
  readonly #settings: Settings;

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
  }

  /** Moves a finished room's entries to the archive. Safe to repeat. */
  async keep(roomId: string, room: StoredRoom): Promise<void> {
    // The owner is no part of what is served, or backed up. Saved data must go when its player is erased.
    const record = { ...room.record, secret: { ...room.record.secret, saved: undefined } };
    const snapshot = encodeSnapshot({ ...room, record, owner: undefined });
    const pages: Buffer[] = [];
    let first = 0;
    for (let from = 0; from <= room.version; from = first + pages.length * LINES_PER_PAGE) {
      const excerpt = await this.#store.rooms.entries(roomId, from, LINES_PER_PAGE);
      if (excerpt === null) return;
      if (from > 0 && excerpt.first !== first) return this.keep(roomId, room);
      first = excerpt.first;
      pages.push(await pack(excerpt.entries.map(publicPart), [`${first}`, snapshot]));
    }
    const parts = [await pack([`${first}`, snapshot]), ...pages];
    await this.#store.archive.put(roomId, room.at, parts, room.owner?.address ?? room.owner?.playerId);
    await this.#store.rooms.compact(roomId, room.head, snapshot);
    await this.trim();
  }

  /** Keeps the archive within its age and its bytes. */
  trim(): Promise<void> {
    const { replayDays, storeSizeMb = Infinity, replayBudgetMb } = this.#settings;
    const usual = Math.min(this.#store.defaultArchiveBytes, (storeSizeMb / 4) * 2 ** 20);
    const bytes = Math.floor(replayBudgetMb === undefined ? usual : replayBudgetMb * 2 ** 20);
    return this.#store.archive.trim(Math.floor(this.#store.now() - replayDays * DAY_MS), bytes);
  }

  /** Drops the beginning of a live room's log, so that its replay opens at `version`, which its snapshot must have reached. */
  async startAt(roomId: string, version: number): Promise<void> {
    let state: unknown;
    let [from, entry] = [0, ""];
    while (from <= version) {
      const excerpt = await this.#store.rooms.entries(roomId, from, LINES_PER_PAGE);
      if (!excerpt?.entries.length || excerpt.first >= (from || version)) return;
      from = Math.max(from, excerpt.first);
      for (entry of excerpt.entries.slice(0, version + 1 - from)) {
        const line: unknown = JSON.parse(publicPart(entry));
        state = from === excerpt.first ? line : applyPatch(state, (line as Diff).patch);
        from++;
      }
    }
    const [head = "", , at] = entry.split(/[ \n]/, 3);
    const opening = encodeEntry(head, Number(at), JSON.stringify(state), []);
    await this.#store.rooms.trim(roomId, { version, head }, opening);
  }

  async finalRoom(roomId: string): Promise<StoredRoom | null> {
    return (await this.#archived(roomId))?.room ?? null;
  }

  /**
   * A `ReplayPage` as JSON, from the stored text and with no help from the rules. `cursor` is 0 for the first. A cursor
   * into what has been dropped since gets the first page again.
   */
  async page(roomId: string, cursor: number): Promise<string | null> {
    const page = (await this.#livePage(roomId, cursor)) ?? (await this.#archivedPage(roomId, cursor));
    if (page === null) return null;
    const { first, lines, hasMore } = page;
    const next = hasMore ? `"${Math.max(cursor, first) + LINES_PER_PAGE}"` : "null";
    const start = cursor <= first ? `"version":${first},"state":${lines.shift()},` : "";
    return `{${start}"diffs":[${lines.join(",")}],"next":${next}}`;
  }

  async #livePage(roomId: string, cursor: number): Promise<Page | null> {
    const excerpt = await this.#store.rooms.entries(roomId, cursor, LINES_PER_PAGE + 1);
    if (excerpt === null) return null;
    const hasMore = excerpt.entries.splice(LINES_PER_PAGE).length > 0;
    return { first: excerpt.first, lines: excerpt.entries.map(publicPart), hasMore };
  }

  async #archivedPage(roomId: string, cursor: number): Promise<Page | null> {
    const archived = await this.#archived(roomId);
    if (archived === null) return null;
    const { first, room, heading } = archived;
    const from = Math.max(cursor, first);
    const wanted = Math.min(LINES_PER_PAGE, room.version + 1 - from);
    const lines: string[] = [];
    // A cursor that we gave is at the start of a part. Any other takes from two.
    while (lines.length < wanted) {
      const line = from - first + lines.length;
      const part = await this.#part(roomId, 1 + Math.floor(line / LINES_PER_PAGE), heading);
      const more = part?.slice(line % LINES_PER_PAGE).slice(0, wanted - lines.length);
      if (!more?.length) return null;
      lines.push(...more);
    }
    return { first, lines, hasMore: from + LINES_PER_PAGE <= room.version };
  }

  async #archived(roomId: string): Promise<{ first: number; room: StoredRoom; heading: string[] } | null> {
    const lines = await this.#part(roomId, 0);
    return lines && { first: Number(lines[0]), room: decodeSnapshot(lines[1] as string), heading: lines };
  }

  async #part(roomId: string, part: number, heading?: string[]): Promise<string[] | null> {
    const data = await this.#store.archive.get(roomId, part);
    return data && unpack(data, heading);
  }
}
