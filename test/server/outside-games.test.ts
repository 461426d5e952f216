import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import jsonPatch from "fast-json-patch";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { type TestPlayer, player, startMatch } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { DUSKHALL, ROOT, eventually, getJson, onEachStore, serve, spawnServer } from "../support/server.js";

const [GUESS, FUSE] = ["guess.ts", "fuse.js"].map((name) => join(ROOT, "test/fixtures/games", name)) as [
  string,
  string,
];
const TWO = ["player", "player"];

const serving = (...games: string[]) => [
  process.execPath,
  ...DUSKHALL,
  "serve",
  ...games.flatMap((game) => ["--game", game]),
];
const eventsOf = (diffs: any[], type: string) =>
  diffs.flatMap(({ events }) => events).filter((event) => event.type === type);
const viewOf = (one: TestPlayer) =>
  one.all("diff").reduce((view, { viewPatch = [] }) => jsonPatch.applyPatch(view, viewPatch).newDocument, null);

/** The guessing game with more members, in a folder where the package is not installed. */
function guessWith(members: string, folder = tempFolder()) {
  const file = join(folder, "game.ts");
  writeFileSync(file, readFileSync(GUESS, "utf8").replace(/\}\);\n$/, `${members} });`));
  return file;
}

describe("an outside game on a server", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("keeps its views and private events to their seats, through a kill", async () => {
      const { env } = newStore();
      const first = await spawnServer(env, serving(GUESS));
      const { roomId, players } = await startMatch(first.url, "guess", TWO, { top: 1_000_000, seed: 1 });
      const [ada, bram] = players as [TestPlayer, TestPlayer];
      const watcher = await player(first.url);
      expect(await watcher.must("joinRoom", { roomId, as: "spectator" })).not.to.have.property("view");
      expect((await ada.send("guess", { roomId, number: 2e6 })).error).to.eql({
        code: "TOO_HIGH",
        message: "No number is that high.",
      });
      const answer = await ada.must("guess", { roomId, number: 0, commandId: "first" });
      for (const one of [bram, watcher]) await one.sees(roomId, ({ board }) => board.guesses === 1);
      expect([ada, bram, watcher].map((one) => eventsOf(one.all("diff"), "hint"))).to.eql([
        [{ type: "hint", message: "Higher." }],
        [],
        [],
      ]);
      const { mine } = viewOf(ada);
      await first.kill();

      const { url } = await spawnServer(env, serving(GUESS));
      const [adaAgain, bramAgain] = await Promise.all(players.map(({ token }) => player(url, { token })));
      expect(await adaAgain!.send("guess", { roomId, number: 0, commandId: "first" })).to.eql(answer);
      expect((await adaAgain!.must("joinRoom", { roomId, as: "spectator" })).view).to.eql({ mine });
      await bramAgain!.must("guess", { roomId, number: mine });
      const { body } = await getJson(`${url}/api/rooms/${roomId}`);
      expect(body.state.result).to.eql({ winner: "player", reason: "guessed", winners: ["player2"] });
      const replay = (await getJson(`${url}/api/rooms/${roomId}/replay`)).body;
      expect(JSON.stringify([body, replay, watcher.frames])).not.to.match(/"mine"|Higher/);
      const outcomes = async ({ playerId }: TestPlayer) =>
        (await eventually(async () => (await getJson(`${url}/api/players/${playerId}`)).body.matches[0])).outcome;
      expect([await outcomes(ada), await outcomes(bram)]).to.eql(["loss", "win"]);
    });

    it("fires each timer once, across a kill", async () => {
      const { env } = newStore();
      const first = await spawnServer(env, serving(FUSE));
      const { roomId, players } = await startMatch(first.url, "fuse", TWO, { length: 40, every: 30 });
      await players[0]!.sees(roomId, ({ board }) => board.ticks > 2);
      await first.kill();
      const { url } = await spawnServer(env, serving(FUSE));
      await eventually(async () => (await getJson(`${url}/api/rooms/${roomId}`)).body.state.result);
      const { diffs } = (await getJson(`${url}/api/rooms/${roomId}/replay`)).body;
      expect(eventsOf(diffs, "tick").map(({ message }) => message)).to.eql(
        Array.from({ length: 40 }, (_, at) => `Tick ${at + 1}.`),
      );
    });

    it("calls onResult again after a failure, and in another process after a death", async () => {
      const { options } = newStore();
      const calls: any[] = [];
      const failing = (match: unknown) => Promise.reject(new Error(`Call ${calls.push(match)} failed.`));
      const first = await serve({ ...options, games: [FUSE], onResult: failing });
      const { roomId } = await startMatch(first.url, "fuse", TWO, { length: 1 });
      await eventually(() => calls.length >= 2);
      await first.close();
      const match: any = await new Promise((onResult) => serve({ ...options, games: [FUSE], onResult }));
      expect(match).to.eql(calls[0]);
      expect([match.roomId, match.state.result.winners]).to.eql([roomId, ["player2"]]);
    });
  });

  describe("over two processes", () => {
    needs("redis");

    it("gives a seat its view and its events from a move made elsewhere", async () => {
      const options = { redisUrl: (await startRedis()).url, games: [GUESS] };
      const urls = [(await serve(options)).url, (await serve(options)).url];
      const { roomId, players } = await startMatch(urls, "guess", TWO, { top: 1_000_000, seed: 1 });
      const [ada, bram] = players as [TestPlayer, TestPlayer];
      await (await player(urls[1]!, { token: ada.token })).must("guess", { roomId, number: 0 });
      for (const one of players) await one.sees(roomId, ({ board }) => board.guesses === 1);
      expect(players.map((one) => eventsOf(one.all("diff"), "hint").length)).to.eql([1, 0]);
      await bram.must("guess", { roomId, number: viewOf(ada).mine });
      expect(bram.state(roomId).result.winners).to.eql(["player2"]);
    });
  });

  describe("in Redis", () => {
    needs("redis");
  });

  it("serves only the games named, and describes them", async () => {
    const { url } = await serve({ games: [GUESS, "duel"] });
    const { games } = (await getJson(`${url}/api/games`)).body;
    expect(games.map(({ id, title, builtIn }: any) => [id, title, builtIn])).to.eql([
      ["guess", "Guess my number", false],
      ["duel", "Duel", true],
    ]);
    expect(games[0].options.properties.top).to.include({ type: "integer", default: 10, minimum: 2 });
    expect(games[0].actions.guess.required).to.eql(["number"]);
    const one = await player(url);
    expect(await one.code("createRoom", { game: "mansion" })).to.equal("INVALID");
    const { roomId } = await one.must("createRoom", { game: "guess" });
    expect((await one.must("joinRoom", { roomId, as: "player" })).view).to.equal(null);
    expect(await one.code("addBot", { roomId, as: "player", level: "easy" })).to.equal("INVALID");
    expect(await one.code("quickMatch", { game: "guess" })).to.equal("INVALID");
  });

  it("has its bots think off the main thread", async () => {
    const file = guessWith(
      `bots: { normal: ({ view }) => ({ event: "guess", payload: { number: isMainThread ? 99 : view.mine } }) }`,
    );
    writeFileSync(file, `import { isMainThread } from "node:worker_threads";\n${readFileSync(file, "utf8")}`);
    const one = await player((await spawnServer({}, serving(file))).url);
    const { roomId } = await one.must("createRoom", { game: "guess", options: { top: 50, seed: 1 } });
    await one.must("addBot", { roomId, as: "player", level: "easy" });
    await one.must("joinRoom", { roomId, as: "player" });
    await one.must("ready", { roomId });
    await one.sees(roomId, ({ board }) => board?.guesses === 1);
  });

  it("brings a match up to a new version as soon as someone looks", async () => {
    const dataDir = tempFolder();
    const first = await serve({ dataDir, games: [GUESS] });
    const { roomId, players } = await startMatch(first.url, "guess", TWO);
    await first.close();
    const { url } = await serve({
      dataDir,
      games: [guessWith("version: 2, migrate: (state) => ({ ...state, guesses: 7 })")],
    });
    const one = await player(url, { token: players[0]!.token });
    await one.must("joinRoom", { roomId, as: "player" });
    expect((await one.sees(roomId, ({ board }) => board.guesses === 7)).turn.seatIds).to.eql(["player2"]);
  });

  it("pays for its own faults, with a line that names it", async () => {
    const { url, lines } = await spawnServer({}, serving(FUSE));
    const thrown = await startMatch(url, "fuse", TWO, { fault: "action", every: 600_000 });
    const { error } = await thrown.players[0]!.send("blow", { roomId: thrown.roomId });
    expect(error).to.eql({ code: "INTERNAL", message: "The game failed to do that. The server's log says why." });
    const broken = await startMatch(url, "fuse", TWO, { fault: "timer" });
    expect((await broken.players[0]!.sees(broken.roomId, (state) => state.paused)).paused.reason).to.equal("fault");
    await eventually(() => lines.join().includes("state.ticks is a Date"));
    expect(lines.filter((line) => line.includes('The game \\"fuse\\" failed'))).to.have.length(2);
    expect((await getJson(`${url}/api/rooms/${thrown.roomId}`)).body.state).to.deep.include({
      phase: "playing",
      board: { ticks: 0, blows: 0 },
    });
  });

  it("leaves a match that it halted out of its players' histories", async () => {
    const counted: string[] = [];
    const { url } = await serve({
      games: [FUSE],
      pausedDays: 0.000001,
      onResult: ({ roomId }: any) => counted.push(roomId),
    });
    const { roomId, players } = await startMatch(url, "fuse", TWO, { fault: "timer" });
    await eventually(() => counted.includes(roomId));
    for (const { playerId } of players) {
      expect((await getJson(`${url}/api/players/${playerId}`)).body).to.deep.include({ matches: [], ratings: {} });
    }
  });

  it("serves its screen's folder, and nothing beside it", async () => {
    const folder = tempFolder();
    mkdirSync(join(folder, "ui"));
    for (const name of ["ui/main.js", "ui/.env"]) writeFileSync(join(folder, name), "export default () => {};");
    const { url } = await serve({ games: [guessWith('screen: new URL("./ui/main.js", import.meta.url)', folder)] });
    const [{ screen }] = (await getJson(`${url}/api/games`)).body.games;
    expect((await fetch(url + screen)).headers.get("content-type")).to.match(/javascript/);
    for (const path of ["..%2Fgame.ts", ".env"])
      expect((await fetch(`${url}/games/guess/screen/${path}`)).ok).to.equal(false);
  });

  it("is refused at the start, in one line that names the mistake", async () => {
    const beside = tempFolder();
    writeFileSync(join(beside, "screen.js"), "");
    const cases: [string[], string][] = [
      [["dule"], 'There is no game "dule"'],
      [[guessWith("turn: undefined")], "turn: is missing"],
      [[guessWith('id: "duel"')], "id: it is taken by a built-in game"],
      [[GUESS, guessWith("")], 'the id "guess" is taken by'],
      [
        ["skirmish", guessWith("actions: { saveArmy: { run() {} } }")],
        "actions.saveArmy: is the name of a built-in event",
      ],
      [[guessWith('screen: "./screen.js"', beside)], "screen: it must be in a folder of its own"],
      [[guessWith("oops(")], "game.ts"],
    ];
    for (const [games, words] of cases) {
      const error = await serve({ games }).catch((thrown) => thrown);
      expect(error.name, words).to.equal("StartupError");
      expect(error.message).to.contain(words).and.not.contain("\n");
    }
  });

  it("lets in the host's own users, and nobody else", async () => {
    const users: Record<string, any> = { secret: { id: "auth|7", name: "Ada\u0007" } };
    const { url } = await serve({ authenticate: async ({ token }) => users[token as string] ?? null });
    const ada = await player(url, { token: "secret" });
    expect(ada).to.include({ playerId: "auth|7", name: "Ada", token: "secret" });
    for (const auth of [{}, { token: "wrong" }, { name: "Guest" }]) {
      expect((await player(url, auth).catch((error) => error)).data.code).to.equal("BAD_LOGIN");
    }
    users.secret.name = "Ada L.";
    await player(url, { token: "secret" });
    expect((await getJson(`${url}/api/players/${encodeURIComponent("auth|7")}`)).body.name).to.equal("Ada L.");
    delete users.secret;
    expect((await player(url, { token: "secret" }).catch((error) => error)).data.code).to.equal("BAD_LOGIN");
  });
});
