import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { ADMIN_TOKEN } from "../server/moderation/steps.js";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { DUSKHALL, ROOT, eventually, serve, spawnServer } from "../support/server.js";
import { duskhall } from "./play/terminal.js";

const admin = (url: string, ...words: string[]) =>
  duskhall(["admin", "--server", url, ...words], { ADMIN_TOKEN }).ended;

describe("the command line and a paused match", () => {
  cleansUp();

  it("has a bot and a piped player wait while the game is away, and play on when it is back", async () => {
    const settings = { dataDir: tempFolder(), adminToken: ADMIN_TOKEN };
    const first = await serve(settings);
    const { url, port } = first;
    const host = await player(url);
    const { roomId } = await host.must("createRoom", { game: "duel", options: { rules: "classic", turnSeconds: 600 } });
    const bot = duskhall(["bot", "easy", `${url}/room/${roomId}`, "--as", "enemy"]);
    const person = duskhall(["play", `${url}/room/${roomId}`, "--as", "hero"]);
    await person.shows("Your turn.");

    await first.close();
    const without = await serve({ ...settings, port, games: ["mansion"] });
    await person.shows("It goes on once the game is back. The clock stands at");
    person.type("pass\nresign\n");
    const [listed, others, refused] = await Promise.all([
      admin(url, "rooms", "--paused"),
      admin(url, "rooms", "--paused", "fault"),
      admin(url, "resume-match", roomId),
    ]);
    expect(listed.output)
      .to.include(`roomId: ${roomId}`)
      .and.match(/reason: unserved\s+since: \d{4}-/);
    expect(others.output).to.equal("rooms: none\n");
    expect([refused.code, refused.output]).to.satisfy(([code, text]: any) => code === 1 && /No server has/.test(text));

    await without.close();
    await serve({ ...settings, port });
    const [played, { code, output }] = await Promise.all([person.ended, bot.ended]);
    expect(played.output).to.match(/Waiting for easy[^]*by resignation/);
    expect(code, output).to.equal(0);
    expect(output).to.include("Result: The enemies win by resignation. You won!");
  });

  it("ends one for a moderator, which a bot does not call a draw, and counts one as an error under load", async () => {
    const game = join(tempFolder(), "fuse.js");
    const source = readFileSync(join(ROOT, "test/fixtures/games/fuse.js"), "utf8");
    writeFileSync(game, source.replace("  board:", 'legalActions: () => [{ event: "blow", payload: {} }], board:'));
    const { url } = await serve({ games: [game], adminToken: ADMIN_TOKEN });
    const host = await player(url);
    const { roomId } = await host.must("createRoom", { game: "fuse", options: { fault: "timer" } });
    await host.must("joinRoom", { roomId, as: "player" });
    await host.must("ready", { roomId });
    const bot = duskhall(["bot", "random", `${url}/room/${roomId}`]);
    await host.sees(roomId, ({ paused }) => paused);
    expect(await admin(url, "end-match", roomId)).to.eql({ code: 0, output: "Done.\n" });
    expect(await bot.ended).to.satisfy(
      ({ code, output }: any) => !code && output.includes("Result: The match was stopped by a fault in the game."),
    );

    const flags = ["--game", game, "--option", "fault=timer", "--players", "3", "--duration", "3", "--ramp", "0"];
    const { output } = await duskhall(["load", url, ...flags, "--pace", "50"]).ended;
    expect(output).to.include("PAUSED").and.include("the game has a fault");
  });

  it("restarts under --watch though the old process does not stop when it is asked", async () => {
    const game = join(tempFolder(), "game.ts");
    const source = `export { default } from ${JSON.stringify(join(ROOT, "examples/starter/game.ts"))};`;
    const hangs = `import { isMainThread } from "node:worker_threads";
      if (isMainThread) process.prependListener("SIGTERM", () => { for (const end = Date.now() + 60_000; Date.now() < end; ); });`;
    writeFileSync(game, `${source}\n${hangs}`);
    const { lines, kill } = await spawnServer({}, [process.execPath, ...DUSKHALL, "serve", "--game", game, "--watch"]);
    writeFileSync(game, source);
    await eventually(() => lines.filter((line) => line.includes("is open at")).length > 1);
    await kill("SIGTERM");
  });
});
