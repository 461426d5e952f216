import { expect } from "chai";
import { Keys } from "#server/platform/store/redis/keys.js";
import { ENTRIES_PER_GROUP } from "#server/platform/store/redis/packs.js";
import { LONGEST_CATCH_UP, type Store } from "#server/platform/store/store.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { cleansUp } from "../support/clean-up.js";
import { FAR, entry, head, onEveryBareStore, row, step } from "../support/store.js";

describe("a store's room logs", () => {
  cleansUp();

  onEveryBareStore((newStore) => {
    let store: Store;
    const fill = async (last: number) => {
      const stored = await Promise.all(
        Array.from({ length: last + 1 }, (_, version) => store.rooms.append(step(version))),
      );
      expect(stored).not.to.include(false);
    };

    beforeEach(async () => {
      store = await newStore()();
    });

    it("gives a new reader the snapshot and what follows, and a known one only what it lacks", async () => {
      await fill(3);
      expect(await store.rooms.read("room", null)).to.eql({
        snapshot: "first",
        entries: [1, 2, 3].map(entry),
        answers: [],
      });
      expect(await store.rooms.read("room", step(2))).to.eql({
        snapshot: null,
        entries: [entry(3)],
        answers: [],
      });
      expect((await store.rooms.read("room", step(3)))!.entries).to.eql([]);
      expect(await store.rooms.read("other", null)).to.equal(null);
    });

    it("starts a reader from the snapshot if its entry is not the log's, or it is ahead or far behind", async () => {
      await fill(LONGEST_CATCH_UP + 1);
      await store.rooms.append(step(LONGEST_CATCH_UP + 2, { snapshot: "latest" }));
      for (const known of [{ version: LONGEST_CATCH_UP, head: "h" }, step(9999), step(1)]) {
        expect(await store.rooms.read("room", known)).to.deep.include({ snapshot: "latest", entries: [] });
      }
    });

    it("takes one of two appends after the same entry", async () => {
      await fill(0);
      const rival = step(1, { head: "rival", entry: "rival entry" });
      expect(await Promise.all([store.rooms.append(step(1)), store.rooms.append(rival)])).to.eql([true, false]);
      expect(await store.rooms.entries("room", 0, 9)).to.eql({ first: 0, entries: [entry(0), entry(1)] });
    });

    it("takes the same append twice as once, even after the log has moved on", async () => {
      await fill(2);
      expect(await store.rooms.append(step(1))).to.equal(true);
      expect((await store.rooms.entries("room", 0, 9))!.entries).to.have.length(3);
    });

    it("gives every stretch of a log of several groups, and knows each of its entries from a rival", async () => {
      const last = 2 * ENTRIES_PER_GROUP + 3;
      const entries = Array.from({ length: last + 1 }, (_, version) => entry(version));
      await fill(last);
      for (let from = 0; from <= last; from++) {
        for (const count of [1, 2, ENTRIES_PER_GROUP, 99]) {
          expect((await store.rooms.entries("room", from, count))!.entries).to.eql(entries.slice(from, from + count));
        }
        const rival = step(from, { head: "h", entry: "h entry" });
        expect(await store.rooms.read("room", step(from))).to.deep.include({ entries: entries.slice(from + 1) });
        expect(await store.rooms.read("room", rival)).to.deep.include({ entries: entries.slice(1) });
        expect([await store.rooms.append(step(from)), await store.rooms.append(rival)]).to.eql([true, false]);
      }
    });

    it("gives every batch of answers with a snapshot, also after compaction", async () => {
      await fill(0);
      const batches = Array.from({ length: 12 }, (_, number) => `batch ${number}\n`);
      for (const [number, batch] of batches.entries())
        await store.rooms.append(step(number + 1, { snapshot: "later", answers: [number, batch] }));
      expect((await store.rooms.read("room", step(3)))!.answers).to.eql([]);
      await store.rooms.compact("room", head(12), "last");
      expect((await store.rooms.read("room", null))!.answers).to.have.members(batches);
      expect(await store.rooms.read("room", null)).to.deep.include({ snapshot: "last", entries: [] });
      expect(await store.rooms.entries("room", 0, 9)).to.equal(null);
    });

    it("removes a room only at the head named, and no append revives it", async () => {
      await store.rooms.append(step(0, { listing: row(1, "row") }));
      await store.rooms.append(step(1, { snapshot: "second", answers: [0, "1"] }));
      expect(await store.rooms.remove("room", head(0))).to.equal(false);
      expect(await store.rooms.remove("room", head(1))).to.equal(true);
      expect(await store.rooms.append(step(2))).to.equal(false);
      expect([await store.rooms.count(), await store.rooms.list("all", FAR, 9)]).to.eql([0, []]);
      await store.rooms.append(step(0));
      expect((await store.rooms.read("room", null))!.answers).to.eql([]);
    });

    it("does not make a room again that has just been closed", async () => {
      await store.rooms.append(step(0));
      expect(await store.rooms.remove("room", head(0), true)).to.equal(true);
      expect(await store.rooms.append(step(0, { listing: row(1, "row") }))).to.equal(false);
      expect([await store.rooms.read("room", null), await store.rooms.list("all", FAR, 9)]).to.eql([null, []]);
      expect(await store.rooms.append(step(0, { roomId: "other" }))).to.equal(true);
    });

    it("hands a due room to one claimant until the lease ends, and follows the latest deadline", async () => {
      const claim = async (now: number) => (await store.rooms.claimDue(now, now + 50, 100)).map(({ mark }) => mark);
      await store.rooms.append(step(0, { due: 100 }));
      await store.rooms.append(step(1, { due: 200 }));
      expect([await claim(150), await claim(200), await claim(210), await claim(250)]).to.eql([[], [""], [], [""]]);
      await store.rooms.append(step(2, { due: 260 }));
      expect(await claim(260)).to.eql([""]);
      await store.rooms.postpone("room", head(1), 900, "stale");
      await store.rooms.postpone("room", head(2), 400, "noted");
      expect([await claim(399), await claim(400)]).to.eql([[], ["noted"]]);
    });

    it("lists rooms from the highest order down, with their latest summaries", async () => {
      const orders = Array.from({ length: 70 }, (_, order) => order + 1);
      await Promise.all(
        orders.map((order) => store.rooms.append(step(0, { roomId: `r${order}`, listing: row(order, `s${order}`) }))),
      );
      await store.rooms.append(step(1, { roomId: "r49", listing: row(49, "changed") }));
      await store.rooms.append(step(1, { roomId: "r48", listing: { order: 48, summary: null, lists: [] } }));
      expect((await store.rooms.list("all", 50, 3)).map(({ summary }) => summary)).to.eql(["changed", "s47", "s46"]);
    });

    it("moves a room between lists, and keeps its standing until another is given", async () => {
      const listed = (name: string) => store.rooms.list(name, FAR, 9);
      await store.rooms.append(step(0, { listing: row(7, "waiting", ["all", "a/lobby"]) }));
      expect(await listed("a/lobby")).to.eql([{ order: 7, summary: "waiting", head: head(0), standing: null }]);
      await store.rooms.append(step(1, { listing: row(7, "begun", ["all", "a/playing"]) }));
      await store.rooms.keepStanding("room", "even");
      await store.rooms.append(step(2));
      for (const roomId of ["room", "gone"]) await store.rooms.keepStanding(roomId, "ahead");
      expect(await store.rooms.read("gone", null)).to.equal(null);
      await store.rooms.append(step(3));
      const rows = [{ order: 7, summary: "begun", head: head(3), standing: "ahead" }];
      expect(await Promise.all(["all", "a/playing", "a/lobby", "a"].map(listed))).to.eql([rows, rows, [], []]);
    });

    it("lists every room in order, even if most fall into one of Redis's buckets", async () => {
      const keys = new Keys("", false);
      const roomIds = Array.from({ length: 2000 }, (_, n) => `r${n}`).filter(
        (roomId, n) => n % 100 === 0 || keys.bucketOf(roomId) === keys.buckets[0],
      );
      await Promise.all(roomIds.map((roomId, n) => store.rooms.append(step(0, { roomId, listing: row(n, roomId) }))));
      for (const count of [1, 30, 200]) {
        const rows = await store.rooms.list("all", FAR, count);
        expect(rows.map(({ summary }) => summary)).to.eql([...roomIds].reverse().slice(0, count));
      }
    });

    it("hands out just the rooms that are due, whatever became of their deadlines", async () => {
      const random = new QuickRandom(1);
      const dues = new Map(Array.from({ length: 200 }, (_, n) => [`r${n}`, random.below(1000)]));
      await Promise.all([...dues].map(([roomId, due]) => store.rooms.append(step(0, { roomId, due }))));
      const changes = [...dues.keys()].map((roomId, n) => {
        if (n % 5 === 0) return dues.delete(roomId) && store.rooms.remove(roomId, head(0));
        dues.set(roomId, random.below(1000));
        return store.rooms.append(step(1, { roomId, due: dues.get(roomId) }));
      });
      await Promise.all(changes);
      expect(await store.rooms.ids()).to.have.members([...dues.keys()]);
      for (let now = 99; now < 1000; now += 100) {
        const due = [...dues].filter(([, at]) => at > now - 100 && at <= now).map(([roomId]) => roomId);
        expect((await store.rooms.claimDue(now, FAR, 9999)).map(({ roomId }) => roomId)).to.have.members(due);
      }
    });

    it("trims a log to an opening entry, but never past its snapshot or at an entry that it lacks", async () => {
      const { rooms } = store;
      await fill(3);
      await rooms.append(step(4, { snapshot: "fourth", answers: [0, "4"] }));
      await rooms.append(step(5));
      expect([
        await rooms.trim("room", step(5), "no"),
        await rooms.trim("room", { version: 2, head: "h" }, "no"),
      ]).to.eql([false, false]);
      expect([await rooms.trim("room", step(2), "at 2"), await rooms.trim("room", step(4), "at 4")]).to.eql([
        true,
        true,
      ]);
      expect(await rooms.trim("room", step(3), "no")).to.equal(false);
      expect(await rooms.entries("room", 1, 9)).to.eql({ first: 4, entries: ["at 4", entry(5)] });
      expect(await rooms.entries("room", 5, 9)).to.eql({ first: 4, entries: [entry(5)] });
      expect(await rooms.read("room", step(3))).to.eql({ snapshot: "fourth", entries: [entry(5)], answers: ["4"] });
      await rooms.compact("room", head(5), "last");
      expect(await rooms.entries("room", 4, 9)).to.equal(null);
    });
  });
});
