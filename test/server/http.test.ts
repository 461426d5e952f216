import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "chai";
import jsonPatch from "fast-json-patch";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { player, startDuel } from "../support/player.js";
import { eventually, getJson, onEachStore, serve } from "../support/server.js";

async function pages(url: string) {
  const all = [];
  for (let cursor: string | null = ""; cursor !== null; cursor = all.at(-1).next) {
    all.push((await getJson(`${url}&cursor=${cursor}`)).body);
  }
  return all;
}

describe("HTTP", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("lists public rooms, newest first, in pages and by filter", async () => {
      const { url } = await serve(newStore().options);
      const { roomId: running } = await startDuel(url);
      const over = await startDuel(url);
      await over.hero.must("resign", { roomId: over.roomId });
      const ada = await player(url);
      const lobbies = [];
      for (const game of ["duel", "mansion", "duel", "duel"])
        lobbies.unshift((await ada.must("createRoom", { game })).roomId);
      await ada.must("createRoom", { game: "duel", options: { private: true } });
      const list = async (query: string) =>
        (await pages(`${url}/api/rooms?${query}`)).map(({ rooms }) => rooms.map(({ roomId }: any) => roomId));

      expect(await list("limit=2")).to.eql([lobbies.slice(0, 2), lobbies.slice(2), [running]]);
      expect(await list("game=mansion")).to.eql([[lobbies[2]]]);
      expect(await list("game=duel&phase=lobby&limit=2")).to.eql([lobbies.slice(0, 2), [lobbies[3]]]);
      const [row] = (await getJson(`${url}/api/rooms?phase=playing`)).body.rooms;
      expect(row).to.include({ roomId: running, game: "duel", phase: "playing", status: "It's currently a tie!" });
    });

    it("serves a long replay in pages, the same from the log as from the archive, until the budget drops it", async () => {
      const { options } = newStore();
      const server = await serve({ ...options, finishedRoomSeconds: 1.5 });
      const { url } = server;
      const { roomId, hero, enemy } = await startDuel(url);
      for (let round = 0; round < 260; round++)
        await Promise.all([hero, enemy].map((one) => one.code("pass", { roomId })));
      while (hero.rooms.get(roomId)!.version < 510) for (const one of [hero, enemy]) await one.code("pass", { roomId });
      const { version } = await hero.must("resign", { roomId });

      const live = await pages(`${url}/api/rooms/${roomId}/replay?`);
      expect(live.map((page) => Object.keys(page))).to.eql([
        ["version", "state", "diffs", "next"],
        ["diffs", "next"],
      ]);
      const state = structuredClone(live[0].state);
      for (const { patch } of live.flatMap(({ diffs }) => diffs))
        jsonPatch.applyPatch(state, structuredClone(patch), true);
      expect(state).to.eql(hero.state(roomId));

      await eventually(async () => /^duskhall_rooms 0$/m.test(await (await fetch(`${url}/metrics`)).text()));
      expect(await pages(`${url}/api/rooms/${roomId}/replay?`)).to.eql(live);
      expect(await enemy.must("joinRoom", { roomId, as: "spectator" })).to.eql({
        ok: true,
        seatId: "enemy1",
        view: null,
        version,
        state,
      });
      expect(hero.all("roomClosed")).to.eql([]);

      await server.close();
      const small = await serve({ ...options, finishedRoomSeconds: 0.1, replayBudgetMb: 0.003 });
      const next = await startDuel(small.url);
      await next.hero.must("resign", { roomId: next.roomId });
      await eventually(async () => (await getJson(`${small.url}/api/rooms/${roomId}/replay`)).status === 404);
      expect((await getJson(`${small.url}/api/rooms/${next.roomId}/replay`)).status).to.equal(200);
    });
  });

  it("serves the catalogue", async () => {
    const { spells, units, upgrades } = (await getJson(`${(await serve()).url}/api/catalogue`)).body;
    expect(spells[0]).to.include.keys("id", "name", "power", "evilness");
    expect(units[0]).to.include.keys("id", "name", "side", "class", "points", "quality", "defense", "specialRule");
    expect(upgrades[0]).to.include.keys("id", "name", "points");
  });

  it("says that it is alive and ready, and counts commands by outcome", async () => {
    const { url } = await serve();
    const { roomId, enemy } = await startDuel(url);
    await enemy.send("pass", { roomId });
    expect([(await getJson(`${url}/healthz`)).status, (await getJson(`${url}/readyz`)).status]).to.eql([200, 200]);
    const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n");
    expect(lines).to.include.members([
      'duskhall_commands_total{outcome="ok"} 5',
      'duskhall_commands_total{outcome="NOT_YOUR_TURN"} 1',
      "duskhall_command_seconds_count 6",
      "duskhall_connections 2",
      "duskhall_rooms 1",
      "duskhall_conflicts_total 0",
      "duskhall_store_errors_total 0",
    ]);
  });

  it("serves the pages under a strict content policy, and hashed assets compressed and for good", async () => {
    const clientDir = tempFolder();
    mkdirSync(join(clientDir, "assets"));
    writeFileSync(join(clientDir, "index.html"), "<p>game</p>");
    writeFileSync(join(clientDir, "assets/app-1a.js"), "plain");
    writeFileSync(join(clientDir, "assets/app-1a.js.gz"), gzipSync("packed"));
    const { url } = await serve({ clientDir });
    for (const path of ["/", "/room/abc", "/replay/abc"]) {
      const page = await fetch(url + path);
      expect(await page.text()).to.equal("<p>game</p>");
      expect(page.headers.get("content-security-policy"))
        .to.contain("script-src 'self' 'wasm-unsafe-eval';")
        .and.not.match(/upgrade/);
    }
    const asset = await fetch(`${url}/assets/app-1a.js`);
    expect([await asset.text(), asset.headers.get("cache-control")]).to.eql([
      "packed",
      "public, max-age=31536000, immutable",
    ]);
    expect(asset.headers.get("content-type")).to.contain("javascript");
    expect(
      await (await fetch(`${url}/assets/app-1a.js`, { headers: { "accept-encoding": "identity" } })).text(),
    ).to.equal("plain");
  });

  it("gives the address for invite links", async () => {
    const { url } = await serve({ publicUrl: "https://games.example.com/" });
    expect((await getJson(`${url}/api/server`)).body).to.eql({
      protocol: 1,
      publicUrl: "https://games.example.com",
      lanUrl: null,
    });
  });
});
