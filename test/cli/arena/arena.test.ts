import { join } from "node:path";
import type { Report } from "#cli/arena/report.js";
import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { duskhall, folderOf } from "./run.js";

const FIRST = "({ actions }) => actions[0]";
const PATIENT = ["--timeout", "30000"];

async function arena(...args: string[]): Promise<Report & { stderr: string }> {
  const { stdout, stderr, code } = await duskhall("arena", "--json", ...args);
  expect(code, stderr).to.equal(0);
  return { ...JSON.parse(stdout), stderr };
}

describe("duskhall arena", () => {
  cleansUp();

  it("repeats a run from its seed, and plays other matches from another", async () => {
    const [one, again, other] = await Promise.all(["7", "7", "8"].map((seed) => arena("-n", "20", "--seed", seed)));
    expect(again).to.eql(one);
    expect(other!.picks).not.to.eql(one!.picks);
  });

  it("swaps sides, and counts by bot, side, first mover and spell", async () => {
    // Under the classic rules the hero moves first, learns the strongest spell, and wins with the fourth cast.
    const report = await arena("--bot", "greedy", "--bot", "greedy", "--option", "rules=classic", "-n", "10");
    expect(report.bots.map(({ name, wins }) => [name, wins.count])).to.eql([
      ["greedy", 5],
      ["greedy (2)", 5],
    ]);
    expect(report.sides.map(({ side, wins }) => [side, wins.count])).to.eql([
      ["hero", 10],
      ["enemy", 0],
    ]);
    expect([report.firstMover!.count, report.draws.count, report.turns!.median, report.turnsEach!.median]).to.eql([
      10, 0, 9, 4.5,
    ]);
    const rates = (id: string) =>
      report.picks.filter((pick) => pick.id === id).flatMap(({ taken, wins }) => [taken!.rate, wins.rate]);
    expect(["judgement", "reaping", "leech"].map(rates)).to.eql([
      [1, 1],
      [1, 0],
      [0, null],
    ]);
  });

  it("prints tables, with the neutrals' survival", async () => {
    const { stdout, stderr } = await duskhall("arena", "duel", "--players", "5", "-n", "4");
    expect(stdout).to.match(/^duel: 4 matches, 5 players, seed 1$/m);
    expect(stdout).to.match(/^1\. normal.*\d+\.\d% +\d+\.\d-\d+\.\d%$/m);
    expect(stdout).to.match(/^neutral +4 /m);
    expect(stderr).to.equal("");
  });

  it("calls a match drawn at the move limit", async () => {
    const report = await arena("-n", "2", "--max-moves", "3");
    expect(report.bots[0]).to.include({ points: 1, draws: 2, losses: 0 });
    expect(report.endings).to.eql({ "move limit": 2 });
  });

  it("plays the other games: armies by their win rate, and a mansion by escapes", async () => {
    const [skirmish, mansion] = await Promise.all([
      arena("skirmish", "-n", "2"),
      arena(
        "mansion",
        "-n",
        "3",
        "--players",
        "2",
        "--option",
        "rules=classic",
        "--option",
        'floorplan=["...","..E","..."]',
      ),
    ]);
    expect(skirmish.picks.filter(({ kind }) => kind === "army").reduce((sum, { wins }) => sum + wins.of, 0)).to.equal(
      4,
    );
    expect(mansion.bots[0]!.wins).to.include({ count: 3, of: 3 });
    expect(mansion.seats[0]!.wins).to.include({ count: 6, of: 6 });
  });

  it("loads modules as people write and save them, and keeps their printing out of the report", async () => {
    const folder = folderOf({
      "common.js": `module.exports = ${FIRST};`,
      "named.mjs": `export const play = async (turn) => (console.log("\\u001b[31m{"), (${FIRST})(turn));`,
      "typed.ts": `import { type DuelBoard, previewAction } from "duskhall/duel";
        import type { BotTurn } from "duskhall/client";
        export default ({ state, seatId, actions }: BotTurn<DuelBoard>) =>
          actions.find((action) => previewAction(state.board, seatId, action).ok);`,
      "windows.JS": Buffer.from(`\ufeff// é\r\nexport default ${FIRST};\r\n`, "utf16le"),
      "._common.js": "\0",
      "types.d.ts": "",
      "notes.txt": "",
    });
    const report = await arena("--bots", folder, "--bot", "examples/finisher.js", "-n", "2", ...PATIENT);
    expect(report.forfeits).to.eql([]);
    expect(report.bots.map(({ name }) => name)).to.have.members(["common", "named", "typed", "windows", "finisher"]);
    expect(report.pairings).to.have.length(10);
    expect(report.bots.map(({ points }) => points)).to.eql(
      report.bots.map(({ points }) => points).sort((a, b) => b - a),
    );
    expect(report.stderr).to.include("[named] [31m{\n").and.not.to.include("\u001b");
  });

  it("repeats the matches of a module that uses Math.random", async () => {
    const folder = folderOf({
      "dice.js": "export default ({ actions }) => actions[Math.floor(Math.random() * actions.length)];",
    });
    const [one, again] = await Promise.all([1, 2].map(() => arena("--bots", folder, "-n", "4", ...PATIENT)));
    expect(again).to.eql(one);
  });

  it("makes a faulty module forfeit, with the reason, and goes on", async () => {
    const faults: Record<string, [source: string, kind: string, reason: string]> = {
      thrower: ["export default () => {\n  throw new Error('no idea');\n};", "throw", "threw: no idea (line 2)"],
      quitter: ["export default () => process.exit(3);", "exit", "exited with code 3"],
      cheat: [
        "export default () => ({ event: 'learnSpell', payload: { spellId: 'win' } });",
        "illegal",
        "INVALID: spellId",
      ],
      mute: ["export default () => {};", "illegal", "returned undefined"],
      garbled: ["export default (=>", "load", "Unexpected token"],
      empty: ["", "load", "exports 0 functions"],
    };
    const folder = folderOf(
      Object.fromEntries(Object.entries(faults).map(([name, [source]]) => [`${name}.js`, source])),
    );
    const report = await arena("--bots", folder, "--bot", "normal", "-n", "1", ...PATIENT);
    expect(report.bots[0]).to.include({ name: "normal", points: 6, forfeits: 0 });
    expect(report.bots.filter(({ name }) => ["garbled", "empty"].includes(name)).map(({ points }) => points)).to.eql([
      0, 0,
    ]);
    for (const [name, [, kind, reason]] of Object.entries(faults)) {
      const forfeit = report.forfeits.find((row) => row.name === name)!;
      expect(forfeit.kind, name).to.equal(kind);
      expect(forfeit.reason).to.include(reason);
    }
    expect(report.draws.of).to.equal(0);
  });

  it("costs a module that hangs that match alone", async () => {
    const folder = folderOf({
      "moody.js": `export default (turn) => { while (turn.seatId === "hero1"); return turn.actions[0]; };`,
    });
    const report = await arena("--bots", folder, "-n", "2", "--timeout", "2000");
    expect(report.forfeits).to.eql([
      { name: "moody", kind: "hang", reason: "hung: no answer within 2000 ms", count: 1, seed: 1_000_000 },
    ]);
    expect(report.draws.of).to.equal(1);
  });

  it("stops waiting for a module that always hangs", async () => {
    const folder = folderOf({ "asleep.js": "export default () => new Promise(() => {});" });
    const report = await arena("--bots", folder, "-n", "500", "--timeout", "1");
    expect(report.forfeits.map(({ count }) => count)).to.eql([5, 495]);
  });

  it("names the cause of a mistake in one line", async () => {
    const mistakes: [string[], string][] = [
      [["chess"], 'no game "chess"'],
      [["--bot", "nobody.js"], "nobody.js is neither a file nor one of the duel's bots"],
      [["--bots", folderOf({})], "holds no .js or .ts module"],
      [["--option", "helth=5"], 'a duel has no "helth"'],
      [["--option", "health=0"], "options.health"],
      [["--matches", "1.5"], "whole number"],
      [["skirmish", "--army", `hero=${join(folderOf({}), "none.txt")}`], "no such file"],
    ];
    for (const [args, cause] of mistakes) {
      const { stdout, stderr, code } = await duskhall("arena", ...args);
      expect([code, stdout, stderr.trim().split("\n").length]).to.eql([1, "", 1]);
      expect(stderr).to.include(cause);
    }
  });
});
