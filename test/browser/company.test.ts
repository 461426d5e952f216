import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { button, log, playOn, resign, result, yourTurn } from "./duel-steps.js";

const MARKUP = "<img src=x onerror=alert(1)><b>WWWWWWWWW";

const quickMatch = (page: Page) =>
  page.getByRole("region", { name: "Duel" }).getByRole("button", { name: "Quick match" }).click();
const chat = (page: Page) => page.getByRole("log", { name: "Chat" });

async function say(page: Page, text: string) {
  await page.getByLabel("Message").fill(text);
  await page.getByLabel("Message").press("Enter");
  await chat(page).getByText(text).waitFor();
}

describe("finding company in a browser", () => {
  const site = useSite();

  it("pairs two people by quick match, rates them, and gives them a rematch and another game", async () => {
    const ada = await site.open("/leaderboard", { name: "Ada" });
    await ada.getByText("Nobody is rated yet.").waitFor();
    await checkScreen(ada, "leaderboard-empty");
    await ada.getByRole("link", { name: "Duskhall" }).click();
    const bram = await site.open("/", { name: "Bram" });
    for (const page of [ada, bram]) await quickMatch(page);
    for (const page of [ada, bram]) await log(page).getByText("The match begins.").waitFor();
    const rated = ada.url();
    expect(bram.url()).to.equal(rated);

    await Promise.all([ada, bram].map((page) => playOn(page, { most: 1 })));
    await resign(bram);
    await result(ada)
      .getByText(/by resignation\. Your rating is now \d+ \(\+\d+\)/)
      .waitFor();
    await button(ada, "Rematch").click();
    await ada.getByText("Waiting for Bram to be ready.").waitFor();
    await result(bram).getByText("Ada wants to play again.").waitFor();
    await checkScreen(bram, "rematch-offered");
    await button(bram, "Accept the rematch").click();
    await ada.locator(".turn").waitFor();
    await bram.locator(".turn").waitFor();
    expect(ada.url()).to.equal(bram.url()).and.not.equal(rated);

    await Promise.all([ada, bram].map((page) => playOn(page, { most: 1 })));
    await resign(ada);
    await ada.getByRole("button", { name: "Haunted Mansion with the same group" }).click();
    await bram.getByRole("button", { name: "Accept the next game" }).click();
    await bram.getByRole("heading", { name: "Haunted Mansion", level: 1 }).waitFor();
    await yourTurn(bram).waitFor();

    await ada.getByRole("link", { name: "Leaderboard" }).click();
    await ada.getByRole("table").waitFor();
    expect(await ada.getByRole("table").getByRole("link").allInnerTexts()).to.deep.equal(["Ada", "Bram"]);
    await checkScreen(ada, "leaderboard");
    await ada.getByRole("table").getByRole("link", { name: "Bram" }).click();
    await ada.locator(".past-match").nth(1).waitFor();
    const outcomes = await ada.locator(".past-match > b").allTextContents();
    expect(outcomes.join()).to.match(/^Won ,Lost −\d+$/);
    await checkScreen(ada, "player");
  });

  it("can cancel a search, and offers a bot when nobody comes", async () => {
    const leaver = await site.open("/");
    await quickMatch(leaver);
    await button(leaver, "Cancel").click();

    const page = await site.open("/");
    await page.clock.install();
    await quickMatch(page);
    await page.getByText("Looking for another player").waitFor();
    await page.clock.fastForward(9000);
    await button(page, "Play a bot instead").waitFor();
    await checkScreen(page, "quick-match");
    await button(page, "Play a bot instead").click();
    await yourTurn(page).waitFor();
    expect(await page.locator(".duelist.side-enemy").innerText()).to.match(/easy bot/i);
    expect(new URL(leaver.url()).pathname).to.equal("/");
  });

  it("has a chat with a mute, keeps spectators' words until the end, and shows markup as text", async () => {
    const { hero, enemy, ada } = await site.duel({}, MARKUP);
    const player = await site.open(`/room/${hero.id}`, { token: ada.token });
    const watcher = await site.open(`/room/${hero.id}`, { name: "Wren" });
    await say(watcher, "Learn the cheap one");
    await enemy.chat(`<a href="/">${"W".repeat(200)}</a>`);
    await say(player, "Good luck");
    await chat(player).getByText(`${MARKUP}: <a href="/">WWW`).waitFor();
    expect(await chat(player).innerText()).not.to.include("cheap");
    expect(await player.locator("main img, main a, main bdi *").count()).to.equal(0);
    await checkScreen(player, "chat");

    await button(player, `Mute ${MARKUP}`).click();
    await button(player, `Unmute ${MARKUP}`).waitFor();
    expect(await chat(player).innerText()).to.equal("Ada: Good luck");
    await enemy.resign();
    await chat(player).getByText("Wren (watching): Learn the cheap one").waitFor();
    await log(player).getByText(MARKUP).first().waitFor();
    await checkScreen(player, "long-name");
  });

  it("renames a player, and carries them to another device only once that is agreed", async () => {
    const laptop = await site.open("/identity");
    await laptop.getByLabel("Your name").fill("  Morwenna ");
    await button(laptop, "Rename").click();
    await laptop.getByRole("heading", { name: "Morwenna" }).waitFor();
    await button(laptop, "Show my secret link").click();
    await checkScreen(laptop, "identity");
    const { pathname, search, hash } = new URL(await laptop.getByLabel("Your secret link").inputValue());
    expect(search).to.equal("");

    const phone = await site.open(pathname + hash, { name: "Old self", phone: true });
    await button(phone, "Stay as Old self").waitFor();
    expect(phone.url()).not.to.include("token");
    await checkScreen(phone, "identity-arrival");
    await button(phone, "Stay as Old self").tap();
    await phone.reload();
    await phone.getByRole("heading", { name: "Old self" }).waitFor();

    await phone.goto(`${site.url}/identity#token=cut-off`);
    await phone.getByRole("heading", { name: "That key does not fit" }).waitFor();
    await phone.goto(site.url + pathname + hash);
    await button(phone, "Continue as Morwenna").tap();
    await phone.getByRole("heading", { name: "Morwenna", exact: true }).waitFor();
  });
});
