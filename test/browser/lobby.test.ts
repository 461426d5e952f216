import { expect } from "chai";
import type { Page } from "playwright-core";
import { encode } from "uqr";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { checkScreen } from "../support/browser.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { abort, button, log, result } from "./duel-steps.js";
import { press, region, roomIdOf, sees } from "./lobby-steps.js";

describe("a lobby in a browser", () => {
  const site = useSite();
  const stateOf = async (page: Page) => (await site.get(`/api/rooms/${roomIdOf(page)}`)).state;
  const begun = (page: Page) => log(page).getByText("The match begins.").waitFor();

  async function invite(game: string) {
    const page = await site.open("/", { name: "Ada" });
    await press(page, game, "Invite a friend");
    await button(page, "Ready").waitFor();
    return page;
  }

  it("is private until its host opens it, and has its link as a QR code", async () => {
    const page = await invite("Duel");
    const listed = async () => (await site.get("/api/rooms?phase=lobby")).rooms.length;
    expect((await stateOf(page)).options.private).to.equal(true);
    expect(await listed()).to.equal(0);

    await button(page, "Show a QR code").click();
    await page.getByRole("img", { name: "QR code of the invitation" }).waitFor();
    const { size, data } = encode(await page.getByLabel("Invite link").inputValue(), { ecc: "M", border: 4 });
    const drawn =
      await page.evaluate(`Array.from({ length: ${size} }, (_, y) => Array.from({ length: ${size} }, (_, x) =>
      document.querySelector(".qr-code path").isPointInFill({ x: x + 0.5, y: y + 0.5 })))`);
    expect(drawn).to.eql(data);
    await checkScreen(page, "lobby-invite");

    await page.getByLabel("Open to the public").check();
    await eventually(async () => (await listed()) === 1);
  });

  it("plays the number that its form shows, through a reload, or says why not", async () => {
    const page = await invite("Duel");
    await button(page, "Add easy bot as enemy").click();
    await page.getByLabel("Rated match").click();
    await page.getByText("A rated match cannot have bots.").waitFor();
    expect(await page.getByLabel("Rated match").isChecked()).to.equal(false);

    await page.getByLabel("Health").fill("2000000");
    await button(page, "Ready").click();
    await page.getByText("You are not ready yet. Health: Enter a whole number from 1 to 1,000,000.").waitFor();
    await page.getByLabel("Health").and(page.locator(":focus")).waitFor();
    await checkScreen(page, "lobby-wrong-number");
    expect((await stateOf(page)).phase).to.equal("lobby");

    await page.getByLabel("Health").fill("250");
    await page.reload();
    expect(await page.getByLabel("Health").inputValue()).to.equal("250");
    await button(page, "Ready").click();
    await begun(page);
    expect((await stateOf(page)).options.health).to.equal(250);
  });

  it("plays a floorplan that was only typed, and does not use it again for the rematch", async () => {
    const page = await invite("Haunted Mansion");
    await page.getByText("Draw your own floorplan").click();
    await page.getByLabel("One line a row").fill("...\n...\n...");
    await button(page, "Ready").click();
    await page.getByText("You are not ready yet. Floorplan: That plan will not do").waitFor();
    await page.getByLabel("One line a row").fill("...\n...\n..E");
    await page.reload();
    expect(await page.getByLabel("One line a row").inputValue()).to.equal("...\n...\n..E");
    await button(page, "Ready").click();
    await begun(page);
    expect((await stateOf(page)).options).to.include({ hasFloorplan: true, size: 3 });

    await abort(page);
    await button(page, "Rematch").click();
    await page.locator(".turn").waitFor();
    expect((await stateOf(page)).options.hasFloorplan).to.equal(false);
  });

  it("fields the army that stands beside Ready, through a reload, and asks about unspent points", async () => {
    const page = await invite("Skirmish");
    await button(page, "Add easy bot as enemy").click();
    await sees(page, "You bring a ready-made army, drawn at random.");
    await page.getByRole("button", { name: /^Dawn Riders/ }).click();
    await page.reload();
    await sees(page, /You bring Dawn Riders: \d+ of 300 points/);
    await page.getByLabel("Points limit").fill("1000");
    await button(page, "Ready").click();
    await page
      .getByRole("dialog")
      .getByText(/It leaves 7\d\d of your 1000 points unspent/)
      .waitFor();
    await checkScreen(page, "lobby-unspent");
    await button(page, "Ready anyway").click();
    await begun(page);
    const { units } = readyMadeArmies("hero", 300).find(({ name }) => name === "Dawn Riders")!;
    const fielded = Object.values<any>((await stateOf(page)).board.units).filter(({ side }) => side === "hero");
    expect(fielded.map(({ name }) => name.toLowerCase().replace(/ \d+$/, ""))).to.have.members(
      units.map(({ id }) => id),
    );
  });

  it("shows the army with which another device said ready", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "skirmish", {}, "hero");
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    await page.getByRole("button", { name: /^Dawn Riders/ }).click();
    must(await room.ready(readyMadeArmies("hero", 300).find(({ name }) => name === "Shield Wall")));
    await sees(page, "You bring Shield Wall");
  });

  it("tells people what happens to them, and keeps the host and the removals for the rematch", async () => {
    const ada = await invite("Duel");
    const path = `/room/${roomIdOf(ada)}`;
    const bram = await site.open(path, { name: "Bram", phone: true });
    await button(bram, "Join as enemy").tap();
    await button(bram, "Ready").tap();
    await button(bram, "Not yet").waitFor();
    await ada.getByLabel("Rated match").check();
    await sees(bram, "You are no longer ready, because the host changed the options.");
    await sees(bram, "Say when you are ready to play for ratings.");
    await checkScreen(bram, "lobby-unreadied");

    await button(ada, "Remove Bram").click();
    await sees(bram, "The host removed you from this room.");
    expect(await bram.getByLabel("Message").or(button(bram, "Join as enemy")).count()).to.equal(0);
    await checkScreen(bram, "lobby-removed");
    const { room: cy } = must(await (await site.player("Cy")).joinRoom(roomIdOf(ada), "enemy"));
    must(await cy.chat("Hello"));
    must(await cy.ready());
    await button(ada, "Ready").click();
    await begun(ada);
    must(await cy.abort());
    const { roomId } = must(await cy.rematch());
    must(await cy.leave());
    await result(ada).waitFor();

    for (const page of [ada, bram]) await page.goto(`${site.url}/room/${roomId}`);
    await sees(bram, "The host removed you from this room.");
    await region(ada, "Chat").getByText("Hello").waitFor();
    await checkScreen(ada, "lobby-removals");
    await button(ada, "Let back in: Bram").click();
    await sees(bram, "The host has let you back in.");
    await button(ada, "Remove Cy").click();
    await button(bram, "Join as enemy").tap();
    await button(ada, "Remove Bram").waitFor();
    await button(ada, "Stand up").click();
    await sees(ada, "Bram is now the host, because you have no seat.");
    await sees(bram, "You are now the host.");
  });
});
