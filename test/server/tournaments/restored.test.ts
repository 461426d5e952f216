import { expect } from "chai";
import { StoredTournaments } from "#server/features/tournaments/stored-tournaments.js";
import { settingsFrom } from "#server/platform/settings.js";
import { MemoryStore } from "../../simulation/memory-store.js";

describe("a round that is stored, and that its tournament does not count yet", () => {
  const among = (ids: string): any => ({
    tournamentId: "cup",
    options: { private: true },
    entrants: [...ids].map((playerId) => ({ playerId })),
    rounds: [],
  });

  /** The key of the round that stands once a second pairing has been offered. */
  async function standing(first: string, stored: string, second = stored) {
    const store = new MemoryStore(Date.now).direct();
    const tournaments = new StoredTournaments({ store, settings: settingsFrom({}), now: Date.now } as any);
    await tournaments.add(among(stored));
    await tournaments.addRound(among(first), { key: "first" } as any);
    await tournaments.addRound(among(second), { key: "second" } as any);
    return (await tournaments.changeRound("cup", 1, (round) => round))!.key;
  }

  it("stands, though someone has entered since or another process has yet to hear of them", async () => {
    expect([await standing("ab", "abc"), await standing("abc", "abc", "ab")]).to.eql(["first", "first"]);
  });

  it("is paired afresh if a backup copied the tournament before its entrants had come or gone", async () => {
    expect([await standing("abc", "ab"), await standing("bc", "abc")]).to.eql(["second", "second"]);
  });
});
