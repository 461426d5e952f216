import { expect } from "chai";
import { duskhall } from "../cli/arena/run.js";
import { cleansUp } from "../support/clean-up.js";
import { fixtureGame } from "../support/outside-site.js";
import { player, startMatch } from "../support/player.js";
import { ROOT, getJson, serve } from "../support/server.js";

const [FOUR, GUESSED] = [fixtureGame("four-in-a-row.ts"), fixtureGame("guessed-bids.js")];
const BIDS = `${ROOT}/examples/starter/game.ts`;

async function hall(games: string[], options = {}) {
  const url = `http://127.0.0.1:${(await serve({ games, ...options })).port}`;
  const hint = async (roomId: string, version: unknown, token?: string) =>
    (
      await getJson(
        `${url}/api/rooms/${roomId}/hint?version=${version}`,
        token ? { authorization: `Bearer ${token}` } : {},
      )
    ).body;
  return { url, hint };
}

describe("an outside game's bots on a server", () => {
  cleansUp();

  it("are called random where they cannot search, whatever level was asked for", async () => {
    const { url } = await hall([FOUR, BIDS]);
    const { games } = (await getJson(`${url}/api/games`)).body;
    expect(games.map(({ bots, hasHints }: any) => [bots, hasHints])).to.eql([
      [["easy", "normal", "hard"], true],
      [["random"], false],
    ]);
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "bids" });
    await ada.must("joinRoom", { roomId, as: "spectator" });
    for (const level of ["hard", "random"]) await ada.must("addBot", { roomId, as: "player", level });
    const { seats } = await ada.sees(roomId, ({ result }) => result);
    expect(Object.values<any>(seats).map(({ name, level }) => `${name}: ${level}`)).to.eql([
      "Random bot: random",
      "Random bot 2: random",
    ]);
    const { bots } = JSON.parse((await duskhall("arena", BIDS, "--bot", "hard", "-n", "1", "--json")).stdout);
    expect(bots.map(({ name }: any) => name)).to.have.members(["random", "random (2)"]);
  });

  it("search in a thread, and stop three in a column", async () => {
    const ada = await player((await hall([FOUR])).url);
    const { roomId } = await ada.must("createRoom", { game: "four", options: { seed: 1 } });
    await ada.must("joinRoom", { roomId, as: "red" });
    await ada.must("addBot", { roomId, as: "yellow", level: "hard" });
    await ada.must("ready", { roomId });
    for (let moves = 2; moves <= 6; moves += 2) {
      await ada.must("drop", { roomId, column: 6 });
      await ada.sees(roomId, ({ board }) => board.moves === moves);
    }
    expect(ada.state(roomId).board.columns[6]).to.include("y");
  });

  it("give anyone hints once the match is over, at a limited rate", async () => {
    const { url, hint } = await hall([FOUR]);
    const { roomId, players } = await startMatch(url, "four", ["red", "yellow"]);
    let version = 0;
    for (let move = 0; move < 6; move++)
      ({ version } = await players[move % 2]!.must("drop", { roomId, column: 5 + (move % 2) }));
    expect((await hint(roomId, version)).error.code).to.equal("WRONG_PHASE");
    await players[0]!.must("resign", { roomId });
    expect(await hint(roomId, version)).to.eql({
      hints: [{ seatId: "red1", action: { event: "drop", payload: { column: 5 } } }],
    });
    expect(await hint(roomId, version + 1)).to.eql({ hints: [] });
    const codes = [hint(roomId, 999), hint(roomId, "x"), hint("nowhere", 1)];
    expect((await Promise.all(codes)).map(({ error }) => error.code)).to.eql([
      "NOT_FOUND",
      "INVALID",
      "ROOM_NOT_FOUND",
    ]);
    const flood = await Promise.all(Array.from({ length: 60 }, () => hint(roomId, 0)));
    expect(flood.map(({ error }) => error?.code)).to.include("RATE_LIMITED");
  });

  it("give a hint that rests on a hand to its holder alone", async () => {
    const { url, hint } = await hall([GUESSED]);
    const { roomId, players } = await startMatch(url, "bids", ["player", "player"], { cards: 2 });
    const [ada, bram] = players as [any, any];
    const early = await ada.must("bid", { roomId, card: 1 });
    const { version } = await bram.must("bid", { roomId, card: 2 });
    await ada.must("bid", { roomId, card: 2 });
    await bram.must("bid", { roomId, card: 1 });
    expect((await hint(roomId, version, ada.token)).hints).to.eql([
      { seatId: "player1", action: { event: "bid", payload: { card: 2 } } },
    ]);
    expect((await hint(roomId, early.version, ada.token)).hints).to.eql([]);
    for (const token of [undefined, (await player(url)).token])
      expect((await hint(roomId, version, token)).error.code).to.equal("FORBIDDEN");
  });
});
