import { readFile } from "node:fs/promises";
import { expect } from "chai";
import jsonPatch from "fast-json-patch";
import { checkScreen } from "../support/browser.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { button, log } from "./duel-steps.js";

describe("a replay in a browser", () => {
  const site = useSite({ onRedis: true });

  it("opens from the room's link, and can be stepped, scrubbed, played, linked to and downloaded", async () => {
    const { hero, enemy } = await site.duel({ rules: "classic", health: 40 });
    const start = hero.version;
    const played = [hero, enemy].map(async (room) => {
      while ((await room.until(({ result }) => room.isMyTurn || result !== null)).result === null) {
        const { actions } = (await room.legalActions()) as any;
        await room.act(actions[0]);
      }
    });
    await Promise.all(played);
    const page = await site.open(`/room/${hero.id}`, { permissions: ["clipboard-read", "clipboard-write"] });
    const at = (position: string) => page.locator(".replay-position").getByText(position, { exact: true }).waitFor();
    const health = async () => (await page.locator(".standing-figures b").allInnerTexts()).map(Number);

    await at("The end");
    await button(page, "To the start").click();
    await at("Turn 1");
    expect(await health()).to.deep.equal([40, 40]);
    await button(page, "Step forward").click();
    await at("Turn 2");
    expect(await log(page).innerText())
      .to.include("learns")
      .and.not.include("hits");
    await page.keyboard.press("ArrowRight");
    await at("Turn 3");
    await page.getByLabel("Position").fill("4");
    await at("Turn 5");
    const atTurnFive = await health();
    expect(Math.max(...atTurnFive)).to.be.below(40);
    await checkScreen(page, "replay");

    await page.waitForURL(`**?version=${start + 4}`);
    await page.reload();
    await at("Turn 5");

    await button(page, "Link to step").click();
    await page.getByText("Link to this step copied.").waitFor();
    const link = new URL(await page.evaluate("navigator.clipboard.readText()"));
    await page.goto(site.url + link.pathname + link.search);
    await at("Turn 5");
    expect(await health()).to.deep.equal(atTurnFive);

    await page.goto(`${site.url}/replay/${hero.id}?turn=3`);
    await at("Turn 3");

    await page.getByLabel("Speed").selectOption("8");
    await button(page, "Play").click();
    await at("The end");
    expect(await health()).to.include(0);

    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
    const { state, diffs } = JSON.parse(await readFile(await download.path(), "utf8"));
    for (const { patch } of diffs) jsonPatch.applyPatch(state, patch);
    expect(state).to.deep.equal(hero.state);
  });

  it("opens from the room's link once the room has gone to the archive", async () => {
    await site.configure({ finishedRoomSeconds: 0.1 });
    const { hero, enemy } = await site.duel();
    await enemy.resign();
    await eventually(async () => !(await hero.chat("Still here?")).ok);
    const page = await site.open(`/room/${hero.id}`);
    await log(page).getByText("Bram resigns.").waitFor();
  });

  it("shows a match that is still running live", async () => {
    const { hero } = await site.duel();
    const page = await site.open(`/replay/${hero.id}`);
    await page.locator(".turn").waitFor();
    expect(page.url()).to.equal(`${site.url}/room/${hero.id}`);
  });
});
