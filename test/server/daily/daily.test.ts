import { fileURLToPath } from "node:url";
import { expect } from "chai";
import { Tables } from "#server/features/daily/tables.js";
import { NO_TRIES, tryOn, withResult, withTry } from "#server/features/daily/tries.js";
import { embedded, moved } from "../../backup/steps.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { type TestPlayer, player } from "../../support/player.js";
import { eventually, getJson, serve } from "../../support/server.js";
import { DAY_MS, bearer, begin, dailyOf, useCalendar } from "./steps.js";

const games = ["mansion", fileURLToPath(new URL("../../fixtures/games/daily-dice.js", import.meta.url))];
const ADMIN = { token: "a-long-enough-admin-token-for-tests" };
const dice = (url: string, one?: TestPlayer, query = "") => dailyOf(url, one, query, "dice");
const scores = ({ table }: any) => table.map(({ name, score }: any) => `${name} ${score}`);
const players = (url: string, ...names: string[]) => Promise.all(names.map((name) => player(url, { name })));

async function claim(one: TestPlayer, points: number) {
  const roomId = await begin(one, "dice");
  await one.must("claim", { roomId, points });
  return roomId;
}

describe("a daily", () => {
  cleansUp();
  let skip: (days: number) => void;
  beforeEach(() => (skip = useCalendar()));

  it("is one match for everyone and one try each, whatever the tab, and after a restart", async () => {
    const options = { dataDir: tempFolder() };
    const first = await serve({ ...options, games });
    const [ada, ben] = [await player(first.url), await player(first.url)];
    const tabs = [ada, await player(first.url, { token: ada.token })];
    const answers = await Promise.all([...tabs, ...tabs].map((tab) => tab.must("startDaily", { game: "dice" })));
    const [adas, bens] = await Promise.all([begin(ada, "dice"), begin(ben, "dice")]);
    expect(answers.map(({ roomId }) => roomId)).to.eql([adas, adas, adas, adas]);
    expect(bens).to.not.equal(adas);
    const { board } = ada.state(adas);
    expect(ben.state(bens).board).to.eql(board);

    await ada.must("claim", { roomId: adas, points: 7 });
    expect(await begin(tabs[1]!, "dice")).to.equal(adas);
    await first.close();
    const { url } = await serve({ ...options, games });
    expect(await begin(await player(url, { token: ada.token }), "dice")).to.equal(adas);
    const cy = await player(url);
    const cys = await begin(cy, "dice");
    expect(cy.state(cys).board).to.eql(board);

    const stranger = await player((await serve({ games })).url);
    const strangers = await begin(stranger, "dice");
    expect(stranger.state(strangers).board.roll).to.not.equal(board.roll);
  });

  it("ranks the day's wins, and drops the erased and the banned", async () => {
    const { url } = await serve({ games, adminToken: ADMIN.token });
    const [ada, ben, cy, dot] = (await players(url, "Ada", "Ben", "Cy", "Dot")) as TestPlayer[];
    await Promise.all([claim(ada!, 7), claim(ben!, 999_999), claim(cy!, 0), claim(dot!, 8)]);
    await eventually(async () => (await dice(url)).table.length === 3);
    const page = await dice(url, ada);
    expect(scores(page)).to.eql(["Ben 999999", "Dot 8", "Ada 7"]);
    expect(page.mine.try).to.include({ phase: "finished", share: `Daily dice ${page.day}: 7 points\n🎲` });
    expect((await dice(url, cy)).mine).to.nested.include({ streak: 0, "try.score": null });
    expect((await getJson(`${url}/api/me/data`, bearer(ada!))).body.daily.dice.bestStreak).to.equal(1);

    const headers = { ...bearer(ADMIN), "content-type": "application/json" };
    await fetch(`${url}/api/admin/players/${ben!.playerId}`, { method: "DELETE", headers });
    // Were Ben's place still stored, it would use up this page.
    expect(scores(await dice(url, undefined, "?limit=1"))).to.eql(["Dot 8"]);
    await fetch(`${url}/api/admin/players/${dot!.playerId}/ban`, { method: "POST", headers, body: '{"reason":"x"}' });
    expect(scores(await dice(url))).to.eql(["Ada 7"]);
  });

  it("names the rooms in its table only once the day is over", async () => {
    const { url } = await serve({ games });
    const ada = await player(url, { name: "Ada" });
    const roomId = await claim(ada, 7);
    const row = { playerId: ada.playerId, name: "Ada", score: 7 };
    const { day, table } = await dice(url, ada);
    expect([table, (await dice(url)).table]).to.eql([[row], [row]]);
    skip(1);
    expect((await dice(url, undefined, `?day=${day}`)).table).to.eql([{ ...row, roomId }]);
  });

  it("hides a mansion from others until the day is over, and its map even from whoever resigns", async () => {
    const { url } = await serve({ finishedRoomSeconds: 0.1 });
    const [ada, ben] = (await players(url, "Ada", "Ben")) as [TestPlayer, TestPlayer];
    const roomId = await begin(ada);
    const status = async (headers = {}) => {
      const paths = [`rooms/${roomId}`, `rooms/${roomId}/replay`, `rooms/${roomId}/replay?cursor=1`];
      return Promise.all(paths.map(async (path) => (await getJson(`${url}/api/${path}`, headers)).status));
    };
    const isHidden = async () => {
      expect(await ben.code("joinRoom", { roomId, as: "spectator" })).to.equal("FORBIDDEN");
      expect(await ben.code("joinRoom", { roomId, as: "explorer" })).to.equal("WRONG_PHASE");
      expect([...(await status()), ...(await status(bearer(ben)))]).to.eql(Array(6).fill(403));
      expect(await status(bearer(ada))).to.eql([200, 200, 200]);
      for (const path of ["rooms", `players/${ada.playerId}`, "daily/mansion"]) {
        expect(JSON.stringify(await getJson(`${url}/api/${path}`, bearer(ben)))).to.not.include(roomId);
      }
    };
    await isHidden();
    expect(await ada.code("addBot", { roomId, as: "explorer", level: "hard" })).to.equal("WRONG_PHASE");
    expect(await ada.code("setOptions", { roomId, options: { courage: 999 } })).to.equal("WRONG_PHASE");
    expect(await ada.code("abortMatch", { roomId })).to.equal("NOT_ABORTABLE");

    await ada.must("resign", { roomId });
    const { board } = await ada.sees(roomId, ({ result }) => result);
    expect(board.rooms.flat().filter(Boolean)).to.have.length(1);
    expect(ada.all("diff").at(-1).events.at(-1).message).to.equal("The mansion wins.");
    await eventually(async () => (await ada.send("chat", { roomId, text: "Hello" })).error?.code === "WRONG_PHASE");
    await isHidden();

    skip(1);
    expect(await status()).to.eql([200, 200, 200]);
    await (await player(url)).must("joinRoom", { roomId, as: "spectator" });
  });

  it("gives a rematch another match, which scores nothing", async () => {
    const { url } = await serve({ games });
    const ada = await player(url);
    const first = await claim(ada, 0);
    const { roomId } = await ada.must("rematch", { roomId: first });
    const { state } = await ada.must("joinRoom", { roomId, as: "player" });
    expect(state).to.not.have.property("daily");
    expect(state.board.roll).to.not.equal(ada.state(first).board.roll);
    await ada.must("claim", { roomId, points: 5 });
    expect(await dice(url, ada)).to.deep.nested.include({ table: [], "mine.try.score": null });
  });

  it("counts a streak, which a loss or a day away ends, and a late finish for the day on which it began", async () => {
    const { url } = await serve({ games, matchIdleSeconds: 864_000 });
    let ada = await player(url, { name: "Ada" });
    const sleep = async (days: number) => {
      skip(days);
      ada = await player(url, { token: ada.token });
    };
    const streak = async () => (await dice(url, ada)).mine.streak;
    const rooms = [await claim(ada, 1)];
    const { roll } = ada.state(rooms[0]!).board;
    const { day } = await dice(url);
    await sleep(1);
    expect(await streak()).to.equal(1);
    rooms.push(await claim(ada, 2));
    expect(ada.state(rooms[1]!).board.roll).to.not.equal(roll);
    expect((await dice(url, ada)).mine.try.share).to.include("2 days in a row");
    expect((await dice(url, ada, `?day=${day}`)).table).to.eql([
      { playerId: ada.playerId, name: "Ada", score: 1, roomId: rooms[0] },
    ]);
    await sleep(2);
    expect(await streak()).to.equal(0);
    await claim(ada, 3);
    await sleep(1);
    await claim(ada, 0);
    expect(await streak()).to.equal(0);

    await sleep(1);
    const late = { roomId: await begin(ada, "dice"), day: (await dice(url)).day };
    await sleep(1);
    await ada.must("claim", { roomId: late.roomId, points: 9 });
    expect(await dice(url, ada, `?day=${late.day}`)).to.deep.nested.include({
      "table[0].score": 9,
      "mine.try.score": 9,
    });
    expect(await dice(url, ada)).to.deep.include({ table: [], mine: { try: null, streak: 1, bestStreak: 2 } });
    await sleep(1);
    await claim(ada, 1);
    expect((await dice(url, ada, `?day=${day}`)).error.code).to.equal("NOT_FOUND");
    expect((await getJson(`${url}/api/me/data`, bearer(ada))).body.daily.dice.latest).to.have.length(5);
  });

  it("counts a try that a crash left unnoted until after the next day's had begun", () => {
    const tries = withResult(withTry(withTry(NO_TRIES, 11, "later"), 10, "earlier"), "earlier", 7, "");
    expect(tries.latest.map(({ roomId }) => roomId)).to.eql(["earlier", "later"]);
    expect(tryOn(tries, 10)!.result).to.include({ score: 7 });
    expect(withTry(tries, 4, "too old")).to.equal(tries);
  });

  it("comes through a backup, with its key, its tries and its table", async () => {
    const from = embedded();
    const server = await serve({ dataDir: from.DATA_DIR, games });
    const ada = await player(server.url, { name: "Ada" });
    const roomId = await claim(ada, 7);
    const page = await dice(server.url, ada);
    await server.close();
    const to = embedded();
    await moved(from, to);

    const { url } = await serve({ dataDir: to.DATA_DIR, games });
    expect(await dice(url, ada)).to.eql(page);
    expect(scores(page)).to.eql(["Ada 7"]);
    const ben = await player(url);
    const bens = await begin(ben, "dice");
    expect(ben.state(bens).board.roll).to.equal(ada.state(roomId).board.roll);
  });

  it("names the cause of a bad request", async () => {
    const { url } = await serve();
    const { error } = await (await player(url)).send("startDaily", { game: "duel" });
    expect(error).to.eql({ code: "INVALID", message: "game: only these games have a daily: mansion" });
    expect((await dailyOf(url, undefined, "?day=2031-02-30")).error.message).to.include("day: must be a date");
    expect((await dailyOf(url, undefined, "?day=2999-01-01")).error.code).to.equal("NOT_FOUND");
  });

  it("puts the earlier of equal scores first, and keeps about a week of places", async () => {
    const places = new Map<string, number>();
    const tables = new Tables({
      set: async (_name: string, member: string, score: number | null) =>
        void (score === null ? places.delete(member) : places.set(member, score)),
      range: async (_name: string, { min = 0, max, limit, descending }: any) =>
        [...places]
          .filter(([, score]) => score >= min && score <= max)
          .sort(([, one], [, other]) => (descending ? other - one : one - other))
          .slice(0, limit)
          .map(([member, score]) => ({ member, score })),
    } as any);
    for (let day = 30_000; day < 30_040; day++) {
      for (const second of [2, 1, 3]) await tables.enter("dice", `${day}:${second}`, 5, day * DAY_MS + second * 1000);
    }
    expect(await tables.best("dice", 30_039, 9)).to.eql(["30039:1", "30039:2", "30039:3"]);
    expect(places.size).to.equal(8 * 3);
  });
});
