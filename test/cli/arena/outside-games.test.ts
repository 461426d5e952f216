import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { Report } from "#cli/arena/report.js";
import { cleansUp } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { ROOT, serve } from "../../support/server.js";
import { duskhall, folderOf } from "./run.js";

const BIDS = join(ROOT, "examples/starter/game.ts");

/** Three sides shout a secret word at once, and after a second the first seat that shouted its own wins. */
const SHOUT = `
  import { defineGame, z } from "duskhall/game";
  export default defineGame({
    id: "shout",
    options: z.object({ broken: z.boolean().default(false) }),
    seats: { red: 1, green: 1, blue: 1 },
    setup: ({ after, random }) => (after(1000, "judge"), { word: random.below(1e9), quiet: ["red1", "green1", "blue1"], right: [] }),
    turn: ({ quiet }) => ({ number: 0, seatIds: quiet }),
    actions: { shout: { payload: z.object({ word: z.string() }), run(state, { word }, { seatId }) {
      state.quiet = state.quiet.filter((id) => id !== seatId);
      if (word === seatId + state.word) state.right.push(seatId);
    } } },
    timers: { judge(state, { end, options }) {
      if (options.broken) throw new Error("The judge is out.");
      end({ winners: state.right.slice(0, 1), reason: "judged" });
    } },
    board: () => ({}),
    view: ({ word }, seatId) => seatId + word,
    bots: {
      normal: () => ({ event: "shout", payload: { word: "" } }),
      hard: ({ view }) => ({ event: "shout", payload: { word: view } }),
      stuck() { for (;;); },
    },
  });`;

async function arena(...args: string[]): Promise<Report> {
  const { stdout, stderr, code } = await duskhall("arena", ...args, "--json");
  expect(code, stderr).to.equal(0);
  return JSON.parse(stdout);
}

describe("bots in an outside game", () => {
  cleansUp();
  const shout = () => join(folderOf({ "shout.js": SHOUT }), "shout.js");

  it("get their views, take each of three sides in turn, and wait for a timer", async () => {
    const { bots, sides, firstMover, endings } = await arena(shout(), "--bot", "hard", "-n", "6", "--timeout", "30000");
    expect(bots.map(({ name, points }) => `${name} ${points}`)).to.eql(["hard 6", "normal 0", "normal (2) 0"]);
    expect(sides.map(({ side, wins }) => `${side} ${wins.count}`)).to.eql(["red 2", "green 2", "blue 2"]);
    expect([firstMover, endings]).to.eql([null, { judged: 6 }]);
  });

  it("each take a seat where all sit on one side", async () => {
    const { bots, sides, draws } = await arena(BIDS, "--bot", "random", "--bot", "easy", "-n", "20");
    expect(sides.map(({ side }) => side)).to.eql(["player1", "player2"]);
    expect(sides[0]!.wins.count + sides[1]!.wins.count + draws.count).to.equal(20);
    expect(bots[0]!.wins.count).to.equal(bots[1]!.losses).and.be.above(0);
  });

  it("forfeit by hanging, while a fault of the game is named with its seed", async () => {
    const { forfeits } = await arena(shout(), "--bot", "stuck", "-n", "1", "--timeout", "500");
    expect(forfeits.map(({ name, kind }) => [name, kind])).to.eql([["stuck", "hang"]]);
    expect(await duskhall("arena", shout(), "--option", "broken=true", "--timeout", "30000")).to.include({
      code: 1,
      stderr: 'error: The game "shout" failed: The judge is out. (room seed 1000000)\n',
    });
    const { stderr } = await duskhall("arena", "test/fixtures/games/guess.ts");
    expect(stderr).to.include("has no bots. Give it legalActions");
  });

  it("play on a live server, as a module with no copy of the game or as one of the game's own", async () => {
    const folder = folderOf({
      "game.ts": readFileSync(BIDS, "utf8").replace(/\}\);\n$/, "bots: { first: ({ actions }) => actions[0] } });"),
      "second.js": "export default ({ view }) => ({ event: 'bid', payload: { card: view.hand[1] ?? view.hand[0] } });",
    });
    const game = join(folder, "game.ts");
    const { url } = await serve({ games: [game] });
    const host = await player(url);
    const { roomId } = await host.must("createRoom", { game: "bids", options: { cards: 4 } });
    const link = `${url}/room/${roomId}`;
    const runs = await Promise.all([
      duskhall("bot", join(folder, "second.js"), link),
      duskhall("bot", "first", link, "--game", game),
    ]);
    expect(runs[0].stdout, runs[0].stderr).to.include("Result: second wins. You won!");
    expect(runs[1].stdout, runs[1].stderr).to.include("Result: second wins. You lost.");
  });
});
