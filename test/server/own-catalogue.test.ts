import { join } from "node:path";
import { expect } from "chai";
import { duskhall as run, folderOf } from "../cli/arena/run.js";
import { duskhall } from "../cli/play/terminal.js";
import { cleansUp } from "../support/clean-up.js";
import { fixtureGame } from "../support/outside-site.js";
import { player, playOn } from "../support/player.js";
import { ROOT, eventually, getJson, serve } from "../support/server.js";

const [FROST, WINTER] = [fixtureGame("frost.ts"), fixtureGame("winter.ts")];
const YETI = { name: "Cold", units: [{ id: "yeti", upgrades: ["fur-cloak"] }] };

async function hall(games = [FROST, WINTER, "duel", "skirmish"]) {
  const url = `http://127.0.0.1:${(await serve({ games })).port}`;
  return { url, get: async (path: string) => (await getJson(`${url}/api/${path}`)).body };
}

describe("a game with a host's own catalogue", () => {
  cleansUp();

  it("says what it is based on, and keeps its catalogue and its saved armies to itself", async () => {
    const { url, get } = await hall();
    const { games } = await get("games");
    expect(games[0]).to.include({ id: "frost", title: "Frost duel", builtIn: false, basedOn: "duel" });
    expect(games[2]).to.include({ builtIn: true, basedOn: null });
    expect(JSON.stringify(await get("catalogue"))).not.to.match(/icicle|yeti/i);
    expect((await get("catalogue?game=frost")).spells).to.have.length(31);
    expect((await get("catalogue?game=chess")).error.code).to.equal("INVALID");

    const ada = await player(url);
    expect(await ada.code("saveArmy", { army: YETI })).to.equal("INVALID");
    expect((await ada.must("saveArmy", { army: YETI, game: "winter" })).armies).to.eql([YETI]);
    expect((await ada.must("listArmies", {})).armies).to.eql([]);
  });

  it("has quick match and ratings of its own", async () => {
    const { url, get } = await hall();
    const both = [await player(url), await player(url)];
    for (const one of both) await one.must("quickMatch", { game: "frost" });
    const { roomId } = await both[0]!.heard("matched");
    for (const one of both) await one.must("joinRoom", { roomId, as: "spectator" });
    for (const one of both) await one.must("ready", { roomId });
    await playOn(roomId, both);
    const rated = await eventually(async () => {
      const { ratings } = await get(`players/${both[0]!.playerId}`);
      return ratings.frost && ratings;
    });
    expect(rated).to.have.keys("frost");
  });

  it("has a hard bot that thinks in a thread", async () => {
    const ada = await player((await hall()).url);
    const { roomId } = await ada.must("createRoom", { game: "frost", options: { rules: "classic" } });
    await ada.must("joinRoom", { roomId, as: "enemy" });
    await ada.must("addBot", { roomId, as: "hero", level: "hard" });
    await ada.must("ready", { roomId });
    const { board } = await ada.sees(roomId, ({ turn }) => turn?.number === 2);
    expect(board.people.hero1.spells[0].id).to.equal("blizzard");
  });

  it("takes spells from a second copy of the package, and stops the start for one that is wrong", async () => {
    const copy = JSON.stringify(join(ROOT, "shared/src/games/duel/spell.ts") + "?second");
    const game = (power: number) => `import { Spell as Usual, duelWith } from "duskhall/duel";
      const { Spell } = await globalThis.importNatively(${copy});
      if (Spell === Usual) throw new Error("It is the same class.");
      export default duelWith({ id: "copy", spells: [new Spell("Icicle", ${power}, 3)] });`;
    Object.assign(globalThis, { importNatively: (path: string) => import(path) });
    const folder = folderOf({ "good.js": game(14), "bad.js": game(0) });
    expect((await (await hall([join(folder, "good.js")])).get("catalogue")).spells).to.have.length(29);
    const { message } = await serve({ games: [join(folder, "bad.js")] }).catch((error) => error);
    expect(message).to.include('bad.js: The game "copy" has a mistake. spells.0 (Icicle).power');
  });

  it("is played in the arena and in the terminal, with an army of its own units", async () => {
    const list = join(folderOf({ "army.txt": "2 Yetis with Fur Cloak" }), "army.txt");
    const report = JSON.parse((await run("arena", FROST, "-n", "10", "--json")).stdout);
    expect(report.picks.find(({ id }: any) => id === "blizzard").taken.count).to.be.above(0);
    expect((await run("arena", WINTER, "-n", "1", "--army", `enemy=${list}`)).stdout).to.include("winter: 1 match");
    expect((await run("army", "check", list, "--game", WINTER)).stdout).to.include("Total: 134 pts");
    const offline = await duskhall(["play", FROST, "--rules", "classic"]).finish("learn icicle\n");
    expect(offline.output).to.include("learns Icicle");

    const { url } = await hall();
    const ada = await player(url);
    const { roomId } = await ada.must("createRoom", { game: "winter" });
    await ada.must("joinRoom", { roomId, as: "spectator" });
    const live = duskhall(["play", `${url}/room/${roomId}`, "--army", list]);
    await ada.sees(roomId, ({ seats }) => seats.enemy1?.ready);
    duskhall(["bot", "normal", `${url}/room/${roomId}`]);
    await live.shows("Yeti 2");
  });
});
