import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { abort, button, log, result } from "./duel-steps.js";
import { region, roomIdOf, sees } from "./lobby-steps.js";
import { UPRIGHT } from "./phone-steps.js";

const ARCHERS = { name: "Patrol", units: Array(3).fill({ id: "archer", upgrades: [] }) };
const units = (page: Page) => page.getByRole("list", { name: "Your units" }).getByRole("listitem");

/** Taps one spot again and again, as a quick finger does, waiting between taps for what each has done. */
async function tapsOn(page: Page, name: string | RegExp, count: number, hasDone: (taps: number) => Promise<unknown>) {
  await button(page, name).hover();
  for (let taps = 1; taps <= count; taps++) {
    await page.mouse.down({ clickCount: taps });
    await page.mouse.up({ clickCount: taps });
    await hasDone(taps);
    await page.evaluate("new Promise(requestAnimationFrame)");
  }
}

describe("what the screen shows", () => {
  const site = useSite();

  async function solo(game: string, options: object, side: string, bots: string[], loadout?: unknown) {
    const ada = await site.player("Ada");
    const room = await site.host(ada, game, { turnSeconds: 0, seed: 1, ...options }, side);
    for (const side of bots) must(await room.addBot(side, "easy"));
    must(await room.ready(loadout as any));
    return { ada, room };
  }

  it("is the name that is played, and one that is refused holds up Ready", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "duel", {}, "hero");
    must(await room.addBot("enemy", "easy"));
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    await page.getByLabel("Your name").fill("\u3164");
    await button(page, "Ready").click();
    await page.getByText(/You are not ready yet.*must not be empty/).waitFor();
    await page.getByLabel("Your name").fill("Morgana");
    await button(page, "Ready").click();
    await page.locator(".duelist.side-hero", { hasText: "Morgana" }).waitFor();
  });

  it("is the limit that is played, and Add stays under the finger", async () => {
    const page = await site.open("/armies", { name: "Ada", viewport: UPRIGHT });
    await tapsOn(page, "Add Militia", 3, (taps) =>
      units(page)
        .nth(taps - 1)
        .waitFor(),
    );
    expect(await units(page).filter({ hasText: "Militia" }).count()).to.equal(3);

    await page.getByLabel("Points limit").fill("3000");
    await button(page, "Fight a bot").click();
    await page.locator("input:focus:invalid").waitFor();
    await page.getByLabel("Points limit").fill("150");
    await button(page, "Fight a bot").click();
    await page.waitForURL(/room/);
    expect((await site.get(`/api/rooms/${roomIdOf(page)}`)).state.options.pointsLimit).to.equal(150);
  });

  it("keeps an army through a visit to the other side", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "skirmish", {}, "hero");
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    await button(page, "Build your own").click();
    await button(page, "Add Archer").click();
    await button(page, "Switch to enemy").click();
    await button(page, "Switch to hero").waitFor();
    await region(page, "Choose an army").locator(".skirmish-card").first().click();
    await button(page, "Switch to hero").click();
    await units(page).getByText("Archer").waitFor();
    expect(await units(page).count()).to.equal(1);
  });

  it("calls an aborted skirmish off, and shows a late watcher the result", async () => {
    const { ada, room } = await solo("skirmish", { pointsLimit: 150 }, "hero", ["enemy"], ARCHERS);
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    await abort(page);
    await result(page).getByRole("heading", { name: "Called off" }).waitFor();
    expect(await page.locator("main").innerText()).not.to.match(/draw/i);

    const { hero, enemy } = await site.duel();
    for (let moves = 0; moves < 2; moves++) {
      const mover = await Promise.any([hero, enemy].map((one) => one.until(() => one.isMyTurn).then(() => one)));
      must(await mover.act({ event: "pass", payload: {} }));
      await Promise.all([hero, enemy].map((one) => one.until(() => one.version >= mover.version)));
    }
    must(await enemy.resign());
    const watcher = await site.open(`/room/${hero.id}`, { phone: true, viewport: UPRIGHT });
    await watcher.locator(".standing-sentence").getByText("The heroes won").waitFor();
    await button(watcher, "Step back").tap();
    const step = watcher.locator(".replay-step").getByText(/rests/);
    await step.waitFor();
    const { y, height } = (await step.boundingBox())!;
    expect(y + height, "the foot of the step's words").to.be.below(UPRIGHT.height - 44);
    await checkScreen(watcher, "late-watcher");
  });

  it("takes each quick press of an arrow as a step, and walks into no marked room", async () => {
    const floorplan = Array.from({ length: 11 }, (_, row) => (row === 0 ? "E.........." : "..........."));
    floorplan[10] = "..........G";
    const { ada, room } = await solo("mansion", { floorplan }, "explorer", []);
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    const me = () => room.state.board.players[room.seatId!];
    await tapsOn(page, /^Go left/, 5, async (taps) => {
      await room.until(() => me().col === 5 - taps);
      await page.locator(".mansion-pad .up:not([aria-disabled])").waitFor();
    });

    await button(page, /^Danger/).click();
    await page.locator('[data-room="A5"]').click();
    await page.locator(".mansion-mark.danger").waitFor();
    await page.locator('[data-room="A5"]').click();
    await page.getByText("To rub the mark out").waitFor();
    expect([me().row, me().col, await log(page).getByText("A5").count()]).to.eql([5, 0, 1]);
  });

  it("fits each game on a big screen, and says so when there is no such game", async () => {
    const page = await site.open("/watch?game=chess", { viewport: { width: 1920, height: 1080 } });
    await sees(page, "The link names a game that is not played here.");
    await solo("mansion", { size: 15, private: false }, "explorer", []);
    await solo("skirmish", { pointsLimit: 150, private: false }, "hero", ["enemy"], ARCHERS);
    await site.duel();
    for (const game of ["mansion", "skirmish", "duel"]) {
      await page.goto(`${site.url}/watch/featured?game=${game}`);
      const { y, height } = (await page.locator(".board:has(> *)").boundingBox())!;
      if (process.env.SCREENSHOTS === "1") await page.screenshot({ path: `screenshots/big-screen-${game}.png` });
      expect(y + height, game).to.be.at.most(1080);
    }
  });
});
