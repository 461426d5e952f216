import { expect } from "chai";
import { CLASSIC_SPELLS } from "#shared/games/duel/catalogue.js";
import { checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, log, playOn, playTurn, playable, result, yourTurn } from "./duel-steps.js";

describe("the duel in a browser", () => {
  const site = useSite();

  it("is played to its result by two people with a spectator, through a reload", async () => {
    const ada = await site.open("/", { name: "Ada" });
    await ada.getByRole("region", { name: "Duel" }).getByRole("button", { name: "Invite a friend" }).click();
    await ada.getByLabel("Health").fill("40");
    await ada.getByLabel("Health").press("Enter");
    await checkScreen(ada, "lobby-host");
    const path = new URL(await ada.getByLabel("Invite link").inputValue()).pathname;

    const bram = await site.open(path, { name: "Bram", phone: true });
    await button(bram, "Join as enemy").tap();
    const watcher = await site.open(path);
    await watcher.getByText("This room is full").waitFor();
    await checkScreen(watcher, "lobby-full");
    await button(ada, "Ready").click();
    await button(bram, "Ready").tap();

    await watcher.locator(".standing-sentence").waitFor();
    expect(await watcher.getByText("By head count").count(), "head counts, for one against one").to.equal(0);
    const waiting = await Promise.any(
      [ada, bram].map((page) =>
        yourTurn(page)
          .waitFor()
          .then(() => (page === ada ? bram : ada)),
      ),
    );
    expect(await waiting.getByRole("note", { name: "Hint" }).innerText()).to.include(
      "Everyone takes one action in turn",
    );
    await Promise.all([playOn(ada, { most: 3 }), playOn(bram, { most: 3, press: "tap" })]);
    const steps = Math.max(...(await Promise.all([ada, bram].map((page) => log(page).locator("p").count()))));
    expect(steps).to.be.above(6);
    await log(watcher)
      .locator("p")
      .nth(steps - 1)
      .waitFor();
    const story = await log(watcher).innerText();
    await ada.reload();
    await log(ada)
      .locator("p")
      .nth(steps - 1)
      .waitFor();
    expect(await log(ada).innerText()).to.equal(story);
    expect(await ada.locator(".duelist", { hasText: "Ada" }).innerText()).to.include("You");

    const { board } = (await site.get(`/api/rooms/${path.split("/")[2]}`)).state;
    const figures = await watcher.locator(".standing-figures b").allInnerTexts();
    expect(figures.map(Number)).to.deep.equal([board.people.hero1.health, board.people.enemy1.health]);
    expect(await watcher.locator("button.duel-card").count()).to.equal(0);
    await checkScreen(ada, "duel");
    await checkScreen(watcher, "duel-spectator");

    await Promise.all([playOn(ada), playOn(bram, { press: "tap" })]);
    const { state } = await site.get(`/api/rooms/${path.split("/")[2]}`);
    const [winner, loser] = state.result.winner === "hero" ? [ada, bram] : [bram, ada];
    expect(await result(winner).getByRole("heading").textContent()).to.equal("Victory");
    expect(await result(loser).getByRole("heading").textContent()).to.equal("Defeat");
    await result(watcher).waitFor();
    expect(await watcher.locator(".standing-sentence").textContent()).to.equal(state.outlook.message);
    await checkScreen(winner, "duel-victory");
  });

  it("is played from the home page to its result by keyboard alone", async () => {
    const page = await site.open("/");
    const tabTo = async (name: RegExp) => {
      for (let presses = 0; presses < 80; presses++) {
        await page.keyboard.press("Tab");
        const focused = "(({ ariaLabel, textContent }) => ariaLabel ?? textContent)(document.activeElement)";
        if (name.test(await page.evaluate(focused))) return page.keyboard.press("Enter");
      }
      throw new Error(`Tab never reached ${name}.`);
    };
    await page.getByRole("link", { name: "Play Duel" }).waitFor();
    await tabTo(/^Play Duel$/);
    await playable(page).first().waitFor();
    await tabTo(/^Learn /);
    await page
      .getByRole("region", { name: "Your spells" })
      .getByRole("button", { name: /^Cast / })
      .waitFor();
    expect(await page.locator(".duel-tome :focus").count(), "the focus, in the learned spell's place").to.equal(1);

    for (;;) {
      await playable(page).first().or(result(page)).waitFor();
      if (await result(page).isVisible()) break;
      const steps = await log(page).locator("p").count();
      await page.keyboard.press((await playable(page).first().getAttribute("aria-keyshortcuts"))!);
      await log(page).locator("p").nth(steps).waitFor();
    }
    await result(page).locator("h2:focus").waitFor();
    await tabTo(/^Rematch$/);
    await yourTurn(page).waitFor();
    expect(await page.getByRole("note", { name: "Hint" }).count(), "hints in a second match").to.equal(0);
  });

  it("teaches a first match, names the turn in the title, and says why a card cannot be played", async () => {
    const page = await site.open("/play/duel", { reducedMotion: "no-preference" });
    await yourTurn(page).waitFor();
    expect(await page.title()).to.match(/^● Your turn/);
    expect(await page.getByRole("note", { name: "Hint" }).innerText()).to.include("You know no spells yet");

    const spent = page.getByRole("button", { name: /Spent: rest first/ }).first();
    await page.evaluate(`window.tones = 0;
      window.OscillatorNode = class extends OscillatorNode { start(when) { window.tones++; super.start(when); } }; 0`);
    await page.evaluate(`new MutationObserver(() => {
      window.blow ??= document.querySelector(".duelist.side-enemy .duel-blow")?.textContent;
    }).observe(document.body, { childList: true, subtree: true })`);
    // The bot can bind a spell that was never cast, so a spent card does not prove a blow.
    const blows = log(page).getByText(/ hits Easy bot/);
    while ((await blows.count()) === 0) await playTurn(page);
    await yourTurn(page).waitFor();
    expect(await page.evaluate("window.blow"), "the damage shown on the target").to.match(/^−\d+$/);
    await spent.click({ force: true });
    await page
      .getByRole("status")
      .filter({ hasText: /is spent\. Rest/ })
      .waitFor();

    await button(page, "Hide hints").click();
    await button(page, "Mute the sound").click();
    const tones = await page.evaluate("window.tones");
    expect(tones, "tones played").to.be.above(0);
    await playTurn(page);
    expect(await page.evaluate("window.tones"), "tones played once muted").to.equal(tones);
    await page.reload();
    await yourTurn(page).waitFor();
    expect(await page.getByRole("note", { name: "Hint" }).count()).to.equal(0);
    expect(await button(page, "Turn the sound on").count()).to.equal(1);
  });

  it("offers the next level to whoever beats a bot", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "duel", { rules: "classic", health: 1, turnSeconds: 0 }, "hero");
    await room.addBot("enemy", "easy");
    await room.ready();
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    await playOn(page);
    await page.getByRole("button", { name: "Try the normal bot" }).click();
    await page.locator(".duelist.side-enemy", { hasText: "Normal bot" }).waitFor();
    const { options } = (await site.get(`/api/rooms/${page.url().split("/").at(-1)}`)).state;
    expect(options).to.include({ rules: "classic", health: 1 });
  });

  it("lets a player choose among several targets, and has a picture of its own for every spell", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "duel", { rules: "classic", teamSize: 2, neutrals: 1, turnSeconds: 0 }, "hero");
    for (const side of ["hero", "enemy", "enemy", "neutral"]) await room.addBot(side, "easy");
    await room.ready();
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    await yourTurn(page).waitFor();
    const pictures = page.locator(".duel-tome .medallion path");
    const outlines = await pictures.evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
    expect(new Set(outlines).size).to.equal(CLASSIC_SPELLS.length);

    await playTurn(page);
    await yourTurn(page).waitFor();
    const target = room.state.seats.enemy2!.name;
    await button(page, room.state.seats.hero2!.name).click();
    await page.getByText("is on your side, so you cannot aim at them.").waitFor();
    await page.locator(".duel-tome .side-enemy").first().click({ force: true });
    await page.getByRole("status").getByText("too evil for a hero").waitFor();
    const portrait = (await page.locator(".duelist", { hasText: target }).locator(".medallion").boundingBox())!;
    await page.mouse.click(portrait.x + portrait.width / 2, portrait.y + portrait.height / 2);
    await page.getByRole("button", { name: `Target ${target}`, pressed: true }).waitFor();
    await checkScreen(page, "duel-teams");
    await playTurn(page);
    expect(await log(page).innerText()).to.include(`Ada hits ${target} with`);
  });

  it("plays nothing that someone types as the match starts, and keeps a chat message whole", async () => {
    const [ada, bram, cy] = [await site.player("Ada"), await site.player("Bram"), await site.player("Cy")];
    const hero = await site.host(ada, "duel", { rules: "classic", heroes: 1, enemies: 2, turnSeconds: 0 }, "hero");
    const rooms = [hero];
    for (const client of [bram, cy]) rooms.push(must(await client.joinRoom<any>(hero.id, "enemy")).room);
    const [onDesktop, onPhone, renaming] = await Promise.all(
      [ada, bram, cy].map(({ token }) => site.open(`/room/${hero.id}`, { token, phone: token === bram.token })),
    );
    for (const page of [onDesktop!, onPhone!]) {
      await page.getByLabel("Message").fill("we !");
      await page.keyboard.press("ArrowLeft");
    }
    await renaming!.getByRole("region", { name: "You" }).getByRole("textbox").fill("Cy");
    await renaming!.keyboard.type("r");
    const typing = setInterval(() => void renaming!.keyboard.type("q"), 100);
    try {
      for (const room of rooms) must(await room.ready());
      await renaming!.locator(".turn").waitFor();
    } finally {
      clearInterval(typing);
    }
    await renaming!.keyboard.type("rr");
    expect(await renaming!.locator(".notices").textContent(), "a refused move").to.equal("");

    for (const page of [onDesktop!, onPhone!]) {
      await page.locator(".turn").waitFor();
      await page.keyboard.type("are ready");
      expect(await page.getByLabel("Message").inputValue()).to.equal("we are ready!");
    }
    await onPhone!.getByRole("button", { name: "Chat", pressed: true }).waitFor();
    expect((await site.get(`/api/rooms/${hero.id}`)).state.turn.number).to.equal(1);

    // Bram's side fights on without him, and he has nothing more to resign.
    must(await rooms[1]!.resign());
    await log(onPhone!).getByText("Bram resigns").waitFor();
    await button(renaming!, "Resign").waitFor();
    expect(await onPhone!.getByRole("button", { name: /Resign|Abort/ }).count()).to.equal(0);
  });

  it("lets one person hold both seats in two tabs, each through a reload", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "duel", {}, "hero");
    const first = await site.open(`/room/${room.id}`, { token: ada.token });
    const second = await first.context().newPage();
    await second.goto(first.url());
    await button(second, "Join as another player in this tab").click();
    await button(second, "Join as enemy").click();
    for (const tab of [first, second]) await button(tab, "Ready").click();
    await room.until(({ phase }) => phase === "playing");

    for (const tab of [first, second]) await tab.reload();
    await first.locator(".duelist.side-hero").getByText("You", { exact: true }).waitFor();
    await second.locator(".duelist.side-enemy").getByText("You", { exact: true }).waitFor();
  });
});
