import { expect } from "chai";
import { Usernames } from "#server/features/accounts/usernames.js";
import { JOBS } from "#server/core/jobs/jobs.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { eventually } from "../../support/server.js";
import { bareCore } from "./steps.js";

/** A process on the data folder. */
async function processOn(dataDir: string) {
  const { store, players, jobs, close } = await bareCore({ dataDir });
  const notes = players.recordsOfKind<{ text: string }>("notes");
  const usernames = new Usernames(store, players);
  const register = (playerId: string, username: string) =>
    usernames.register(playerId, { username, password: null, recoveryHash: null });

  /** From so many writes on, nothing more is stored. */
  function dieAfter(writes: number) {
    for (const [part, name] of [
      [store.records, "swap"],
      [store.rankings, "set"],
    ] as [any, string][]) {
      const write = part[name].bind(part);
      part[name] = (...change: unknown[]) => (writes-- > 0 ? write(...change) : Promise.reject(new Error("Died")));
    }
  }
  return { store, players, jobs, close, notes, usernames, register, dieAfter };
}

const dies = (work: Promise<unknown>) =>
  work.then(
    () => false,
    ({ message }) => message === "Died",
  );

describe("a process that dies", () => {
  cleansUp();

  it("at any point of registering leaves the name free, for the same guest or another", async () => {
    const dataDir = tempFolder();
    for (const writes of [0, 1, 2, 3]) {
      for (const isSame of [true, false]) {
        const name = `Ada ${writes} ${isSame}`;
        const dying = await processOn(dataDir);
        const first = (await dying.players.welcomeGuest()).playerId;
        dying.dieAfter(writes);
        expect(await dies(dying.register(first, name))).to.equal(true);
        await dying.close();

        const { players, usernames, register, close } = await processOn(dataDir);
        expect(await usernames.ownerOf(name)).to.equal(null);
        const next = isSame ? first : (await players.welcomeGuest()).playerId;
        await register(next, name);
        expect((await usernames.ownerOf(name))?.playerId).to.equal(next);
        await close();
      }
    }
  });

  it("at any point of erasing leaves the player whole, or has another process finish", async () => {
    const dataDir = tempFolder();
    for (const writes of [0, 1, 2, 3]) {
      const dying = await processOn(dataDir);
      const { playerId } = await dying.players.welcomeGuest();
      await dying.register(playerId, `Ada ${writes}`);
      await dying.notes.setOnce(playerId, { text: "Mine" });
      expect(await dying.players.downloads.get("notes")!(playerId)).to.eql({ text: "Mine" });
      dying.dieAfter(writes);
      expect(await dies(dying.players.erase(playerId))).to.equal(true);
      await dying.close();

      moveClock(61_000);
      const { store, players, jobs, notes, usernames, close } = await processOn(dataDir);
      jobs.start();
      await eventually(async () => (await store.rankings.page(JOBS, 0, 1)).length === 0);
      const left = async () =>
        [await players.get(playerId), await notes.get(playerId), await usernames.ownerOf(`Ada ${writes}`)].map(Boolean);
      const isWhole = writes < 3;
      expect(await left()).to.eql([isWhole, isWhole, isWhole]);
      expect(await players.erased.has(playerId)).to.equal(!isWhole);
      expect(await players.erase(playerId)).to.equal(true);
      expect(await left()).to.eql([false, false, false]);
      expect(await players.erase("nobody")).to.equal(false);
      await close();
    }
  });
});
