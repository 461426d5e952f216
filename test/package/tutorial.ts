import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { type TestPlayer, player, startMatch } from "../support/player.js";
import { ROOT, spawnServer } from "../support/server.js";
import { run } from "./run.js";

const PAGE = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");

async function playsTheGame(url: string) {
  const { roomId, players } = await startMatch(url, "bids", ["player", "player"], { cards: 3 });
  const [ada, bram] = players as [TestPlayer, TestPlayer];
  for (const card of [1, 2, 3]) {
    await Promise.all([ada.must("bid", { roomId, card }), bram.must("bid", { roomId, card })]);
  }
  const { result } = await ada.sees(roomId, ({ phase }) => phase === "finished");
  expect(result).to.eql({ winner: null, reason: "points", winners: [] });
  expect(await (await fetch(`${url}/room/${roomId}`)).text()).to.include("/assets/");
}

async function bidsInTheWorkbench(url: string) {
  const script = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(url)).text())![1];
  expect(await (await fetch(url + script)).text()).to.include("Save as a test");
  expect(await (await fetch(`${url}/seats/player1/room/workbench`)).text()).to.include("/seats/player1/assets/");
  const seat = await player(url, {}, { path: "/seats/player1/socket.io" });
  await seat.must("bid", { card: 2 });
  expect((await seat.must("joinRoom", { roomId: "workbench" })).view).to.eql({ hand: [1, 3, 4, 5] });
}

/** Saves each file and runs each command of the tutorial, in order. Only the package's address is put in. */
export async function followTutorial(folder: string, source: string) {
  let printed = "";
  for (const [, language, code] of PAGE.matchAll(/^```(\w+)\n(.*?)^```/gms) as Iterable<[string, string, string]>) {
    if (language === "ts") {
      const [heading, ...lines] = code.split("\n");
      const name = heading!.slice("// ".length);
      expect(lines.join("\n")).to.equal(readFileSync(join(ROOT, "examples/starter", name), "utf8"));
      expect(lines.length).to.be.below(60);
      writeFileSync(join(folder, name), code);
    } else if (code.startsWith("npx duskhall dev")) {
      const bench = await spawnServer(
        {},
        `${code.trim()} --port 0`.replace("npx ", "node_modules/.bin/").split(" "),
        folder,
      );
      await bidsInTheWorkbench(bench.url);
      await bench.kill("SIGINT");
    } else if (code.startsWith("npx duskhall serve")) {
      // npx would not pass the signal on.
      const server = await spawnServer({}, code.trim().replace("npx ", "node_modules/.bin/").split(" "), folder);
      await playsTheGame(server.url);
      expect(await server.kill("SIGTERM")).to.equal(0);
    } else {
      printed += await run(folder, `set -e\n${code.replace(/\S+\.tgz/, source)}`);
    }
  }
  expect(printed).to.include("pass 2").and.include("bids: 200 matches");
}
