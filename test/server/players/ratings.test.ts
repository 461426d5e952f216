import { expect } from "chai";
import { History } from "#server/features/profiles/history.js";
import { Ratings } from "#server/features/profiles/ratings.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { beat, leaderboard, profileOf } from "../../support/rated.js";
import { getJson, serve } from "../../support/server.js";
import { bareCore } from "../accounts/steps.js";

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);

/** The server's own ratings and histories on a real store, with results handed in instead of played. */
async function openClub(size: number) {
  const dataDir = tempFolder();
  const { store, players, budgets, close } = await bareCore({ dataDir });
  const ratings = new Ratings(store, players);
  const history = new History(players, ratings, budgets);
  const ids = await Promise.all(Array.from({ length: size }, async () => (await players.welcomeGuest()).playerId));
  let rooms = 0;

  /** `sides` has each side's members, and `winners` is by member too. */
  async function record(sides: number[][], winners: number[], roomId = `room${rooms++}`) {
    const seats = sides.flatMap((side, at) => side.map((member) => [member, { playerId: ids[member], side: `${at}` }]));
    const result = { winner: winners.length > 0 ? "someone" : null, winners: winners.map(String) };
    const state: any = { game: "duel", rated: true, options: {}, seats: Object.fromEntries(seats), result };
    await history.record(roomId, state, rooms);
  }
  const win = (winner: number, loser: number) => record([[winner], [loser]], [winner]);
  const profile = async (member: number) => (await history.profile(ids[member]!, true))!;
  const rating = async (member: number) => (await profile(member)).ratings.duel!;
  const roundRobins = async (members: number, rounds: number) => {
    for (let round = 0; round < rounds; round++) {
      for (let one = 0; one < members; one++) for (let other = 0; other < one; other++) await win(one, other);
    }
  };
  return { dataDir, store, players, ratings, ids, close, record, win, profile, rating, roundRobins };
}

describe("a rating", () => {
  cleansUp();

  it("stays provisional on ten new guests who move once and resign, and gains nothing if they never move", async () => {
    const { url } = await serve();
    const farmer = await player(url);
    expect((await beat(url, farmer, await player(url), 0)).ratingChange).to.equal(null);
    expect(await leaderboard(url)).to.eql([]);

    for (let guests = 0; guests < 10; guests++) await beat(url, farmer, await player(url));
    expect(await leaderboard(url, "established=true")).to.eql([]);
    const all = await leaderboard(url);
    expect(all.map(({ provisional }) => provisional)).to.eql(Array(11).fill(true));
    expect(await leaderboard(url, "provisional=true")).to.eql(all);
    expect((await profileOf(url, farmer)).ratings.duel.needs).to.eql({ matches: 10, opponents: 5 });
    expect((await getJson(`${url}/api/leaderboard?established=maybe`)).body.error.message).to.contain("established");
  });

  it("settles nearly all of a club of 50 in 20 matches each, in about the order of their skills", async () => {
    const { ids, ratings, win, profile } = await openClub(50);
    const random = new QuickRandom(1);
    // Elo's model, with skills evenly spread over 800 points: member 49 is the best.
    const chance = (one: number, other: number) => 1 / (1 + 10 ** (((other - one) * 800) / 49 / 400));
    for (let round = 0; round < 20; round++) {
      const order = random.shuffled(ids.map((_, member) => member));
      const pairs = Array.from({ length: 25 }, (_, at) => [order[2 * at]!, order[2 * at + 1]!] as const);
      await Promise.all(pairs.map(([a, b]) => (random.fraction() < chance(a, b) ? win(a, b) : win(b, a))));
    }
    const settled = (await ratings.leaderboards.page("duel", "settled", 0, 100)).players;
    const { players: all } = await ratings.leaderboards.page("duel", "all", 0, 100);
    const misses = all.map(({ playerId }, rank) => (49 - ids.indexOf(playerId) - rank) ** 2);
    const spearman = 1 - (6 * sum(misses)) / (50 * (50 ** 2 - 1));
    console.log(`      ${settled.length} of 50 are settled, with a rank correlation of ${spearman.toFixed(3)}`);
    expect(settled.length).to.be.at.least(48);
    expect(spearman).to.be.above(0.85);

    for (const member of ids.keys()) {
      const { matches, ratings } = await profile(member);
      const { rating, history } = ratings.duel!;
      expect(1500 + sum(matches.map(({ ratingChange }) => ratingChange!))).to.equal(rating);
      expect([history.length, history[0]!.rating - history[0]!.change, history[19]!.rating]).to.eql([20, 1500, rating]);
    }
  });

  it("does not settle on one friend, however often they play and whomever the friend has met", async () => {
    const { win, rating } = await openClub(5);
    for (const other of [2, 3, 4]) await win(1, other);
    for (let matches = 0; matches < 12; matches++) await win(0, 1);
    expect(await rating(0)).to.deep.include({ provisional: true, needs: { matches: 0, opponents: 4 } });
  });

  it("once settled, is not moved by a newcomer, whose own rating is", async () => {
    const { roundRobins, win, rating } = await openClub(8);
    await roundRobins(6, 3);
    const before = await rating(5);
    await win(5, 6);
    await win(7, 5);
    expect(await rating(5)).to.include({ provisional: false, rating: before.rating, games: before.games + 2 });
    expect([(await rating(6)).rating < 1500, (await rating(7)).rating > 1500]).to.eql([true, true]);
  });

  it("adds up, and counts each match once, when matches end together and are recorded twice", async () => {
    const { record, profile, ratings, ids } = await openClub(7);
    const matches = [1, 2, 3, 4, 5, 6].flatMap((other) => [other, other]);
    await Promise.all(matches.map((other) => record([[0], [other]], [other % 3 ? 0 : other], `with${other}`)));
    const { matches: shown, ratings: own } = await profile(0);
    expect(own.duel).to.include({ games: 6, rating: 1500 + sum(shown.map(({ ratingChange }) => ratingChange!)) });
    const ledger = await ratings.ledgers.of(ids[0]!);
    expect(ledger.flatMap(({ opponents }) => opponents)).to.have.members(ids.slice(1));
  });

  for (const [name, sides, winners, signs] of [
    [
      "two against two",
      [
        [0, 1],
        [2, 3],
      ],
      [0, 1],
      [1, 1, -1, -1],
    ],
    ["one against three", [[0], [1, 2, 3]], [1, 2, 3], [-1, 1, 1, 1]],
    ["four on one side, each for themselves", [[0, 1, 2, 3]], [2], [-1, -1, 1, -1]],
    [
      "sides that did not win as one",
      [
        [0, 1],
        [2, 3],
      ],
      [0],
      [1, -1, -1, -1],
    ],
    ["a draw of four", [[0, 1, 2, 3]], [], [0, 0, 0, 0]],
  ] as [string, number[][], number[], number[]][]) {
    it(`follows the result of ${name}`, async () => {
      const { record, rating } = await openClub(4);
      await record(sides, winners);
      const changes = await Promise.all([0, 1, 2, 3].map(async (member) => (await rating(member)).rating - 1500));
      expect(changes.map(Math.sign)).to.eql(signs);
      if (name.includes("against")) expect(changes.map(Math.abs)).to.eql([105, 105, 105, 105]);
    });
  }

  it("that was stored with no evidence stays as it is, and is settled if its history bears that out", async () => {
    const { dataDir, store, players, ids, close, roundRobins, win, rating } = await openClub(17);
    await roundRobins(6, 2);
    for (let guest = 7; guest < 17; guest++) await win(6, guest);
    const [best, farmer] = [await rating(5), await rating(6)];
    for (const playerId of ids) {
      await players.change(playerId, (known) => ({
        ...known,
        skills: { duel: { ...known.skills.duel!, evidence: undefined } },
      }));
      await store.records.swap(`ledger:${playerId}`, await store.records.get(`ledger:${playerId}`), null, null);
      for (const board of ["settled", "provisional"]) await store.rankings.set(`duel:${board}`, playerId, null);
    }
    await store.records.swap("format", await store.records.get("format"), "1", null);
    await close();

    const { url } = await serve({ dataDir });
    const settled = await leaderboard(url, "established=true");
    expect(settled.map(({ playerId }) => playerId)).to.eql(ids.slice(0, 6).reverse());
    expect((await profileOf(url, settled[0])).ratings.duel).to.deep.include({
      rating: best.rating,
      history: best.history,
    });
    expect((await leaderboard(url, "provisional=true"))[0]).to.include({ playerId: ids[6], rating: farmer.rating });
  });
});
