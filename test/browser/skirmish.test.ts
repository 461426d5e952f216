import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, log, result, yourTurn } from "./duel-steps.js";
import { noteTravel, travels } from "./phone-steps.js";

const unit = (id: string, ...upgrades: string[]) => ({ id, upgrades });
const cell = (page: Page, name: RegExp) => page.getByRole("grid").getByRole("button", { name });
const total = (page: Page) => page.locator(".skirmish-total").first();
const lines = (page: Page) => log(page).locator("p");

/** Plays one activation with the pointer: an attack if there is one, else a move towards one or towards a beacon. */
async function activate(page: Page) {
  const step = async (target: ReturnType<typeof cell>) => {
    const before = await lines(page).count();
    await target.first().click();
    await lines(page).nth(before).waitFor();
  };
  const ended = () => lines(page).filter({ hasText: /(Knight|Archer|Captain)( \d)? (attacks|holds)/ });
  const before = await ended().count();
  const ready = cell(page, /can act/).first();
  if ((await page.getByRole("grid").locator("[aria-pressed]").count()) === 0) await ready.click();
  const attack = cell(page, /\. Attack /);
  const opening = cell(page, /in range of a foe/);
  if ((await attack.count()) === 0 && (await opening.count()) > 0) await step(opening);
  if ((await attack.count()) > 0) {
    await page.locator(".skirmish-order:not([aria-disabled])").first().waitFor();
    await step(attack);
  } else {
    const beacon = cell(page, /beacon.*Move here/);
    await step((await beacon.count()) > 0 ? beacon : cell(page, /Move here/));
  }
  await ended().nth(before).waitFor();
}

async function playOn(page: Page, hand: (page: Page) => Promise<void>, until = async () => false) {
  for (;;) {
    await page.locator(".skirmish-controls button:first-child:not([aria-disabled])").or(result(page)).waitFor();
    if ((await result(page).isVisible()) || (await until())) return;
    await hand(page);
  }
}

describe("the skirmish in a browser", () => {
  const site = useSite();

  it("builds an army in the lobby, and fights it to a result before a spectator", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "skirmish", { pointsLimit: 160, turnSeconds: 0, seed: 3 }, "hero");
    must(await ada.send("addBot", { roomId: room.id, as: "enemy", level: "normal" }));
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    const spectator = await site.open(`/room/${room.id}`);

    await button(page, "Build your own").click();
    await page.getByLabel("Army name").fill("<b>Lances</b>");
    for (const name of ["Knight", "Archer", "Captain", "Griffin"]) await button(page, `Add ${name}`).click();
    await button(page, "Ready").click();
    await page.getByText(/points over the limit/).waitFor();
    await button(page, "Remove Griffin").click();
    await button(page, "Upgrade Knight").click();
    await page.getByRole("checkbox", { name: /^Shield/ }).check();
    await checkScreen(page, "skirmish-upgrades");
    await button(page, "Done").click();
    const points = pointsOf([unit("knight", "shield"), unit("archer"), unit("captain")]);
    expect(await total(page).textContent()).to.include(`${points} of 160 points`);
    await checkScreen(page, "skirmish-lobby");
    expect(await spectator.content()).not.to.include("Lances");

    await button(page, "Ready").click();
    await spectator.getByText("<b>Lances</b>", { exact: true }).waitFor();
    await log(page).waitFor();
    expect(await page.getByText(/points over the limit/).count(), "an outdated refusal").to.equal(0);
    await playOn(page, activate, () => page.locator(".skirmish-roll").first().isVisible());
    await button(page, "Next unit").click();
    await checkScreen(page, "skirmish-battle");
    await checkScreen(spectator, "skirmish-watched");
    expect(await button(spectator, "Hold").count()).to.equal(0);
    await playOn(page, activate);

    await result(spectator).waitFor();
    const { state } = await site.get(`/api/rooms/${room.id}`);
    expect(state.board.units.h1).to.deep.include({ name: "Knight", upgrades: ["Shield"] });
    const standing = await spectator.locator(".standing").textContent();
    expect(standing).to.include(state.outlook.message).and.not.include("currently");
    expect(standing).to.include(`Heroes ${state.board.score.hero} beacon points`);
    await checkScreen(page, "skirmish-result");
  });

  it("saves, exports and imports an army, and takes it into a match by touch", async () => {
    const { token } = await site.player("Ada");
    const page = await site.open("/armies", { phone: true, token });
    await button(page, "Export or import").tap();
    const text = page.getByLabel(/^Army list/);
    await text.fill("Patrol\n- 2x Archr");
    await page.getByText('Line 2: There is no unit called "Archr". Did you mean Archer?').waitFor();
    await text.fill("Patrol\n- archer x2 (1 pt)");
    await checkScreen(page, "skirmish-import");
    await button(page, "Import").tap();
    await button(page, "Save").tap();
    await button(page, "Saved").waitFor();

    const elsewhere = await site.open("/armies", { token });
    await elsewhere.getByRole("button", { name: /^Shield Wall/ }).click();
    await checkScreen(elsewhere, "skirmish-builder");
    await elsewhere.getByRole("button", { name: /^Patrol/ }).click();
    await button(elsewhere, "Export or import").click();
    expect(await elsewhere.getByLabel(/^Army list/).inputValue()).to.match(/^Army: Patrol\n2x Archer \(/);
    await elsewhere.keyboard.press("Escape");
    await button(elsewhere, "Delete").click();
    await elsewhere.getByRole("button", { name: /^Patrol.*Saved/ }).waitFor({ state: "detached" });

    await page.reload();
    await button(page, "Fight a bot").tap();
    await log(page).getByText("Patrol").waitFor();
    expect(await cell(page, /: Archer \d, hero/).count()).to.equal(2);
  });

  it("is one click from the home page, and plays by keyboard alone", async () => {
    const page = await site.open("/");
    await page.getByRole("link", { name: "Play Skirmish" }).click();
    await yourTurn(page).waitFor();
    await page.keyboard.press("n");
    await page.keyboard.press("ArrowUp");
    expect(await page.locator(":focus").getAttribute("aria-label")).to.match(/^E7: .*Move here/);
    await checkScreen(page, "skirmish-first-turn");
    await page.keyboard.press("Enter");
    await log(page).getByText("moves from E8 to E7").waitFor();

    await playOn(page, async () => {
      const before = await lines(page).count();
      await page.keyboard.press("n");
      await page.locator(".skirmish-controls button:last-child:not([aria-disabled])").waitFor();
      await page.keyboard.press((await page.locator("button.skirmish-order").count()) > 0 ? "1" : "h");
      await lines(page).nth(before).waitFor();
    });
    expect(await log(page).textContent())
      .to.match(/ holds E7\.| attacks /)
      .and.match(/Victory for|A draw/);
  });

  it("shows a foe at the first tap, attacks by its button, and lets the other side see how", async () => {
    const [ada, bram] = [await site.player("Ada"), await site.player("Bram")];
    const hero = await site.host(ada, "skirmish", { turnSeconds: 0, seed: 1 }, "hero");
    const { room: enemy } = must(await bram.joinRoom<any>(hero.id, "enemy"));
    must(await hero.ready({ name: "Lone", units: [unit("captain", "long-reach")] }));
    must(await enemy.ready({ name: "Pack", units: [unit("wolf")] }));
    const page = await site.open(`/room/${hero.id}`, { token: ada.token, phone: true });
    const other = await site.open(`/room/${hero.id}`, {
      token: bram.token,
      reducedMotion: "no-preference",
      prepare: noteTravel,
    });
    await other.getByRole("grid").waitFor();
    await enemy.until(({ phase }) => phase === "playing");
    if (!enemy.isMyTurn) await button(page, "Hold").tap();
    await enemy.until(() => enemy.isMyTurn);
    must(await enemy.move({ unitId: "e1", to: { row: 5, col: 4 } }));
    must(await enemy.pass());

    await yourTurn(page).waitFor();
    await cell(page, /\. Attack Wolf/).tap();
    await page.getByRole("region", { name: "Unit" }).getByText("Wolf").waitFor();
    await checkScreen(page, "skirmish-aiming");
    expect(await log(page).textContent()).not.to.include("attacks");
    await page.getByRole("list", { name: "Orders" }).getByRole("button").tap();
    await log(other).getByText("Captain attacks Wolf").waitFor();
    // The enemy's field is turned round: the Wolf goes up it, and the shot comes down.
    const [move, shot] = await travels(other);
    expect([move!.stops, shot!.stops]).to.eql([
      ["0,400", "0,0"],
      ["0,-200", "0,0"],
    ]);
    expect(shot!.piece).to.include("skirmish-shot");

    const dice = () => other.locator(".skirmish-roll").innerText();
    const [rolled, { version }] = [await dice(), enemy];
    await checkScreen(other, "skirmish-shot");
    if (enemy.state.result === null) must(await enemy.resign());
    await other.goto(`${site.url}/replay/${hero.id}?version=${version}`);
    expect(await dice()).to.equal(rolled);
    expect(await other.locator(".trails g").count()).to.equal(1);
  });

  it("spends one unit for a double click on Hold", async () => {
    const [ada, bram] = [await site.player("Ada"), await site.player("Bram")];
    const hero = await site.host(ada, "skirmish", { turnSeconds: 0, seed: 1 }, "hero");
    const { room: enemy } = must(await bram.joinRoom<any>(hero.id, "enemy"));
    must(await hero.ready({ name: "Three", units: [unit("militia"), unit("militia"), unit("militia")] }));
    must(await enemy.ready({ name: "One", units: [unit("wolf")] }));
    await enemy.until(({ phase }) => phase === "playing");
    const waiting = () => Object.values<any>(hero.state.board.units).filter(({ ready }) => ready).length;
    while (waiting() > 2) {
      const room = hero.isMyTurn ? hero : enemy;
      must(await room.act(must(await room.legalActions()).actions.at(-1)!));
      await Promise.all([hero, enemy].map((other) => other.until(() => other.version >= room.version)));
    }
    const page = await site.open(`/room/${hero.id}`, { token: ada.token });
    await button(page, "Next unit").click();
    await button(page, "Hold").hover();
    // The second click comes after the answer to the first, when Hold would spend the last unit.
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await cell(page, /can act/)
        .nth(1)
        .waitFor({ state: "detached" });
      await page.getByRole("button", { name: "Hold", disabled: false }).waitFor();
    }
    expect((await site.get(`/api/rooms/${hero.id}`)).state.board.round).to.equal(1);
  });

  it("turns the field round for the enemy, whose caster learns and casts by its keys", async () => {
    const [ada, bram] = [await site.player("Ada"), await site.player("Bram")];
    const hero = await site.host(ada, "skirmish", { turnSeconds: 0, seed: 1 }, "hero");
    const { room: enemy } = must(await bram.joinRoom<any>(hero.id, "enemy"));
    must(await hero.ready({ name: "Bait", units: [unit("militia")] }));
    must(await enemy.ready({ name: "Coven", units: [unit("warlock", "spellbook")] }));
    const page = await site.open(`/room/${hero.id}`, { token: bram.token, reducedMotion: "no-preference" });
    const heroPasses = async () => void (hero.isMyTurn && must(await hero.act({ event: "pass", payload: {} })));
    const order = async (name: RegExp) => {
      await page.getByRole("button", { name, disabled: false }).last().waitFor();
      await page.keyboard.press("1");
    };

    await hero.until(({ phase }) => phase === "playing");
    await heroPasses();
    expect(await cell(page, /./).first().getAttribute("aria-label")).to.match(/^I9/);
    await order(/^Learn Evil Eye/);
    await hero.until(({ board }) => board.units.e1.spells.length === 1);
    await heroPasses();
    await order(/^Cast Evil Eye at Militia/);
    await log(page).getByText("Warlock casts Evil Eye at Militia: 1 damage.").waitFor();
  });
});
