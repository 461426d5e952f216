import { expect } from "chai";
import { Replays } from "#server/core/rooms/replays.js";
import { encodeEntry, encodeSnapshot } from "#server/core/rooms/stored-room.js";
import { settingsFrom } from "#server/platform/settings.js";
import { openStore } from "#server/platform/store/open.js";
import type { Store } from "#server/platform/store/store.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { onEachStore } from "../support/server.js";

const LAST = 1600;
const SNAPSHOT = 1536;

const roomAt = (version: number): any => ({
  version,
  head: `h${version}`,
  at: Date.now(),
  order: 1,
  record: { state: { count: version }, secret: {} },
});
const diff = (version: number) => ({ version, patch: [{ op: "replace", path: "/count", value: version }] });
const diffs = (from: number, to: number) => Array.from({ length: to + 1 - from }, (_, n) => diff(from + n));

describe("a replay", () => {
  cleansUp();

  onEachStore((newStore) => {
    let store: Store;
    let replays: Replays;
    const page = async (cursor: number) => JSON.parse((await replays.page("room", cursor))!);

    beforeEach(async () => {
      const settings = settingsFrom(newStore().options);
      store = await openStore(settings, () => undefined);
      onCleanUp(() => store.close());
      replays = new Replays(store, settings);
      const appends = Array.from({ length: LAST + 1 }, (_, version) => {
        const { head, at, record } = roomAt(version);
        const seen = JSON.stringify(version === 0 ? record.state : diff(version));
        const whispers = [{ type: "hint", message: "hush", to: ["one"] }];
        return store.rooms.append({
          roomId: "room",
          version,
          head,
          after: version === 0 ? null : `h${version - 1}`,
          entry: encodeEntry(head, at, seen, {
            secretPatch: [{ op: "add", path: "/word", value: "hush" }],
            seatEvents: whispers,
            command: "[]",
          }),
          snapshot: version % SNAPSHOT === 0 ? encodeSnapshot(roomAt(version)) : null,
          ...{ due: 9e12, answers: null, listing: null },
        });
      });
      expect(await Promise.all(appends)).not.to.include(false);
    });

    it("has the same public pages in the archive as in the log, at any cursor", async () => {
      const expected = new Map<number, object>([
        [0, { version: 0, state: { count: 0 }, diffs: diffs(1, 499), next: "500" }],
        [500, { diffs: diffs(500, 999), next: "1000" }],
        [1100, { diffs: diffs(1100, 1599), next: "1600" }],
        [1101, { diffs: diffs(1101, LAST), next: null }],
        [1500, { diffs: diffs(1500, LAST), next: null }],
        [9999, { diffs: [], next: null }],
      ]);
      for (const [cursor, body] of expected) expect(await page(cursor)).to.eql(body);
      await replays.keep("room", roomAt(LAST));
      expect(await store.rooms.entries("room", 0, 1)).to.equal(null);
      for (const [cursor, body] of expected) expect(await page(cursor)).to.eql(body);
    });

    it("is read from the archive a page at a time, and its final room with no page at all", async () => {
      await replays.keep("room", roomAt(LAST));
      const partsRead: number[] = [];
      const get = store.archive.get.bind(store.archive);
      store.archive.get = (roomId, part) => (partsRead.push(part), get(roomId, part));
      expect((await replays.finalRoom("room"))!.record.state).to.eql({ count: LAST });
      expect(partsRead.splice(0)).to.eql([0]);
      await page(1000);
      expect(partsRead).to.eql([0, 3]);
    });

    it("opens at a later version once the log's beginning has been dropped, also in the archive", async () => {
      for (const version of [64, 704, 0, 64, 704, SNAPSHOT + 1, 9999]) await replays.startAt("room", version);
      const first = { version: 704, state: { count: 704 }, diffs: diffs(705, 1203), next: "1204" };
      const pages = [first, first, { diffs: diffs(1204, LAST), next: null }];
      expect(await Promise.all([0, 500, 1204].map(page))).to.eql(pages);
      await replays.keep("room", roomAt(LAST));
      expect(await Promise.all([0, 500, 1204].map(page))).to.eql(pages);
    });
  });
});
