import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import { render } from "#cli/play/lines.js";
import { verdict } from "#cli/play/views/room.js";
import { cleansUp } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { DUSKHALL, ROOT, serve } from "../../support/server.js";
import { duskhall, folderOf, node } from "./run.js";

/** A room whose host watches. */
async function lobby(url: string, game = "duel", options = {}) {
  const host = await player(url);
  const { roomId } = await host.must("createRoom", { game, options });
  await host.must("joinRoom", { roomId, as: "spectator" });
  const addBot = (as: string) => host.must("addBot", { roomId, as, level: "easy" });
  return {
    host,
    roomId,
    addBot,
    link: `${url}/room/${roomId}`,
    ended: () => host.sees(roomId, ({ result }) => result),
  };
}

describe("a bot on a live server", () => {
  cleansUp();
  let url: string;
  before(async () => ({ url } = await serve()));

  it("takes a seat by the link, is ready again after the options change, and plays to the end", async () => {
    const { host, roomId, link, addBot, ended } = await lobby(url);
    const run = duskhall("bot", "examples/finisher.js", link, "--as", "enemy");
    await host.sees(roomId, ({ seats }) => seats.enemy1?.ready);
    await host.must("setOptions", { roomId, options: { health: 40 } });
    await addBot("hero");
    const [{ code, stdout }, { result, seats }] = await Promise.all([run, ended()]);
    expect([code, seats.enemy1.name, result.reason]).to.eql([0, "finisher", "defeat"]);
    expect(stdout).to.include(
      `Result: ${result.winner === "enemy" ? "The enemies win. You won!" : "The heroes win. You lost."}`,
    );
  });

  it("plays the other games too", async () => {
    const [mansion, skirmish] = [await lobby(url, "mansion"), await lobby(url, "skirmish", { pointsLimit: 100 })];
    await Promise.all([mansion.host.must("ready", { roomId: mansion.roomId }), skirmish.addBot("hero")]);
    for (const { roomId, ended } of [mansion, skirmish]) {
      const { code, stdout, stderr } = await duskhall("bot", "normal", "--server", url, "--room", roomId);
      expect(code, stderr).to.equal(0);
      const state = await ended();
      const seatId = Object.keys(state.seats).find((id) => state.seats[id].name === "normal")!;
      expect(stdout).to.include(`Result: ${render(verdict(state, seatId), false)}`);
    }
  });

  it("resigns, with the reason, where the arena would call a forfeit", async () => {
    const { link, addBot, ended } = await lobby(url);
    await addBot("enemy");
    const folder = folderOf({
      "rash.js": "export default () => ({ event: 'attack', payload: { targetId: 'enemy1' } });",
    });
    const { code, stderr } = await duskhall("bot", join(folder, "rash.js"), link);
    expect(code).to.equal(1);
    expect(stderr).to.include("rash resigned because it made an illegal move, attack (NO_SPELLS");
    expect((await ended()).result).to.eql({ winner: "enemy", reason: "resignation", winners: ["enemy1"] });
  });

  it("takes no seat if its module does not load", async () => {
    const { host, roomId, link } = await lobby(url);
    const { code, stderr } = await duskhall("bot", join(folderOf({ "empty.js": "" }), "empty.js"), link);
    expect([code, host.state(roomId).seats]).to.eql([1, {}]);
    expect(stderr).to.include("empty did not load");
  });

  describe("the samples in docs/bots.md", () => {
    const page = () => readFileSync(join(ROOT, "docs/bots.md"), "utf8");
    const packages = {
      "duskhall/client": pathToFileURL(join(DUSKHALL[0]!, "../../../sdk/src/index.js")).href,
      "socket.io-client": pathToFileURL(join(ROOT, "node_modules/socket.io-client/build/esm-debug/index.js")).href,
    };

    function sample(name: string) {
      const source = page()
        .split("```")
        .find((block) => ["//", "#"].some((mark) => block.includes(`\n${mark} ${name}\n`)))!
        .replace(/^\w+/, "");
      const placed = Object.entries(packages).reduce(
        (text, [from, to]) => text.replace(`from "${from}"`, `from "${to}"`),
        source,
      );
      return join(folderOf({ [name]: placed }), name);
    }

    for (const name of ["sdk-bot.mjs", "raw-bot.mjs"]) {
      it(`${name} plays a match`, async () => {
        const { code, stdout, stderr } = await node(sample(name), url);
        expect(code, stderr).to.equal(0);
        expect(stdout).to.match(/winner: '(hero|enemy)',\s+reason: 'defeat'/);
      });
    }

    describe("in the arena", () => {
      needs("python");
      it("the modules and the program play without a forfeit", async () => {
        const bots = ["first.js", "biggest-lead.ts", "first.py"].flatMap((name) => ["--bot", sample(name)]);
        const { stdout } = await duskhall("arena", ...bots, "-n", "2", "--timeout", "30000", "--json");
        expect(JSON.parse(stdout)).to.deep.include({ matches: 6, forfeits: [] });
      });
    });
  });
});
