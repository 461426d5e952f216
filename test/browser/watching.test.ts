import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "chai";
import type { Page } from "playwright-core";
import type { Room } from "#sdk/index.js";
import { distance } from "#shared/engine/core/place.js";
import { checkScreen } from "../support/browser.js";
import { tempFolder } from "../support/clean-up.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, result } from "./duel-steps.js";

const headline = (page: Page) => page.locator(".scoreboard .standing-sentence");
const graph = (page: Page) => page.getByRole("slider", { name: "Chance to win, step by step" });
const swings = (page: Page) => page.getByRole("list", { name: "The largest swings" }).getByRole("button");

describe("who is winning, in a browser", () => {
  const site = useSite();

  /** Starts a match, and gives each player's room. The players are `[name, side, loadout]`. */
  async function start(game: string, options: object, players: [string, string, unknown?][]) {
    const rooms: Room<any>[] = [];
    for (const [name, side] of players) {
      const client = await site.player(name);
      const joined = rooms[0] && must(await client.joinRoom<any>(rooms[0].id, side)).room;
      rooms.push(joined ?? (await site.host(client, game, { turnSeconds: 0, ...options }, side)));
    }
    for (const [at, room] of rooms.entries()) must(await room.ready(players[at]![2] as any));
    await Promise.all(rooms.map((room) => room.until(({ phase }) => phase === "playing")));
    return rooms;
  }

  /** The first room's player moves as `choose` says, and all others pass, until `isEnough` or the end. */
  async function playUntil(rooms: Room<any>[], choose: (actions: any[]) => any, isEnough = () => false) {
    while (rooms[0]!.state.result === null && !isEnough()) {
      const room = rooms.find(({ isMyTurn }) => isMyTurn)!;
      const { actions } = must(await room.legalActions());
      must(await room.act(room === rooms[0] ? choose(actions) : actions.at(-1)));
      await Promise.all(rooms.map((other) => other.until(() => other.version >= room.version)));
    }
  }

  const judgement = (actions: any[]) => actions.find(({ payload }) => payload.spellId === "judgement");

  it("follows a duel that one wins against two, and then shows where it turned", async () => {
    const rooms = await start("duel", { rules: "classic", heroes: 1, enemies: 2, health: 56 }, [
      ["Ada", "hero"],
      ["Bram", "enemy"],
      ["Cy", "enemy"],
    ]);
    const hero = rooms[0]!;
    const page = await site.open(`/room/${hero.id}`);
    await headline(page).getByText("The enemies are currently winning!").waitFor();
    expect(await page.locator(".standing-players > span").allInnerTexts()).to.eql(["Ada", "Bram and Cy"]);

    await playUntil(rooms, judgement, () => hero.state.board.people.enemy1.health === 0);
    expect(hero.state.outlook!.message).to.equal("The heroes are currently winning!");
    await headline(page).getByText("The heroes are currently winning!").waitFor();
    await page.getByText("By head count: It's currently a tie!").waitFor();
    const percent = Math.round(hero.state.outlook!.chances.hero! * 100);
    await page.getByRole("img", { name: `Chance to win: Heroes ${percent}%, Enemies ${100 - percent}%` }).waitFor();
    await checkScreen(page, "outlook-duel");

    await playUntil(rooms, judgement);
    await result(page).getByText("The heroes win.").waitFor();
    expect(await headline(page).textContent()).to.equal("The heroes won: no enemy was left standing.");
    await swings(page).first().waitFor();
    expect(await page.locator("main").textContent()).not.to.include("currently");
    await checkScreen(page, "outlook-duel-result");
  });

  it("follows a skirmish that the smaller army wins, into a replay with a graph and the hard bot's advice", async () => {
    const army = (id: string, count: number) => ({ name: id, units: Array(count).fill({ id, upgrades: [] }) });
    const rooms = await start("skirmish", { seed: 1 }, [
      ["Ada", "hero", army("knight", 3)],
      ["Bram", "enemy", army("goblin", 4)],
    ]);
    const hero = rooms[0]!;
    const toBeacons = (actions: any[]) => {
      const away = ({ unitId, to }: any) => distance(to, hero.state.board.beacons[Number(unitId.slice(1)) - 1]);
      const moves = actions.filter(({ event }) => event === "move");
      return moves.sort((one, other) => away(one.payload) - away(other.payload))[0] ?? actions.at(-1);
    };
    const requests: string[] = [];
    const page = await site.open(`/room/${hero.id}`, {
      prepare: (page) => page.context().on("request", (request) => requests.push(request.url())),
    });
    await playUntil(rooms, toBeacons, () => hero.state.board.round === 4);
    await page.locator(".standing-figures", { hasText: `Heroes ${hero.state.board.score.hero} beacon` }).waitFor();
    expect(await headline(page).textContent()).to.equal("The heroes are currently winning!");
    expect(requests.join()).not.to.include("/review");
    await checkScreen(page, "outlook-skirmish");

    await playUntil(rooms, toBeacons);
    const { status, score } = hero.state.board;
    expect(status).to.equal("The enemies are currently winning!");
    await result(page).getByText("The heroes win.").waitFor();
    expect(await headline(page).textContent()).to.equal(`The heroes won on beacon points, ${score.hero} to 0.`);
    await swings(page).nth(2).waitFor();
    expect(await page.locator("main").textContent()).not.to.include("currently");
    await checkScreen(page, "outlook-skirmish-result");

    const [, side, chance] = /: (\w+) from \d+% to (\d+%)/.exec(await swings(page).first().innerText())!;
    await swings(page).first().click();
    await page.locator(".replay-position").waitFor();
    expect(await graph(page).getAttribute("aria-valuetext")).to.include(`${side} ${chance}`);
    await graph(page).press("End");
    await page.locator(".replay-position", { hasText: "The end" }).waitFor();
    expect(await graph(page).getAttribute("aria-valuetext")).to.equal("The end: Heroes 100%, Enemies 0%");
    await graph(page).click({ position: { x: 0, y: 50 } });
    await page.locator(".replay-position").getByText("Turn 1", { exact: true }).waitFor();

    expect(await page.locator("main").textContent())
      .to.include("were winning here.")
      .and.not.include("currently");

    expect(requests.join()).not.to.include("hard-bot");
    await button(page, "What would it play?").click();
    await page.getByText(/^As (Ada|Bram), it would (move|have) (Knight|Goblin) \d/).waitFor();
    expect(
      page
        .workers()
        .map((worker) => worker.url())
        .join(),
    ).to.include("hard-bot");
    await checkScreen(page, "outlook-replay");
  });

  it("lets a player hide the chance, and remembers it", async () => {
    const { ada, hero } = await site.duel();
    const page = await site.open(`/room/${hero.id}`, { token: ada.token });
    await page.getByRole("img", { name: /^Chance to win/ }).waitFor();
    await button(page, "Hide the chance to win").click();
    await page.reload();
    await headline(page).getByText("The chance to win is hidden.").waitFor();
    expect(await page.locator(".scoreboard").innerText())
      .to.include("100 health")
      .and.not.include("%");
  });

  it("draws the graph and asks the hard bot in every replay that the first release stored", async () => {
    const read = (name: string) =>
      gunzipSync(readFileSync(new URL(`../fixtures/format-1/${name}.gz`, import.meta.url)));
    const dataDir = tempFolder();
    writeFileSync(join(dataDir, "data.mdb"), read("data.mdb"));
    await site.configure({ dataDir, replayDays: 36_500 });
    const { replies, live, lobby } = JSON.parse(read("embedded.json").toString());
    const recorded = Object.keys(replies).flatMap((path) => /^rooms\/([^/]+)\/replay$/.exec(path)?.[1] ?? []);
    const finished = recorded.filter((roomId) => ![...live, lobby].includes(roomId));
    expect(finished).not.to.be.empty;
    const page = await site.open("/");
    for (const roomId of finished) {
      await page.goto(`${site.url}/replay/${roomId}`);
      expect(await graph(page).getAttribute("aria-valuetext")).to.match(/^Turn 1: \w+ [1-9]\d?%, \w+ [1-9]\d?%$/);
      await button(page, "What would it play?").click();
      await page
        .getByText(/^As .*, it would (learn|move|have|go) /)
        .first()
        .waitFor();
      await graph(page).press("End");
      await headline(page)
        .getByText(/ won|draw/)
        .waitFor();
    }
  });

  it("features one match after another, and pages and filters the rest", async () => {
    const page = await site.open("/watch", { prepare: (page) => page.clock.install() });
    const featured = page.getByRole("region", { name: "Featured match" });
    const rows = page.getByRole("region", { name: "Live matches" }).getByRole("listitem");
    await featured.getByText("The next public match will appear here.").waitFor();
    const { enemy } = await site.duel();
    await featured.getByRole("link", { name: "Duel: Ada vs Bram" }).waitFor();
    await start("mansion", {}, [["Cy", "explorer"]]);
    await rows.filter({ hasText: /Haunted Mansion.*Explorers 150 courage/ }).waitFor();
    await checkScreen(page, "watch");

    await enemy.resign();
    await headline(page).getByText("The heroes won by resignation.").waitFor();
    await featured.getByText("Bram resigns.").waitFor();
    await page.clock.fastForward(8000);
    await featured.getByRole("link", { name: "Haunted Mansion: Cy" }).waitFor();

    for (let count = 0; count < 10; count++) await site.duel({}, `Rival ${count}`);
    await rows.filter({ hasText: "Rival 9" }).waitFor();
    expect(await rows.count()).to.equal(10);
    await button(page, "Older").click();
    await rows.filter({ hasText: "Haunted Mansion" }).waitFor();
    await page.getByRole("navigation", { name: "Game" }).getByRole("link", { name: "Duel" }).click();
    await featured.getByRole("link", { name: /^Duel: Ada vs Rival/ }).waitFor();
    await rows.nth(9).waitFor();
    expect(await button(page, "Older").count()).to.equal(0);

    await page.getByRole("link", { name: "Big screen" }).click();
    await page.reload();
    await featured.locator(".board").waitFor();
    await checkScreen(page, "watch-featured");
  });

  it("asks the server for nothing while the home page stands idle", async () => {
    await site.duel();
    const page = await site.open("/", { prepare: (page) => page.clock.install() });
    await page.getByRole("link", { name: /Ada vs Bram/ }).waitFor();
    await page.getByText("No public tournament is on just now.").waitFor();
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.clock.fastForward(10_000);
    await site.duel({}, "Cy");
    await page.getByRole("link", { name: /Ada vs Cy/ }).waitFor();
    expect(requests.filter((url) => url.includes("/api/"))).to.eql([]);
  });
});
