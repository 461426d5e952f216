import { expect } from "chai";
import type { Response } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { abort, button, log, result, yourTurn } from "./duel-steps.js";

const GAMES = ["Duel", "Skirmish", "Haunted Mansion"];

const slug = (game: string) => game.toLowerCase().replace(" ", "-");

describe("the home page", () => {
  const site = useSite();

  it("says so when no room is open, and has each game's rules a click away", async () => {
    const page = await site.open("/");
    await page.getByText("Nobody is waiting.").waitFor();
    await page.getByText("No public match").waitFor();
    await checkScreen(page, "home-empty");
    expect(await page.evaluate("document.getAnimations().length"), "with reduced motion").to.equal(0);
    for (const game of GAMES) {
      await page.getByRole("button", { name: `Rules: ${game}` }).click();
      await page.getByRole("dialog").getByRole("heading", { level: 3 }).first().waitFor();
      await checkScreen(page, `rules-${slug(game)}`);
      if (game === "Duel") await page.getByText("The one player who moves second starts with 3 more.").waitFor();
      await page.keyboard.press("Escape");
      await page
        .getByRole("button", { name: `Rules: ${game}` })
        .and(page.locator(":focus"))
        .waitFor();
    }
  });

  for (const game of GAMES) {
    it(`leads to a playable turn in one click, back to that seat, and on to its replay: ${game}`, async () => {
      const page = await site.open("/");
      await page.getByRole("link", { name: `Play ${game}` }).click();
      await yourTurn(page).waitFor();
      await page.locator(".board button:not([aria-disabled])").first().waitFor();
      await checkScreen(page, `first-turn-${slug(game)}`);
      await page.getByRole("link", { name: "Duskhall" }).click();
      await page.getByRole("link", { name: "Back to your seat" }).click();
      await abort(page);
      await result(page).getByRole("link", { name: "Replay" }).click();
      await button(page, "To the end").click();
      await page.getByText("The end", { exact: true }).waitFor();
      await checkScreen(page, `replay-${slug(game)}`);
    });
  }

  it("takes at most 200 KB up to a duel's first turn, all from this site, with assets cached for good", async () => {
    const responses: Response[] = [];
    const page = await site.open("/", {
      prepare: (page) => page.on("response", (response) => responses.push(response)),
    });
    const total = async () => {
      const sizes = await Promise.all(responses.map((response) => response.request().sizes()));
      return sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
    };
    await page.evaluate("document.fonts.ready");
    const home = await total();
    await page.getByRole("link", { name: "Play Duel" }).click();
    await log(page).getByText("The match begins.").waitFor();

    console.log(`      ${home} bytes for the home page, ${await total()} with the duel`);
    expect(await total()).to.be.within(home + 1, 200_000);
    for (const response of responses) {
      const { origin, pathname } = new URL(response.url());
      expect(origin).to.equal(site.url);
      if (pathname.startsWith("/assets/"))
        expect(response.headers()["cache-control"], pathname).to.include("immutable");
    }
  });

  it("lists open rooms, and shows who is winning a live match as it changes", async () => {
    await site.host(await site.player("Cy"), "duel", { teamSize: 2 }, "enemy");
    const { hero, enemy } = await site.duel({ rules: "classic" });
    const page = await site.open("/");
    const match = page.getByRole("region", { name: "Live matches" }).getByRole("link", { name: /Ada vs Bram/ });
    await match.filter({ hasText: /Heroes 100 health\s*Enemies 100 health/ }).waitFor();
    await page.getByRole("link", { name: /Cy.*2 hero seats free.*1 enemy seat free/ }).waitFor();
    await checkScreen(page, "home");

    const spell = hero.state.board.tome.find((card: any) => card.evilness < 7);
    for (const move of [() => hero.learnSpell({ spellId: spell.id }), () => hero.attack({ targetId: "enemy1" })]) {
      if (!hero.isMyTurn) await enemy.pass();
      await hero.until(() => hero.isMyTurn);
      expect(await move()).to.include({ ok: true });
      await enemy.until(() => enemy.isMyTurn);
    }
    await match.filter({ hasText: `Enemies ${100 - spell.power} health` }).click();
    await log(page).getByText(`Ada hits Bram with ${spell.name}`).waitFor();
  });

  it("copies an invite link without the clipboard API, as on plain HTTP, and with no localhost in it", async () => {
    const room = await site.host(await site.player("Ada"), "duel", {}, "hero");
    const page = await site.open(`/room/${room.id}`, {
      async prepare(page) {
        await page.addInitScript("delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID");
        // The test's server listens on loopback only, so it has no such address to give.
        const json = { protocol: 1, publicUrl: null, lanUrl: "http://192.0.2.7:3000" };
        await page.route("**/api/server", (route) => route.fulfill({ json }));
      },
    });
    await eventually(async () => (await page.getByLabel("Invite link").inputValue()).includes("192.0.2.7"));
    await button(page, "Copy link").click();
    await page.getByText("Invite link copied.").waitFor();
    await page.getByLabel("Message").press("ControlOrMeta+V");
    expect(await page.getByLabel("Message").inputValue()).to.equal(
      `http://192.0.2.7:${new URL(site.url).port}/room/${room.id}`,
    );
  });
});
