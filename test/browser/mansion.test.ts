import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, log, result, yourTurn } from "./duel-steps.js";
import { holdKey, noteTravel, travels } from "./phone-steps.js";

const HOUSE = ["..G...E", ".P..W..", "..G....", "..U..S.", ".I.....", "....G..", "S......"];

const room = (page: Page, name: string) => page.locator(`[data-room="${name}"]`);
const way = (page: Page, direction: string) => page.getByRole("button", { name: `Go ${direction}:` });

/** Does something once it is this page's move, and waits for the log to tell of it. */
async function step(page: Page, deed: string | (() => Promise<unknown>), told: string) {
  await page.locator(".mansion-pad button:not([aria-disabled])").first().waitFor();
  await (typeof deed === "string" ? page.keyboard.press(deed) : deed());
  await log(page).getByText(told).waitFor();
}

describe("the mansion in a browser", () => {
  const site = useSite();

  async function alone(options: object, visit = {}) {
    const ada = await site.player("Ada");
    const lobby = await site.host(ada, "mansion", { turnSeconds: 0, seed: 1, ...options }, "explorer");
    must(await lobby.ready());
    return site.open(`/room/${lobby.id}`, { token: ada.token, ...visit });
  }

  it("starts alone in one click from the home page, with a hint and the rules at hand", async () => {
    const page = await site.open("/");
    await page.getByRole("link", { name: "Play Haunted Mansion" }).click();
    await yourTurn(page).waitFor();
    expect(await page.getByRole("note", { name: "Hint" }).innerText()).to.include("outer wall");
    await checkScreen(page, "mansion-start");
    for (const direction of ["left", "right", "up", "down"]) {
      await step(page, () => way(page, direction).click(), `goes ${direction}`);
    }
    await button(page, "Rules: Haunted Mansion").click();
    await page.getByRole("dialog").getByText("Poltergeist").waitFor();
    await checkScreen(page, "mansion-rules");
  });

  it("lets two explorers escape together, one by keyboard and one by touch", async () => {
    const host = await site.player("Ada");
    const { id } = await site.host(host, "mansion", { seed: 1 }, "explorer");
    const ada = await site.open(`/room/${id}`, { token: host.token });
    await ada.getByText("Draw your own floorplan").click();
    await ada.getByLabel("One line a row").fill("...\n\n.g.\n..e");
    await button(ada, "Use this floorplan").click();
    await ada.getByText("line 3 has G in the middle room").waitFor();
    await checkScreen(ada, "mansion-lobby");
    await ada.getByLabel("One line a row").fill(HOUSE.join("\n").toLowerCase());
    await button(ada, "Use this floorplan").click();
    const ben = await site.open(`/room/${id}`, { name: "Ben", phone: true });
    await ben.getByText("secret floorplan").waitFor();
    await button(ben, "Join as explorer").tap();
    await button(ben, "Ready").tap();
    await button(ada, "Ready").click();

    await step(ada, "a", "The doors slam shut behind Ada.");
    await ada.getByRole("region", { name: "Ghoul" }).getByText("you smell like supper").waitFor();
    await room(ben, "C4").locator(".mansion-doors").waitFor();
    expect(await way(ben, "left").getAttribute("title")).to.equal("Those doors are locked for good.");

    for (const key of ["3", "ArrowRight", "ArrowRight", "ArrowUp"]) await ada.keyboard.press(key);
    await room(ada, "F3").and(ada.locator(":focus")).press("Enter");
    await room(ben, "F3").getByText("Marked: Go here.").waitFor();
    await button(ben, "Danger").tap();
    await room(ben, "C3").tap();
    await room(ada, "C3").getByText("Marked: Danger.").waitFor();

    await step(ben, () => room(ben, "E4").tap(), "Ben goes right to E4");
    await step(ben, () => way(ben, "right").tap(), "Ben eats a Scooby Snack");
    await step(ada, () => room(ada, "F4").click(), "Ada goes right to E4");
    await step(ada, "ArrowRight", "Ada goes right to F4");
    await step(ben, () => room(ben, "F3").tap(), "Ben goes up to F3");
    await step(ada, "w", "Ada goes up to F3");
    await step(ben, () => room(ben, "F2").tap(), "Ben goes up to F2");
    await checkScreen(ada, "mansion");
    const watcher = await site.open(`/room/${id}`);
    await watcher.getByRole("cell", { name: "F2: Explored. Whispers from 1 room next door." }).waitFor();
    expect(await watcher.getByRole("cell", { name: /^G1: Unexplored/ }).count()).to.equal(1);
    await checkScreen(watcher, "mansion-spectator");

    await step(ada, "ArrowUp", "Ada goes up to F2");
    await step(ben, () => room(ben, "F1").tap(), "Ben goes up to F1");
    await step(ada, "d", "Ada goes right to G2");
    await step(ben, () => room(ben, "G1").tap(), "Ben finds the exit");
    await step(ada, "ArrowUp", "Ada finds the exit");
    for (const page of [ada, ben]) await result(page).getByRole("heading", { name: "You escaped!" }).waitFor();
    await watcher.getByRole("cell", { name: /^E2: Wraith/ }).waitFor();
    await checkScreen(ada, "mansion-escaped");
  });

  it("shows a step and a chase happen, once for a held key, and the monster's words in the replay", async () => {
    const page = await alone(
      { floorplan: HOUSE, courage: 20 },
      { reducedMotion: "no-preference", prepare: noteTravel },
    );
    await step(page, "ArrowUp", "goes up");
    const seen = page.locator(".floater", { hasText: "−10" }).waitFor();
    await way(page, "left").and(page.locator(":not([aria-disabled])")).waitFor();
    await holdKey(page, "ArrowLeft", async () => {
      await log(page).getByText("chases Ada back").waitFor();
      await way(page, "left").and(page.locator(":not([aria-disabled])")).waitFor();
    });
    await seen;
    await page.getByRole("img", { name: "Courage: 10 of 20" }).waitFor();
    // The step is drawn before the chase is known. Each carries on from whatever is still under way.
    expect((await travels(page)).map(({ stops }) => stops.slice(-2))).to.eql([
      ["0,100", "0,0"],
      ["100,0", "0,0"],
      ["-100,0", "0,0"],
    ]);
    const speech = page.getByRole("region", { name: "Ghost" });
    const words = await speech.innerText();
    await page.reload();
    expect(await speech.innerText()).to.equal(words);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await checkScreen(page, "mansion-fright");
    await step(page, "ArrowLeft", "courage is gone");
    await result(page).getByRole("heading", { name: "The mansion keeps you" }).waitFor();
    expect(await travels(page), "travel with reduced motion").to.eql([]);

    await result(page).getByRole("link", { name: "Replay" }).click();
    await button(page, "To the end").click();
    await button(page, "Step back").click();
    expect(await speech.innerText()).to.equal(words);
    await button(page, "Step back").click();
    await speech.waitFor({ state: "detached" });
  });
});
