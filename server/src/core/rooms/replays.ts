import { applyPatch } from "#shared/engine/protocol/patch.js";
import type { Diff } from "#shared/engine/protocol/state.js";
import { withoutLoans } from "#shared/engine/room/loans.js";
import type { Settings } from "#server/platform/settings.js";
import type { Store } from "#server/platform/store/store.js";
import { DAY_MS } from "#server/platform/clock.js";
import { LINES_PER_PAGE, pack, unpack, SECRETS } from "./replay-parts.js";
import {
  type StoredRoom,
  decodeSnapshot,
  encodeSnapshot,
  publicPart,
  privatePart,
  type PrivateLine,
  encodeOpening,
} from "./stored-room.js";

export const EXPORT_DAYS = 7;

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
    // The owner is no part of what is served, or backed up.
    const snapshot = encodeSnapshot({ ...room, record: withoutLoans(room.record), owner: undefined });
    const [pages, secrets]: [Buffer[], Buffer[]] = [[], []];
    let first = 0;
    for (let from = 0; from <= room.version; from = first + pages.length * LINES_PER_PAGE) {
      const excerpt = await this.#store.rooms.entries(roomId, from, LINES_PER_PAGE);
      if (excerpt === null) return;
      if (from > 0 && excerpt.first !== first) return this.keep(roomId, room);
      first = excerpt.first;
      pages.push(await pack(excerpt.entries.map(publicPart), [`${first}`, snapshot]));
      secrets.push(await pack(excerpt.entries.map(privatePart)));
    }
    const parts = [await pack([`${first}`, snapshot]), ...pages];
    const owner = room.owner?.address ?? room.owner?.playerId;
    // Secrets are dated back, so that they expire first, and go before newer replays when space is short.
    const earlier = Math.max(0, this.#settings.replayDays - EXPORT_DAYS) * DAY_MS;
    await Promise.all([
      this.#store.archive.put(roomId, room.at, parts, owner),
      this.#store.archive.put(roomId + SECRETS, Math.floor(room.at - earlier), secrets, owner),
    ]);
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
    let [state, secret]: unknown[] = [null, null];
    let [from, entry] = [0, ""];
    while (from <= version) {
      const excerpt = await this.#store.rooms.entries(roomId, from, LINES_PER_PAGE);
      if (!excerpt?.entries.length || excerpt.first >= (from || version)) return;
      from = Math.max(from, excerpt.first);
      for (entry of excerpt.entries.slice(0, version + 1 - from)) {
        const line: unknown = JSON.parse(publicPart(entry));
        state = from === excerpt.first ? line : applyPatch(state, (line as Diff).patch);
        if (from === excerpt.first || secret !== null)
          secret = applyPatch(secret, (JSON.parse(privatePart(entry)) as PrivateLine)[1]);
        from++;
      }
    }
    const [head = "", , at] = entry.split(/[ \n]/, 3);
    const opening = encodeOpening(head, Number(at), state, secret);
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

  /** The public and the private line of each entry that is kept, from the version `first`. Null if its secrets have gone. */
  async withSecrets(roomId: string): Promise<{ first: number; lines: [string, string][] } | null> {
    const lines: [string, string][] = [];
    for (let first = 0; ;) {
      const excerpt = await this.#store.rooms.entries(
        roomId,
        lines.length === 0 ? 0 : first + lines.length,
        LINES_PER_PAGE,
      );
      if (excerpt === null) return this.#archivedWithSecrets(roomId);
      if (lines.length > 0 && excerpt.first !== first) return this.withSecrets(roomId);
      first = excerpt.first;
      for (const entry of excerpt.entries) lines.push([publicPart(entry), privatePart(entry)]);
      if (excerpt.entries.length < LINES_PER_PAGE) return { first, lines };
    }
  }

  async #archivedWithSecrets(roomId: string): ReturnType<Replays["withSecrets"]> {
    const archived = await this.#archived(roomId);
    if (archived === null || this.#store.now() - archived.room.at > EXPORT_DAYS * DAY_MS) return null;
    const { first, room, heading } = archived;
    const lines: [string, string][] = [];
    for (let page = 0; first + lines.length <= room.version; page++) {
      const [shown, secret] = await Promise.all([
        this.#part(roomId, page + 1, heading),
        this.#part(roomId + SECRETS, page),
      ]);
      if (!shown || !secret) return null;
      shown.forEach((line, at) => lines.push([line, secret[at] as string]));
    }
    return { first, lines };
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
