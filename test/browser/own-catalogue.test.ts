import { expect } from "chai";
import type { Locator } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { fixtureGame } from "../support/outside-site.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, log, resign, result } from "./duel-steps.js";
import { createRequire } from "node:module";

const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json");

async function expectIcon(within: Locator, name: string) {
  const paths = await Promise.all((await within.locator("path").all()).map((path) => path.getAttribute("d")));
  expect(
    paths.filter((path) => path && icons[name].body.includes(path)),
    name,
  ).to.have.length(1);
}

describe("a host's own catalogue in the browser", () => {
  const site = useSite();
  beforeEach(() => site.configure({ games: [fixtureGame("frost.ts"), "skirmish", fixtureGame("winter.ts")] }));

  it("is a duel with the duel's screen, pictures for its spells, and hints in its replay", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "frost", { rules: "classic", turnSeconds: 0 }, "hero");
    must(await room.addBot("enemy", "normal"));
    must(await room.ready());
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    const icicle = page.locator("button.duel-card", { hasText: "Icicle" });
    await icicle.waitFor();
    await expectIcon(icicle, "ice-bolt");
    await checkScreen(page, "frost-duel");
    must(await room.learnSpell({ spellId: "icicle" }));
    await log(page).getByText("Normal bot learns Blood Boil.").waitFor();
    await resign(page);
    await result(page).getByRole("link", { name: "Replay" }).click();
    await button(page, "What would it play?").click();
    await page.getByText("As Ada, it would learn Blizzard.").waitFor();
  });

  it("is a skirmish whose builder sells its units, and keeps its armies apart", async () => {
    const page = await site.open("/", { name: "Ada" });
    await page.getByRole("link", { name: "Army builder" }).click();
    await button(page, "Add Archer").waitFor();
    expect(await button(page, "Add Snow Dwarf").count()).to.equal(0);
    await page.getByRole("link", { name: "Winter war" }).click();
    await button(page, "Add Snow Dwarf").waitFor();
    await button(page, "Enemies").click();
    for (const name of ["Snow Dwarf", "Yeti"]) await button(page, `Add ${name}`).click();
    await expectIcon(page.getByRole("list", { name: "Your units" }), "bear-head");
    await button(page, "Upgrade Yeti").click();
    await page.getByRole("checkbox", { name: /^Fur Cloak/ }).check();
    await button(page, "Done").click();
    await button(page, "Save").click();
    await page.getByText("Saved · 89 points").waitFor();
    await checkScreen(page, "winter-builder");
    await button(page, "Fight a bot").click();
    await log(page).waitFor();
    const { state } = await site.get(`/api/rooms/${page.url().split("/").at(-1)}`);
    expect(state).to.include({ game: "winter", basedOn: "skirmish" });
    expect(state.board.units.e2).to.deep.include({ name: "Yeti", maxHealth: 10 });
    expect(state.board.units.h1.name).to.equal("Snow Dwarf");
    await checkScreen(page, "winter-battle");
  });
});
