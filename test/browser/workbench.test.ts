import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { io } from "socket.io-client";
import { buildClient, checkScreen, useBrowser } from "../support/browser.js";
import { onCleanUp, tempFolder } from "../support/clean-up.js";
import { startMatch } from "../support/player.js";
import { DUSKHALL, ROOT, getJson, serve } from "../support/server.js";
import { ADMIN_TOKEN } from "../server/moderation/steps.js";

const run = promisify(execFile);
const STARTER = readFileSync(join(ROOT, "examples/starter/game.ts"), "utf8");
/** The loser's card is taken for the higher once it is a 5. */
const BUGGY = STARTER.replace("(me.bid > other.bid ?", "(me.bid % 5 > other.bid % 5 ?");

/** A project in which `duskhall/...` is this source, and the two built pages side by side as in the package. */
async function project(files: Record<string, string>) {
  const folder = tempFolder();
  const paths = {
    "duskhall/game": [join(ROOT, "shared/src/engine/define/index.ts")],
    "duskhall/testing": [join(ROOT, "shared/src/engine/testing/index.ts")],
  };
  const all = {
    "package.json": '{"type":"module"}',
    "paths.tsconfig": JSON.stringify({ compilerOptions: { paths } }),
    ...files,
  };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return folder;
}

describe("the workbench", () => {
  const open = useBrowser();

  async function dev(cwd: string, ...args: string[]) {
    const built = tempFolder();
    mkdirSync(join(built, "workbench"));
    symlinkSync(await buildClient(), join(built, "client"));
    const vite = [
      join(ROOT, "node_modules/vite/bin/vite.js"),
      "build",
      "--config",
      "client-demo/vite.workbench.config.ts",
    ];
    await run(process.execPath, [...vite, "--outDir", join(built, "workbench")], { cwd: ROOT });
    const env = { ...process.env, CLIENT_DIR: join(built, "client") };
    const child = spawn(process.execPath, [...DUSKHALL, "dev", ...args, "--port", "0"], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onCleanUp(() => child.kill("SIGKILL"));
    return /http:\S+/.exec(String((await once(child.stdout, "data"))[0]))![0];
  }

  const screenOf = (page: Page, id: string) => page.frameLocator(`iframe[title="Screen of ${id}"]`);
  const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
  const atVersion = (page: Page, version: number, last = version) =>
    page.getByRole("heading", { name: `Version ${version} of ${last}` }).waitFor();
  const secretOf = async (page: Page) =>
    JSON.parse((await page.getByRole("region", { name: "Secret state" }).textContent())!).state;
  const scoresOf = async (page: Page) => (await secretOf(page)).players.map(({ score }: any) => score);
  const bid = (page: Page, id: string, card: number) =>
    screenOf(page, id)
      .getByRole("button", { name: new RegExp(`^bid.*${card}$`, "i") })
      .click();
  const runSaved = (cwd: string, name: string) =>
    run(process.execPath, ["--import", import.meta.resolve("tsx"), name], {
      cwd,
      env: { ...process.env, TSX_TSCONFIG_PATH: "paths.tsconfig" },
    }).then(
      () => "passes",
      () => "fails",
    );

  it("finds a planted bug: by stepping back, saving a test, and mending the rules under the open page", async () => {
    const folder = await project({ "game.ts": BUGGY });
    const url = await dev(folder, "game.ts");
    const page = await open(url, { viewport: { width: 1600, height: 900 } });
    await bid(page, "player1", 1);
    await bid(page, "player2", 2);
    await atVersion(page, 2);
    await press(page, "Back");
    await press(page, "0 start");
    await atVersion(page, 0, 2);
    await bid(page, "player1", 5);
    await bid(page, "player2", 2);
    await atVersion(page, 2);
    const [prize] = (await secretOf(page)).prizes;
    expect(await scoresOf(page)).to.eql([0, prize]);
    expect(await page.getByRole("region", { name: "View of player1" }).textContent()).to.equal(
      '{ "hand": [ 1, 2, 3, 4 ] }',
    );
    await screenOf(page, "spectator").getByText("Player 1 bid 5").first().waitFor({ state: "attached" });
    await press(page, "Save as a test");
    await page.getByText("Saved as saved-1.test.ts.").waitFor();
    expect(await runSaved(folder, "saved-1.test.ts")).to.equal("passes");

    writeFileSync(join(folder, "game.ts"), STARTER.replace("board:", "bored:"));
    await page.getByRole("alert").getByText("board: is missing").first().waitFor();
    writeFileSync(join(folder, "game.ts"), STARTER);
    await page
      .getByText(`Version 2, player2 bid {"card":2}: board.scores.player1 was 0, and is now ${prize}.`)
      .waitFor();
    expect([await scoresOf(page), await page.getByRole("alert").count()]).to.eql([[prize, 0], 0]);
    expect(await runSaved(folder, "saved-1.test.ts")).to.equal("fails");
    await bid(page, "player1", 4);
    await atVersion(page, 3);
    if (process.env.SCREENSHOTS === "1") await page.screenshot({ path: join(ROOT, "screenshots/workbench.png") });
    await checkScreen(page, "workbench");

    const foreign = io(`${url}/workbench`, {
      transports: ["websocket"],
      reconnection: false,
      extraHeaders: { origin: "http://other.test" },
    });
    await new Promise((resolve) => foreign.on("connect_error", resolve));
    const [rebound] = await once(get(url, { headers: { host: "other.test" } }), "response");
    expect(rebound.resume().statusCode).to.equal(403);
  });

  it("opens an export, holds and skips its clocks, drops a link, hands a seat to a bot, and shows a screen's error", async () => {
    const folder = await project({});
    cpSync(join(ROOT, "examples/heirlooms"), folder, { recursive: true });
    const server = await serve({
      games: [join(folder, "game.ts")],
      adminToken: ADMIN_TOKEN,
      clientDir: await buildClient(),
    });
    const { roomId, players } = await startMatch(server.url, "heirlooms", ["heir", "heir", "heir"], {
      turnSeconds: 600,
    });
    await players[0]!.must("bid", (await players[0]!.must("legalActions", { roomId })).actions[0].payload);
    const { body } = await getJson(`${server.url}/api/admin/rooms/${roomId}/export`, {
      authorization: `Bearer ${ADMIN_TOKEN}`,
    });
    // As PowerShell saves what a command prints.
    writeFileSync(join(folder, "bug.json"), `\ufeff${JSON.stringify(body, null, 2)}`, "utf16le");
    for (const path of ["workbench/index.html", "seats/heir1/api/games"])
      expect((await fetch(`${server.url}/${path}`)).status).to.equal(404);

    const page = await open(await dev(folder, "game.ts", "--from", "bug.json"), {
      viewport: { width: 1920, height: 1080 },
      expected: /WebSocket|own screen failed/,
    });
    await atVersion(page, 7);
    await press(page, "Run under today's rules");
    await page.getByText("give every step the same outcome").waitFor();
    await page.getByLabel("Who plays heir2").selectOption("normal");
    await atVersion(page, 8);
    await page.getByLabel("Who plays heir2").selectOption("");
    await page.getByLabel("Link of heir3").selectOption("dropped");
    await screenOf(page, "heir3").getByText("Reconnecting…").waitFor();
    await press(page, /^Skip the wait \(\d+\.\d s\)$/);
    await page.getByRole("button", { name: "9 timeOut" }).waitFor();
    await page.getByLabel("Link of heir3").selectOption("slow");
    await screenOf(page, "heir3").getByText("Reconnecting…").waitFor({ state: "hidden" });
    await press(page, "Save as a test");
    await page.getByText("Saved as saved-1.test.ts.").waitFor();
    expect(readFileSync(join(folder, "saved-1.test.ts"), "utf8"))
      .to.include("version: 7")
      .and.include("match.advance(");
    if (process.env.SCREENSHOTS === "1")
      await page.screenshot({ path: join(ROOT, "screenshots/workbench-export.png") });
    writeFileSync(join(folder, "bug.json"), JSON.stringify(body));
    expect(await runSaved(folder, "saved-1.test.ts")).to.equal("passes");

    writeFileSync(join(folder, "screen/main.js"), 'export default () => { throw new Error("No paint."); };');
    await page.getByRole("region", { name: "heir1", exact: true }).getByRole("alert").getByText("No paint.").waitFor();
  });
});
