import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { tempFolder } from "../support/clean-up.js";
import { WET_PAINT, fixtureGame } from "../support/outside-site.js";
import { ROOT, eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, playTurn, result, yourTurn } from "./duel-steps.js";
import { press, region, roomIdOf, sees } from "./lobby-steps.js";
import { expectOneScreen, expectToFitPhones, noteScrolling } from "./phone-steps.js";

const clocks = (page: Page) => page.getByRole("list", { name: "Clocks" }).getByRole("listitem");

describe("clocks, loadouts and secrets in the browser", () => {
  const site = useSite();

  it("gives a duel a chess clock, which runs for the seat on turn, for a watcher too, and stays in the replay", async () => {
    await site.configure({ games: ["duel", WET_PAINT] });
    const ada = await site.open("/", { name: "Ada" });
    await press(ada, "Wet Paint", "Invite a friend");
    await sees(ada, "Wet Paint lobby");
    expect(await ada.getByLabel("Time for a turn").count()).to.equal(0);
    await ada.goBack();
    await press(ada, "Duel", "Invite a friend");
    const stateNow = async () => (await site.get(`/api/rooms/${roomIdOf(ada)}`)).state;
    await ada.getByLabel("Time for a turn").selectOption("Chess clock");
    await ada.getByLabel("Time for a turn").selectOption("No clock");
    await ada.getByLabel("Time for each player").waitFor({ state: "detached" });
    await ada.getByLabel("Time for a turn").selectOption("Chess clock");
    await ada.getByLabel("Time for each player").selectOption("3 minutes");
    await ada.getByLabel("Added for a move").selectOption("1 minute");
    await eventually(async () => (await stateNow()).options.incrementSeconds === 60);
    await checkScreen(ada, "bank-lobby");
    const bram = await site.player("Bram");
    const { room } = must(await bram.joinRoom(roomIdOf(ada), "enemy"));
    must(await room.ready());
    await button(ada, "Ready").click();
    await room.until(({ phase }) => phase === "playing");
    if (room.isMyTurn) must(await room.act({ event: "pass" }));

    const watcher = await site.open(`/room/${room.id}`, { phone: true, prepare: noteScrolling });
    await clocks(watcher)
      .getByText(/^2:5\d$/)
      .waitFor();
    expect(await clocks(watcher).allTextContents()).to.match(/^Ada 2:\d\d,Bram [34]:\d\d$/);
    await expectOneScreen(watcher);
    await playTurn(ada);
    await clocks(ada)
      .filter({ hasText: /^You 3:\d\d$/ })
      .waitFor();
    await checkScreen(ada, "bank-duel");
    const phone = await site.open(`/room/${room.id}`, { phone: true, prepare: noteScrolling, token: bram.token });
    await yourTurn(phone).waitFor();
    await expectOneScreen(phone);

    await watcher.goto(`${watcher.url()}?screen`);
    await clocks(watcher).first().waitFor();
    await checkScreen(watcher, "shared-duel");

    must(await room.resign());
    await result(ada).getByRole("link", { name: "Replay" }).click();
    await button(ada, "Step forward").waitFor();
    expect(await clocks(ada).allTextContents()).to.eql(["Ada 3:00", "Bram 3:00"]);

    await ada.goto(`${site.url}/player/${bram.playerId}`);
    await button(ada, "Challenge Bram").click();
    await ada.getByLabel("Time for a turn").selectOption("Chess clock");
    await button(ada, "Send the challenge").click();
    await phone.getByText("10 minutes each, plus 5 seconds a move").waitFor();
  });

  it("stops a chess clock in a pause, and says why a match that was given up at once is not rated", async () => {
    const timed = join(tempFolder(), "fuse.js");
    writeFileSync(timed, readFileSync(fixtureGame("fuse.js"), "utf8").replace("timers: {", "bankSeconds: 600, $&"));
    await site.configure({ games: ["duel", timed] });
    const [ada, bram] = [await site.player("Ada"), await site.player("Bram")];
    async function started(game: string, options: Record<string, unknown>, [first, second]: string[]) {
      const own = await site.host(ada, game, options, first!);
      const { room: other } = must(await bram.joinRoom(own.id, second!));
      for (const room of [own, other]) must(await room.ready());
      return { own, other, page: await site.open(`/room/${own.id}`, { token: ada.token }) };
    }
    const fuse = await started("fuse", { fault: "timer" }, ["player", "player"]);
    const { paused } = await fuse.own.until(({ paused }) => !!paused);
    await fuse.page.locator(".turn", { hasText: "Paused" }).waitFor();
    const shown = await clocks(fuse.page).allTextContents();
    expect(shown[0]).to.match(/^You (10:00|9:\d\d)$/);
    await eventually(() => Date.now() > paused!.since + 3000);
    await fuse.page.reload();
    await clocks(fuse.page).first().waitFor();
    expect(await clocks(fuse.page).allTextContents()).to.eql(shown);

    const duel = await started("duel", { rated: true }, ["hero", "enemy"]);
    await button(duel.page, "Abort").waitFor();
    must(await duel.other.resign());
    await result(duel.page).getByText("It is not rated, as a player dropped out before their first move.").waitFor();
  });

  it("has a form for a loadout, keeps a secret option from the guests, and offers an action out of turn", async () => {
    await site.configure({ games: [fixtureGame("vault.js")] });
    const ada = await site.open("/", { name: "Ada" });
    await button(ada, "Invite a friend").click();
    await ada.getByLabel("Password").fill("swordfish");
    await ada.getByLabel("Picks").fill("9");
    await button(ada, "Ready").click();
    await ada.getByText("The picks must be at most 5.").waitFor();
    await ada.getByLabel("Picks").fill("4");
    await region(ada, "Your kit").getByLabel("Name").fill("Heavy");
    await button(ada, "Save").click();
    await button(ada, "Load Heavy").waitFor();
    await ada.getByLabel("Picks").fill("2");
    await region(ada, "Your kit").getByLabel("Name").fill("Light");
    await button(ada, "Save").click();
    await button(ada, "Load Light").waitFor();
    await checkScreen(ada, "loadout-form");
    await button(ada, "Delete the saved one").click();
    await button(ada, "Load Light").waitFor({ state: "detached" });
    await ada.reload();
    await button(ada, "Load Heavy").click();
    await sees(ada, "You bring Heavy.");
    expect(await ada.getByLabel("Password").inputValue()).to.equal("swordfish");

    const bram = await site.open(`/room/${roomIdOf(ada)}`, { name: "Bram" });
    await button(bram, "Join as thief").click();
    expect(await bram.getByPlaceholder("Secret").inputValue()).to.equal("");
    for (const page of [bram, ada]) await button(page, "Ready").click();
    await region(ada, "At any time").getByRole("button", { name: "Look" }).click();
    const { board } = await eventually(async () => {
      const { state } = await site.get(`/api/rooms/${roomIdOf(ada)}`);
      return state.board.now > 0 && state;
    });
    expect([board.bags.thief1.picks, board.bags.thief2.picks]).to.eql([4, 1]);
    await bram.getByLabel("Password").fill("swordfish");
    await button(bram, "Open").click();
    await result(ada).getByText("Bram wins.").waitFor();
  });

  it("marks a private message, keeps one that may not be sent, and keeps a seat's events off a shared screen", async () => {
    await site.configure({ games: [fixtureGame("dealt-moonrise.js")] });
    const players = await Promise.all(["Ada", "Bram", "Cy", "Dan", "Eve"].map(site.player));
    const roles = ["wolf", "seer", "villager", "villager", "villager"];
    const { roomId } = must(
      await players[0]!.createRoom("moonrise" as string, { nightSeconds: 12, turnSeconds: 600, roles }),
    );
    const rooms = [];
    for (const player of players) rooms.push(must(await player.joinRoom(roomId, "player")).room);
    const wolf = await site.open(`/room/${roomId}`, { token: players[0]!.token });
    const villager = await site.open(`/room/${roomId}`, { token: players[2]!.token });
    const screen = await site.open(`/room/${roomId}?screen`, { token: players[0]!.token });
    await screen.getByRole("list", { name: "Who has come" }).waitFor();
    for (const room of rooms) must(await room.ready());
    await villager.locator(".turn", { hasText: "A secret turn" }).getByRole("timer").waitFor();
    await yourTurn(wolf).waitFor();
    for (const page of [wolf, villager]) {
      await page.getByLabel("Message").fill("Who is there?");
      await page.keyboard.press("Enter");
    }
    await sees(wolf, "(not to everyone)");
    await villager.getByText("The game does not let you speak just now.").waitFor();
    expect(await villager.getByLabel("Message").inputValue()).to.equal("Who is there?");
    await wolf.getByRole("log").getByText("Ada runs out of time.").waitFor();
    await sees(screen, "Waiting for 5 players");
    expect(await screen.locator("body").textContent()).not.to.match(/wolf|runs out|Who is there/);
  });

  it("names the players, the turn and the last move of the README's game, and of its replay on a phone", async () => {
    const file = join(tempFolder(), "nim.js");
    writeFileSync(file, /^```js\n(.*?)^```/ms.exec(readFileSync(join(ROOT, "README.md"), "utf8"))![1]!);
    await site.configure({ games: [file] });
    const [ada, bram] = [await site.player("Ada"), await site.player("Bram")];
    const first = await site.host(ada, "nim", {}, "player");
    const { room: second } = must(await bram.joinRoom(first.id, "player"));
    for (const room of [first, second]) must(await room.ready());
    const page = await site.open(`/room/${first.id}`, { phone: true, token: bram.token });
    await region(page, "Not your turn").waitFor();
    const players = () => page.getByRole("list", { name: "Players" }).getByRole("listitem").allTextContents();
    expect(await players()).to.eql(["AdaTo move", "BramYou"]);
    for (const [at, count] of [3, 3, 3, 3, 2].entries())
      must(await [ada, bram][at % 2]!.send("take", { roomId: first.id, count }));
    await page.locator(".turn", { hasText: "Ada takes 2." }).waitFor();
    await eventually(
      async () => `${await region(page, "Your move").getByRole("button").allTextContents()}` === "Take 1",
    );
    await checkScreen(page, "nim");
    await expectToFitPhones(page, "nim");
    await button(page, "Take 1").tap();
    await result(page).getByRole("link", { name: "Replay" }).tap();
    await button(page, "To the end").tap();
    await page.locator(".replay-step", { hasText: "Bram takes 1. Bram won." }).waitFor();
    expect(await players()).to.eql(["Ada", "BramWon"]);
    await checkScreen(page, "nim-replay");
  });
});
