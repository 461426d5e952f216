import { expect } from "chai";
import type { Page } from "playwright-core";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { NO_ANSWER, checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button } from "./duel-steps.js";
import { sees } from "./lobby-steps.js";

/** Two clicks on one spot, with time between them for the page to change under the pointer. */
async function doubleClick(page: Page, name: string, hasChanged: () => Promise<unknown>) {
  await button(page, name).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await hasChanged();
  }
}

describe("the browser's controls", () => {
  const site = useSite();

  it("take a double click or a held key as one action, in a room reached by a link with a full stop", async () => {
    const ada = await site.player("Ada");
    const { roomId } = must(await ada.createRoom("mansion"));
    const [bo, cy] = [await site.player("Bo"), await site.player("Cy")];
    must(await cy.account.register("Cy", "a long quiet night"));
    for (const one of [cy, bo]) must(await one.joinRoom(roomId, "explorer"));
    const page = await site.open(`/room/${roomId}).`, { token: ada.token });
    /** A room's commands go in order, so a message comes after whatever the page has sent. */
    async function seats(text: string) {
      await page.getByLabel("Message").fill(text);
      await page.keyboard.press("Enter");
      await page.getByRole("log", { name: "Chat" }).getByText(text).waitFor();
      const { state } = await site.get(`/api/rooms/${roomId}`);
      return Object.values<any>(state.seats).map(({ name, ready }) => (ready ? `${name} ready` : name));
    }

    await doubleClick(page, "Remove Cy", () => button(page, "Let back in: Cy").waitFor());
    await page.getByRole("region", { name: "Removed players" }).getByLabel("registered").waitFor();
    await doubleClick(page, "Join as explorer", () => button(page, "Stand up").waitFor());
    await doubleClick(page, "Ready", () => button(page, "Not yet").waitFor());
    expect(await seats("One")).to.have.members(["Bo", "Ada ready"]);

    await button(page, "Not yet").focus();
    await page.keyboard.down("Enter");
    await button(page, "Ready").waitFor();
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await page.getByLabel("Your name").fill("\u3164");
    await page.keyboard.press("Enter");
    await page.getByText("The name must not be empty.").waitFor();
    expect(await seats("Two")).to.have.members(["Bo", "Ada"]);
  });

  it("replace no army unasked, undo one step, and keep the focus in a number", async () => {
    const ada = await site.player("Ada");
    const page = await site.open("/armies", { token: ada.token });
    const units = page.getByRole("list", { name: "Your units" }).getByRole("listitem");
    const add = page.getByRole("button", { name: /^Add / }).first();
    const [name, limit] = [page.getByLabel("Army name"), page.getByLabel("Points limit")];
    const saved = async () => must(await ada.listArmies()).armies.map((army) => `${army.name}: ${army.units.length}`);

    await add.dblclick();
    await name.fill("Mine");
    await limit.focus();
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowUp");
    await sees(page, /of 303 points/);
    await button(page, "Undo").click();
    expect([await units.count(), await name.inputValue(), await limit.inputValue()]).to.eql([1, "Mine", "303"]);

    const other = { ...readyMadeArmies("hero", 300)[0]!, name: "Mine" };
    must(await ada.saveArmy(other));
    await button(page, "Save").click();
    await button(page, "Keep both").waitFor();
    await checkScreen(page, "army-name-in-use");
    await button(page, "Keep both").click();
    await button(page, "Saved").waitFor();
    expect(await saved()).to.eql([`Mine: ${other.units.length}`, "Mine 2: 1"]);

    await button(page, "Enemies").click();
    await add.click();
    await name.fill("Mine");
    await button(page, "Save").click();
    await button(page, "Replace it").click();
    await button(page, "Saved").waitFor();
    expect(await saved()).to.eql(["Mine 2: 1", "Mine: 1"]);

    for (const side of ["Heroes", "Enemies"]) {
      await button(page, side).click();
      await add.click();
      await name.fill("");
      await button(page, "Save").click();
      if (side === "Enemies") await button(page, "Keep both").click();
      await button(page, "Saved").waitFor();
    }
    expect((await saved()).filter((army) => army.startsWith("Unnamed army"))).to.have.length(2);

    await page.goto(`${site.url}/room/${(await site.host(ada, "skirmish", {}, "hero")).id}`);
    await page.getByRole("button", { name: /^Dawn Riders/ }).click();
    await page.getByRole("button", { name: /^Shield Wall/ }).click();
    await button(page, "Undo").click();
    await sees(page, /You bring Dawn Riders/);
    await button(page, "Undo").click();
    await sees(page, "You bring a ready-made army, drawn at random.");
  });

  it("keep the clock right or paused, and bring the sound back", async () => {
    const { hero, ada } = await site.duel({ turnSeconds: 600 });
    const page = await site.open(`/room/${hero.id}`, {
      token: ada.token,
      expected: NO_ANSWER,
      // Only Safari has this state.
      prepare: (page) =>
        page.addInitScript(`window.AudioContext = class {
          constructor() { window.sound = this; }
          state = "running";
          async resume() { this.state = "running"; }
        }`),
    });
    const clock = page.getByRole("timer");
    const first = await clock.textContent();
    await page.evaluate("{ const real = Date.now; Date.now = () => real() - 120_000; }");
    await clock.filter({ hasNotText: first! }).waitFor();
    expect(await clock.textContent()).to.match(/^9:\d\d$/);

    await page.keyboard.press("Shift+Tab");
    await page.evaluate("sound.state = 'interrupted'; document.dispatchEvent(new Event('visibilitychange'))");
    expect(await page.evaluate("sound.state")).to.equal("running");
    // No more is played on the stand-in.
    await page.evaluate("sound.state = 'closed'; sound.resume = async () => {}");

    await site.restart(() => clock.getByText("(paused)").waitFor());
    await clock.getByText("(paused)").waitFor({ state: "detached" });
  });

  it("let nobody fill the watch page, and keep the focus when a list's last page comes", async () => {
    const troll = await site.player("Troll");
    for (let at = 0; at < 11; at++) must(await (await site.host(troll, "mansion", {}, "explorer")).ready());
    const page = await site.open("/watch");
    const rows = page.getByRole("region", { name: "Live matches" }).getByRole("listitem");
    const varied = page.getByLabel("At most two matches for each player");
    await varied.waitFor();
    expect(await rows.count()).to.equal(2);
    await checkScreen(page, "watch-varied");
    await varied.uncheck();
    await rows.nth(9).waitFor();
    for (const name of ["Older", "Newer"]) {
      await button(page, name).and(page.locator(":not([aria-disabled])")).press("Enter");
      await rows.nth(9).waitFor({ state: name === "Older" ? "detached" : "attached" });
      await button(page, name).and(page.locator(":focus")).waitFor();
    }

    await page.route("**/api/leaderboard*established*", (route) => {
      const isLast = route.request().url().includes("cursor");
      const name = isLast ? "Last" : "First";
      const players = [{ playerId: name, name, rating: 1500, games: 9, provisional: false }];
      return route.fulfill({ json: { players, next: isLast ? null : "1" } });
    });
    await page.getByRole("link", { name: "Leaderboard" }).click();
    await button(page, "Show more").press("Enter");
    await page.getByRole("link", { name: "Last" }).and(page.locator(":focus")).waitFor();
  });

  it("show a page for an unknown path, and all the terms of a challenge", async () => {
    const [ada, bo] = [await site.player("Ada"), await site.player("Bo")];
    must(await bo.send("challengePlayer", { playerId: ada.playerId, game: "duel", options: { health: 5, seed: 1 } }));
    const page = await site.open("/nope", { token: ada.token, expected: /status of 404/ });
    await page.getByRole("heading", { name: "No such page" }).waitFor();
    await page.getByText(/ · you play the \w+ · health: 5 · seeded$/).waitFor();
    await checkScreen(page, "no-such-page");
  });
});
