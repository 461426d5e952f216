import { expect } from "chai";
import type { Locator, Page } from "playwright-core";
import type { Client } from "#sdk/index.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { checkScreen } from "../support/browser.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, result } from "./duel-steps.js";
import { region, sees } from "./lobby-steps.js";

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
const PHONE = { phone: true, viewport: { width: 360, height: 512 } };

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const pageHeight = (page: Page) => page.evaluate("document.documentElement.scrollHeight");

/** Whether all of it can be seen, with nothing over it. */
function isInSight(thing: Locator): Promise<boolean> {
  return thing.evaluate((element: any) => {
    const { left, top, bottom, width } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      element.contains(element.ownerDocument.elementFromPoint(left + width / 2, y)),
    );
  });
}

/** Comes to each match, and gives it up if `givesUp` ever says so. */
function attend(client: Client, givesUp: (round: number) => Promise<boolean>) {
  client.on("matched", async ({ roomId }) => {
    const { room } = must(await client.joinRoom(roomId));
    must(await room.ready());
    const { tournament } = await room.until(({ phase }) => phase !== "lobby");
    if (await givesUp(tournament!.round)) await room.resign();
  });
}

describe("a club night in a browser", () => {
  const site = useSite();

  async function gather(count: number, terms: object) {
    const players = await Promise.all(Array.from({ length: count }, (_, at) => site.player(`Member ${at + 1}`)));
    const { tournamentId } = must(await players[0]!.tournaments.create("duel", { format: "swiss", ...terms }));
    for (const one of players) must(await one.tournaments.join(tournamentId));
    const start = async () => must(await players[0]!.tournaments.start(tournamentId));
    return { players, tournamentId, start, path: `/tournament/${tournamentId}` };
  }

  it("runs a knockout of 6 from its link to its podium, and calls an entrant from the projector view", async () => {
    const mo = await site.open("/tournaments", { name: "Mo", ...PROJECTOR });
    await mo.getByLabel("Name", { exact: true }).fill("Winter cup");
    await mo.getByLabel("Format").selectOption("Knockout");
    await mo.getByLabel("Break between rounds").selectOption("10 seconds");
    await button(mo, "Make the tournament").click();
    const { pathname } = new URL(await mo.getByRole("textbox", { name: "Link to the tournament" }).inputValue());
    const tournamentId = pathname.split("/")[2]!;
    const read = () => site.get(`/api/tournaments/${tournamentId}`);
    await button(mo, "Enter").click();
    await sees(mo, "You have entered.");

    const ada = await site.open(pathname, PHONE);
    await ada.getByLabel("Your name").fill("Ada");
    const enter = (await button(ada, "Enter").boundingBox())!;
    for (let taps = 0; taps < 2; taps++) {
      await ada.touchscreen.tap(enter.x + enter.width / 2, enter.y + enter.height / 2);
      await button(ada, "Entered").waitFor();
    }
    await checkScreen(ada, "knockout-entered");
    const ends = [1, 2].map(() => ({}) as { now(): void; come: Promise<void> });
    for (const end of ends) end.come = new Promise((resolve) => (end.now = resolve));
    for (const [at, name] of ["Bram", "Wilhelmina von Langenscheidt-Oberhausen", "דנה", "Cy"].entries()) {
      const client = await site.player(name);
      attend(client, (round) => ends[round - 1]!.come.then(() => round === 2 || at >= 2));
      must(await client.tournaments.join(tournamentId));
    }
    await region(mo, "Entrants").getByText("Cy").waitFor();
    await button(mo, "Start now").click();
    await link(mo, "Projector view").click();
    await region(mo, "Bracket").getByText(/\d+%/).nth(3).waitFor();
    await checkScreen(mo, "knockout-projector");
    await sees(ada, "You have a bye.");
    await checkScreen(ada, "knockout-bracket");

    ends[0]!.now();
    await sees(mo, /A break\. Round 2 begins in 0:\d\d/);
    await checkScreen(mo, "knockout-break");
    for (const round of [2, 3]) {
      const call = region(mo, "Your tournament");
      await call.getByText(/[01]:\d\d left/).waitFor();
      expect([await isInSight(call), await pageHeight(mo)]).to.eql([true, 1080]);
      if (round === 2) await checkScreen(mo, "knockout-called");
      await link(mo, "Go to the match").click();
      for (const page of [mo, ada]) await page.locator(".turn").waitFor();
      expect(await isInSight(link(ada, `Round ${round}`)), "the way to the tournament").to.equal(true);
      if (round === 2) ends[1]!.now();
      else for (const name of ["Resign", "Yes, resign"]) await button(mo, name).click();
      for (const page of [mo, ada]) await result(page).getByRole("link", { name: "Back to the tournament" }).click();
      await link(mo, "Projector view").click();
    }

    for (const page of [mo, ada]) await page.getByRole("list", { name: "Podium" }).waitFor();
    expect(await mo.locator(".podium").innerText()).to.match(/^Ada\s+1st\s+Mo\s+2nd\s+Bram\s+Wilhelmina.*\s+3rd\s*$/);
    await checkScreen(mo, "knockout-podium");
    await checkScreen(ada, "knockout-podium-phone");
    const endings = (await read()).rounds.map((boards: any[]) => boards.map(({ ending }) => ending).join());
    expect(endings).to.eql(["bye,played,bye,played", "played,played", "played"]);
  });

  for (const [format, count] of [
    ["swiss", 16],
    ["swiss", 40],
    ["knockout", 16],
    ["knockout", 40],
  ] as const) {
    it(`shows all of a ${format} of ${count} on a projector, in turn if need be, with its link`, async () => {
      const { path, start } = await gather(count, { format });
      await start();
      const page = await site.open(`${path}?projector`, { ...PROJECTOR, prepare: (page) => page.clock.install() });
      await page.locator(".in-turn li").first().waitFor();
      await checkScreen(page, `projector-${format}-${count}`);
      expect([await pageHeight(page), await isInSight(page.locator(".qr-code"))]).to.eql([1080, true]);
      let unseen = await page.locator(".in-turn :is(.tournament-board, tbody > tr)").all();
      expect(unseen.length).to.be.at.least(count / 2);
      for (let turns = 0; turns < (count === 16 ? 1 : 4); turns++) {
        const seen = await Promise.all(unseen.map(isInSight));
        unseen = unseen.filter((_, at) => !seen[at]);
        await page.clock.fastForward(8000);
      }
      expect(unseen).to.have.length(0);
    });
  }

  it("calls an entrant in another match without covering its board, until they are ready elsewhere", async () => {
    const { ada, bram, hero } = await site.duel();
    const page = await site.open(`/room/${hero.id}`, { token: ada.token, ...PHONE });
    await page.locator(".turn").waitFor();
    const { tournamentId } = must(await ada.tournaments.create("duel", { format: "swiss" }));
    for (const one of [ada, bram]) must(await one.tournaments.join(tournamentId));
    must(await bram.challenges.send(ada.playerId, "duel"));
    const matched = ada.next("matched");
    must(await ada.tournaments.start(tournamentId));
    const call = region(page, "Your tournament");
    await call.getByText(/[01]:\d\d left/).waitFor();
    const [calls, main] = await Promise.all([".calls", "main"].map((part) => page.locator(part).boundingBox()));
    expect(calls!.y + calls!.height).to.be.at.most(main!.y);
    expect([await isInSight(call), await call.getByText("Going in").count()]).to.eql([true, 0]);
    await checkScreen(page, "called-in-a-match");
    await button(page, "1 more").tap();
    await region(page, "Challenge from Bram")
      .getByText(/\d left/)
      .waitFor();

    must(await must(await ada.joinRoom((await matched).roomId)).room.ready());
    await call.getByText("waits for your opponent").waitFor();
    must(await bram.tournaments.leave(tournamentId));
    await call.waitFor({ state: "detached" });
  });

  it("keeps a call in sight far down a page, and tells whoever missed it how to be paired again", async () => {
    await site.configure({ readySeconds: 4 });
    const { players, tournamentId, start } = await gather(2, { rounds: 3 });
    attend(players[1]!, () => new Promise(() => {}));
    const page = await site.open("/", { token: players[0]!.token, ...PHONE });
    await page.locator(".site-footer").scrollIntoViewIfNeeded();
    await link(page, /Duel tournament/).scrollIntoViewIfNeeded();
    await start();
    const call = region(page, "Your tournament");
    await button(page, "Stay here").waitFor();
    expect([await isInSight(call), await page.evaluate("scrollY > 300")]).to.eql([true, true]);
    await button(page, "Stay here").tap();
    await call.getByText("You missed a match").waitFor();
    await checkScreen(page, "missed-a-match");
    await button(page, "I am back").tap();
    await eventually(async () => (await site.get(`/api/tournaments/${tournamentId}`)).round === 2);
  });

  it("tells a player what a moderator did and why, in their own time zone", async () => {
    await site.configure({ adminToken: ADMIN_TOKEN });
    const { ada, hero } = await site.duel();
    const until = "2099-01-01T03:00:00Z";
    await admin(site.url, `POST /players/${ada.playerId}/mute`, { reason: "Insults", until });
    const page = await site.open(`/room/${hero.id}`, {
      token: ada.token,
      // It may still be fetching the match's past when the room is closed.
      expected: /status of 404/,
      timezoneId: "Asia/Tokyo",
      locale: "en-GB",
      ...PHONE,
    });
    const note = region(page, "From a moderator");
    await note.getByText("A moderator muted you. The reason: Insults").waitFor();
    await note.getByText("until 1 Jan 2099, 12:00").waitFor();
    await page.locator(".turn").waitFor();
    await button(page, "Dismiss").tap();
    await note.waitFor({ state: "detached" });
    await admin(site.url, `POST /rooms/${hero.id}/close`, { reason: "The lesson is over" });
    await note.getByText("A moderator closed your room of Duel. The reason: The lesson is over").waitFor();
    await sees(page, "A moderator has closed it");
    await checkScreen(page, "moderator-note");
    await admin(site.url, `POST /players/${ada.playerId}/ban`, { reason: "Cheating", until });
    await sees(page, "You are banned from this server until 1 Jan 2099, 12:00. The reason: Cheating");
  });
});
