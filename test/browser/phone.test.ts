import { expect } from "chai";
import type { Locator, Page } from "playwright-core";
import type { Client, Room } from "#sdk/index.js";
import { MOST_UNITS } from "#shared/games/skirmish/army/limits.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, log, playTurn, playable, result, yourTurn } from "./duel-steps.js";
import { SIDEWAYS, UPRIGHT, checkPhone, expectOneScreen, noteScrolling, touch } from "./phone-steps.js";

const lines = (page: Page) => log(page).locator("p");
const notice = (page: Page, text: string | RegExp) => page.locator(".notices").getByText(text).waitFor();
const cell = (page: Page, words: string) => page.locator(`.skirmish-cell[aria-label*="${words}"]`);
const troop = (id: string, count: number) => Array(count).fill({ id, upgrades: [] });

/** Touches a control, and waits for the log to tell what came of it. */
async function act(control: Locator) {
  const before = await lines(control.page()).count();
  await touch(control);
  await lines(control.page()).nth(before).waitFor();
}

/** Takes a turn whenever `ready` shows, until the result is on the screen or there has been `enough`. */
async function playOn(ready: Locator, turn: () => Promise<unknown>, enough = () => false) {
  const page = ready.page();
  for (;;) {
    await ready.or(result(page)).first().waitFor();
    if (enough() || (await result(page).isVisible())) return;
    await turn();
  }
}

async function expectResultInView(page: Page, name: string) {
  await expectOneScreen(page);
  const { y, height } = (await result(page).boundingBox())!;
  expect([y, y + height].every((edge) => edge >= 0 && edge <= page.viewportSize()!.height)).to.equal(true);
  await checkPhone(page, name);
}

for (const viewport of [UPRIGHT, SIDEWAYS])
  describe(`a match by touch at ${viewport.width} by ${viewport.height}, with no scrolling`, () => matchesAt(viewport));

function matchesAt(viewport: typeof UPRIGHT) {
  const site = useSite();

  const onPhone = (room: Room<any>, { token }: Client) =>
    site.open(`/room/${room.id}`, { token, phone: true, viewport, prepare: noteScrolling });

  async function againstBots(
    game: string,
    options: object,
    side: string,
    bots: string[],
    loadout?: unknown,
    name = "Ada",
  ) {
    const ada = await site.player(name);
    const room = await site.host(ada, game, { turnSeconds: 300, seed: 1, ...options }, side);
    for (const side of bots) must(await room.addBot(side, "easy"));
    must(await room.ready(loadout as any));
    return { room, page: await onPhone(room, ada) };
  }

  it("plays a duel to its end, with the log, the chat and the rules a tap away", async () => {
    const { ada, hero, enemy } = await site.duel({ health: 60, turnSeconds: 300, seed: 1 });
    const page = await onPhone(hero, ada);
    const answer = async () => {
      await enemy.until(() => enemy.version >= hero.version);
      if (enemy.isMyTurn) must(await enemy.act(must(await enemy.legalActions()).actions[0]!));
    };
    const turn = async () => {
      await playTurn(page, touch);
      await hero.until(() => !hero.isMyTurn);
      await answer();
    };
    await answer();
    await page.getByRole("timer").waitFor();
    await playOn(playable(page), turn, () => hero.state.turn!.number > 6);

    const { version } = hero;
    await touch(page.locator(".duel-tome .side-enemy"));
    await touch(page.getByRole("region", { name: "Chosen" }).getByRole("button"));
    await notice(page, /evil/i);
    await touch(playable(page));
    await checkPhone(page, "phone-duel");
    must(await enemy.chat("Well played"));
    await touch(button(page, "Chat, 1 unread"));
    await touch(page.getByLabel("Message"));
    await page.keyboard.type("1 rest\n");
    await page.getByRole("log", { name: "Chat" }).getByText("1 rest").waitFor();
    await checkPhone(page, "phone-chat");
    await touch(button(page, "Log"));
    await button(page, "Chat").waitFor();
    await touch(lines(page).last());
    await touch(button(page, "Back to the board"));
    await touch(button(page, "Rules: Duel"));
    await touch(button(page, "Close"));
    expect(hero.version, "the version after only looking").to.equal(version);

    await playOn(playable(page), turn);
    await expectResultInView(page, "phone-duel-result");
    await touch(result(page).getByRole("link", { name: "Replay" }));
    await touch(button(page, "To the end"));
    await checkPhone(page, "phone-replay");
  });

  it("plays a duel of ten to its end, where a press on a duelist aims or says why not", async () => {
    const bots = ["hero", "hero", "hero", "enemy", "enemy", "enemy", "enemy", "neutral", "neutral"];
    const { room, page } = await againstBots("duel", { teamSize: 4, neutrals: 2, health: 40 }, "hero", bots);
    const duelist = (seatId: string) => page.locator(`.duelist-press[aria-label$="${room.state.seats[seatId]!.name}"]`);
    const turn = () => playTurn(page, touch);
    await turn();
    await yourTurn(page).waitFor();

    await touch(page.locator(".duel-hand .duel-card"));
    await touch(duelist("neutral2"));
    await duelist("neutral2").and(page.locator('[aria-pressed="true"]')).waitFor();
    expect(await page.locator(".duel-reader .primary").innerText()).to.equal("Cast");
    await checkPhone(page, "phone-duel-teams");
    await touch(duelist("hero2"));
    await notice(page, "is on your side");

    await page.setViewportSize({ width: 1280, height: 600 });
    await page.getByRole("link", { name: "Watch" }).waitFor();
    expect(await page.evaluate("scrollTo(0, 10000), scrollY")).to.be.above(100);
    expect((await page.getByRole("timer").boundingBox())!.y, "the clock on a desktop").to.be.within(0, 120);
    await page.setViewportSize(viewport);
    await page.reload();

    await playOn(playable(page), turn);
    await expectResultInView(page, "phone-duel-teams-result");
  });

  it("fits the whole classic tome, for a neutral among ten", async () => {
    const bots = ["hero", "hero", "hero", "hero", "enemy", "enemy", "enemy", "enemy", "neutral"];
    const options = { rules: "classic", teamSize: 4, neutrals: 2 };
    const { room, page } = await againstBots("duel", options, "neutral", bots, undefined, "Wilhelmina Worthington W");
    await playTurn(page, touch);
    await yourTurn(page).waitFor();
    expect(await page.locator(".duel-tome button").count()).to.equal(room.state.board.tome.length);
    await touch(page.locator(".duel-tome button").last());
    await checkPhone(page, "phone-duel-classic");
  });

  /** One activation: an attack if there is one, else a move towards one or towards a beacon. */
  async function activate(page: Page) {
    const has = async (part: Locator) => (await part.count()) > 0;
    const ended = lines(page).filter({ hasText: /(Archer|Militia)( \d+)? (attacks|holds)/ });
    const before = await ended.count();
    if (!(await has(page.locator(".skirmish-cell[aria-pressed]")))) await touch(cell(page, "can act"));
    const [foe, opening] = [cell(page, ". Attack "), cell(page, "in range of a foe")];
    if (!(await has(foe)) && (await has(opening))) await act(opening);
    if (await has(foe)) {
      await touch(foe);
      await act(page.locator("button.skirmish-order:not([aria-disabled])"));
    } else {
      const beacon = page.locator(".skirmish-cell.zone.reachable");
      await act((await has(beacon)) ? beacon : button(page, "Hold"));
    }
    await ended.nth(before).waitFor();
  }
  const mayCommand = (page: Page) => page.locator(".skirmish-controls button:first-child:not([aria-disabled])");

  it("plays a skirmish to its end", async () => {
    const army = { name: "Patrol", units: troop("archer", 3) };
    const { room, page } = await againstBots("skirmish", { pointsLimit: 150 }, "hero", ["enemy"], army);
    let hasLooked = false;
    await playOn(mayCommand(page), async () => {
      if (!hasLooked && (hasLooked = await page.locator(".skirmish-roll").first().isVisible()))
        await checkPhone(page, "phone-skirmish-dice");
      await activate(page);
    });
    expect(hasLooked, "whether dice were shown").to.equal(true);
    expect(room.state.result).not.to.equal(null);
    await expectResultInView(page, "phone-skirmish-result");
  });

  it("fits the largest armies", async () => {
    const army = { name: "Levy", units: troop("militia", MOST_UNITS) };
    const { room, page } = await againstBots(
      "skirmish",
      { pointsLimit: 2000, turnSeconds: 0, bankSeconds: 600 },
      "hero",
      ["enemy"],
      army,
    );
    await playOn(
      mayCommand(page),
      () => activate(page),
      () => room.state.turn!.number > 4,
    );
    await touch(cell(page, ", enemy,").last());
    await page.getByRole("region", { name: "Unit" }).waitFor();
    await checkPhone(page, "phone-skirmish-large");
  });

  const way = (page: Page, direction: string) => page.locator(`.mansion-pad .${direction}:not([aria-disabled])`);

  it("plays a mansion to its end, by the pad and by the map", async () => {
    const floorplan = [".......", ".......", ".......", "..G....", ".......", ".......", "......E"];
    const { page } = await againstBots("mansion", { floorplan }, "explorer", []);
    await act(way(page, "left"));
    await page.getByRole("region", { name: "Ghost" }).waitFor();
    await checkPhone(page, "phone-mansion-fright");
    await touch(page.locator('[data-room="C4"]'));
    await notice(page, /^C4: Ghost.*Only the arrows/);
    await touch(button(page, "Danger"));
    await act(page.locator('[data-room="C4"]'));
    for (const name of ["E4", "F4", "G4"]) {
      await way(page, "down").waitFor();
      await act(page.locator(`[data-room="${name}"]`));
    }
    await checkPhone(page, "phone-mansion");
    await playOn(way(page, "down"), () => act(way(page, "down")));
    await result(page).getByText("You escaped!").waitFor();
    expect(await log(page).getByText("chases Ada back").count()).to.equal(1);
    await expectResultInView(page, "phone-mansion-result");
  });

  it("fits a party of eight in the largest mansion, and keeps the explorer in view", async () => {
    const { page } = await againstBots("mansion", { size: 25 }, "explorer", Array(7).fill("explorer"));
    await way(page, "right").waitFor();
    await act(page.locator('[data-room="N13"]'));
    await act(way(page, "left"));
    const [frame, me] = await Promise.all(
      [".mansion-frame", ".mansion-token.me"].map((part) => page.locator(part).boundingBox()),
    );
    expect(me!.x).to.be.within(frame!.x, frame!.x + frame!.width - me!.width);
    expect(me!.y).to.be.within(frame!.y, frame!.y + frame!.height - me!.height);
    await checkPhone(page, "phone-mansion-large");
  });
}
