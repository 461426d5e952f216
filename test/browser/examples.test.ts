import { expect } from "chai";
import type { Page } from "playwright-core";
import { NO_ANSWER, checkScreen, useBrowser } from "../support/browser.js";
import { HEIRLOOMS, WET_PAINT, hostGames } from "../support/outside-site.js";
import { eventually, getJson } from "../support/server.js";
import { button, log, result } from "./duel-steps.js";
import { noteScrolling, touch } from "./phone-steps.js";

const hand = (page: Page) => page.getByRole("group", { name: "Your hand" }).getByRole("button");
const apiOf = (page: Page) => page.url().replace("/room/", "/api/rooms/");
const stateOf = async (page: Page) => (await getJson(apiOf(page))).body.state;

async function diffsOf(page: Page) {
  const diffs = [];
  for (let query = ""; ;) {
    const { body } = await getJson(`${apiOf(page)}/replay${query}`);
    diffs.push(...body.diffs);
    if (body.next === null) return diffs;
    query = `?cursor=${body.next}`;
  }
}

describe("the example games in the browser", () => {
  const open = useBrowser();

  it("plays Heirlooms against bots in one click, by touch and by key, through a kill of the server", async () => {
    const site = await hostGames([HEIRLOOMS]);
    const page = await open(site.url, { phone: true, expected: NO_ANSWER, prepare: noteScrolling });
    const round = (number: number) => page.getByText(`Round ${number} of 8`).waitFor();
    await page.getByRole("link", { name: "Play Heirlooms" }).click();
    await touch(hand(page).first());
    await round(2);
    await page.keyboard.press((await hand(page).last().textContent())!);
    await round(3);
    await checkScreen(page, "heirlooms");

    const held = await hand(page).allTextContents();
    const heard = await log(page).locator("p").allTextContents();
    await site.crash(async () => {
      await page.getByText("Reconnecting…").waitFor();
      await hand(page).first().tap();
    });
    await round(4);
    expect((await stateOf(page)).board.lastRound.bids.heir1).to.equal(Number(held[0]));
    expect(await hand(page).allTextContents()).to.include.members(held.slice(1));
    expect(heard.join()).to.contain("You draw");
    expect(await log(page).locator("p").allTextContents()).to.include.members(heard);

    for (let number = 4; number <= 8; number++) {
      await round(number);
      await touch(hand(page).last());
    }
    await result(page).waitFor();
    expect((await diffsOf(page)).flatMap(({ events }) => events).filter(({ type }) => type === "sold")).length(8);
    await checkScreen(page, "heirlooms-result");
  });

  it("plays Wet Paint by key, button and swipe through a kill of the server, with each tick once", async () => {
    const site = await hostGames([WET_PAINT], { BOT_DELAY_MS: "400" });
    const page = await open(site.url, { expected: NO_ANSWER });
    const steers = (heading: string) =>
      eventually(async () => (await stateOf(page)).board.painters.painter1.heading === heading);
    await button(page, "Invite a friend").click();
    await page.getByRole("spinbutton", { name: "Seconds" }).fill("300");
    await button(page, "Add normal bot as painter").click();
    await button(page, "Ready").click();
    await page.getByRole("timer").getByText("s left").waitFor();
    await page.keyboard.press("ArrowDown");
    await steers("down");
    await button(page, "Steer left").click();
    await steers("left");

    await site.crash(async () => {
      await page.getByText("Reconnecting…").waitFor();
      await page.keyboard.press("w");
    });
    await steers("up");
    const shown = await page.getByRole("timer").textContent();
    await eventually(async () => (await page.getByRole("timer").textContent()) !== shown);
    const { x, y } = (await page.getByRole("img", { name: "The floor" }).boundingBox())!;
    await page.mouse.move(x + 50, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + 120, y + 50);
    await page.mouse.up();
    await steers("right");
    await eventually(async () => (await stateOf(page)).board.painters.painter2.heading !== "left");
    await checkScreen(page, "wet-paint");

    await button(page, "Resign").click();
    await button(page, "Yes, resign").click();
    await result(page).getByText("Defeat").waitFor();
    const ticks = (await diffsOf(page)).flatMap(({ patch }) => patch).filter(({ path }) => path === "/board/tick");
    const { tick } = (await stateOf(page)).board;
    expect(ticks.map(({ value }) => value)).to.eql(Array.from({ length: tick }, (_, at) => at + 1));

    await result(page).getByRole("link", { name: "Replay" }).click();
    await button(page, "Play").click();
    await page.getByRole("timer").getByText("s left").waitFor();
    expect(await page.locator(".replay-position").textContent()).to.match(/^Step \d+$/);
    await button(page, "To the end").click();
    await page.getByText("Rollers down.").waitFor();
    await checkScreen(page, "wet-paint-replay");
  });
});
