import { expect } from "chai";
import type { Page } from "playwright-core";
import type { Client } from "#sdk/index.js";
import { checkScreen } from "../support/browser.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { abort, button, log, playOn, resign, result } from "./duel-steps.js";
import { press, region, roomIdOf, secondTab, sees } from "./lobby-steps.js";

const searchBar = (page: Page) => region(page, "Your search");
const goHome = (page: Page) => page.getByRole("link", { name: "Duskhall" }).click();

/** Searches, and joins the room that is found. */
async function beMatched(client: Client, game = "duel") {
  const found = new Promise<{ roomId: string }>((resolve) => client.on("matched", resolve));
  must(await client.quickMatch(game));
  return must(await client.joinRoom<any>((await found).roomId)).room;
}

describe("getting into a match in a browser", () => {
  const site = useSite();

  it("shows one search in every tab, until any of them cancels it or starts a match", async () => {
    const first = await site.open("/", { name: "Ada" });
    const second = await secondTab(first, "/leaderboard");
    await press(first, "Duel", "Quick match");
    await searchBar(second).getByText("Looking for a quick match: Duel").waitFor();
    await checkScreen(second, "search-bar");
    await button(second, "Cancel").click();
    await first.getByRole("dialog").waitFor({ state: "detached" });
    await first.getByText("This search was ended in another tab").waitFor();

    await press(first, "Duel", "Quick match");
    await button(first, "Browse while I wait").click();
    await searchBar(first).waitFor();
    await second.goto(`${site.url}/play/duel`);
    await searchBar(first).waitFor({ state: "detached" });
  });

  it("takes a searcher to the match from any page, counts down, and puts them back in the queue", async () => {
    const ada = await site.open("/", { name: "Ada", phone: true });
    await press(ada, "Duel", "Quick match");
    await button(ada, "Browse while I wait").click();
    await ada.getByRole("link", { name: "Watch", exact: true }).click();
    const bram = await site.player("Bram");
    const first = await beMatched(bram);
    await sees(ada, /If the match has not begun in 0:\d\d, you go back to the front of the queue/);

    must(await bram.quickMatch("skirmish"));
    await sees(ada, "You are back at the front of the queue.");
    await checkScreen(ada, "let-down");
    const second = await beMatched(await site.player("Cy"));
    must(await second.ready());
    await log(ada).getByText("The match begins.").waitFor();
    expect(roomIdOf(ada)).to.equal(second.id).and.not.equal(first.id);
  });

  it("starts nobody who has left, and tells them why they are not ready", async () => {
    await site.configure({ readySeconds: 300 });
    const ada = await site.open("/", { name: "Ada" });
    await press(ada, "Skirmish", "Quick match");
    const room = await beMatched(await site.player("Bram"), "skirmish");
    await sees(ada, /Press Ready within \d+:\d\d, or you lose your seat/);
    await checkScreen(ada, "quick-match-lobby");
    await button(ada, "Ready").click();
    await button(ada, "Not yet").waitFor();
    await goHome(ada);
    await room.until(({ lobby }) => Object.keys(lobby!.absent).length > 0);
    must(await room.ready());
    await ada.goBack();
    await sees(ada, "You are no longer ready, because you left this lobby.");
    expect(room.state.phase).to.equal("lobby");

    const other = await secondTab(ada, "/");
    await press(other, "Duel", "Quick match");
    await sees(ada, "You were not ready in time, and lost your seat.");
    await button(other, "Cancel").click();
    await button(ada, "New quick match").waitFor();
    await checkScreen(ada, "seat-lost");
  });

  it("offers Abort until each has moved, and explains the wait of someone who keeps using it", async () => {
    const [player, bram] = [await site.player("Ada"), await site.player("Bram")];
    for (let count = 0; count < 2; count++) {
      const rooms = await Promise.all([player, bram].map((client) => beMatched(client)));
      for (const room of rooms) must(await room.ready());
      must(await rooms[0]!.abort());
    }
    const ada = await site.open("/", { token: player.token, phone: true });
    await press(ada, "Duel", "Quick match");
    must(await (await beMatched(bram)).ready());
    await button(ada, "Abort").click();
    await ada.getByRole("dialog").getByText("you wait longer for your next quick match").waitFor();
    expect(await button(ada, "Resign").count()).to.equal(0);
    await checkScreen(ada, "abort");
    await button(ada, "Yes, abort").click();
    await result(ada).getByText("The match was called off. It counts for nothing.").waitFor();
    await button(ada, "New quick match").click();
    await searchBar(ada)
      .getByText(/aborted or missed several quick matches .* begins in 0:\d\d/)
      .waitFor();
    await checkScreen(ada, "held-back");
  });

  it("withdraws the offer of a rematch from whoever leaves or loses their connection", async () => {
    await site.configure({ reconnectSeconds: 2 });
    const { ada: first, bram: second, hero } = await site.duel();
    const ada = await site.open(`/room/${hero.id}`, { token: first.token });
    const bram = await site.open(`/room/${hero.id}`, { token: second.token, phone: true });
    for (const client of [first, second]) client.close();
    await abort(ada);
    await button(ada, "Rematch").click();
    await sees(ada, "Leaving this page withdraws your offer of a rematch.");
    await result(bram).getByText("Ada wants to play again.").waitFor();
    await bram.getByLabel("Message").fill("One moment");
    await bram.getByLabel("Message").press("Enter");
    await sees(ada, "One moment");
    await button(bram, "Back to the board").tap();
    await checkScreen(ada, "rematch-lobby");

    await goHome(ada);
    await result(bram).getByText("Ada has gone, so their offer is withdrawn.").waitFor();
    await button(bram, "Rematch").click();
    await sees(bram, "Waiting for Ada to be ready.");
    await sees(bram, "Ada has left.");
    await checkScreen(bram, "rematch-deserted");

    const next = bram.url();
    await bram.goto("about:blank");
    await eventually(
      async () => !(await site.get(`/api${new URL(next).pathname.replace("room", "rooms")}`)).state.seats.enemy1.ready,
    );
    await bram.goto(next);
    await sees(bram, "You are no longer ready, because your connection was lost for too long.");
  });

  it("plays a rated challenge from a profile, and a slow one from the past match", async () => {
    const player = await site.player("Bram");
    const bram = await site.open("/watch", { token: player.token, phone: true });
    const ada = await site.open(`/player/${player.playerId}`, { name: "Ada" });
    await button(ada, "Challenge Bram").click();
    await ada.getByLabel("Your side").selectOption("hero");
    await ada.getByLabel("Time for a turn").selectOption("15 seconds");
    await ada.getByLabel("Rated match").check();
    await button(ada, "Send the challenge").click();
    await ada.getByRole("alert").getByText("A rated match needs a clock of 45 seconds or more.").waitFor();
    await checkScreen(ada, "challenge-form");
    await ada.getByLabel("Time for a turn").selectOption("5 minutes");
    await button(ada, "Send the challenge").click();
    await region(ada, "Challenge to Bram").waitFor();
    await checkScreen(ada, "challenge-sent");
    await goHome(ada);
    await region(bram, "Challenge from Ada")
      .getByText("Duel · rated · 5 minutes a turn · you play the enemy")
      .waitFor();
    await checkScreen(bram, "challenge-received");
    await button(bram, "Accept").tap();
    await sees(bram, "Say when you are ready to play for ratings.");
    for (const page of [ada, bram]) await button(page, "Ready").click();
    await Promise.all([ada, bram].map((page) => playOn(page, { most: 1 })));
    for (const page of [ada, bram]) expect(await page.locator(".call").count()).to.equal(0);
    await resign(ada);
    await result(bram).getByText("Your rating is now").waitFor();

    await bram.goto(`${site.url}/player/${player.playerId}`);
    await bram.locator(".past-match").waitFor();
    await checkScreen(bram, "challenge-past-match");
    await button(bram, "Challenge Ada").tap();
    await bram.getByLabel("Time for a turn").selectOption("3 days");
    await button(bram, "Send the challenge").tap();
    await button(ada, "Accept").click();
    for (const page of [ada, bram])
      await page
        .locator(".turn")
        .getByText(/^(3 d 0|2 d 23) h$/)
        .waitFor();
    expect(ada.url()).to.equal(bram.url());
    await checkScreen(bram, "challenge-slow");
  });

  it("lets a challenge be withdrawn or declined, and holds an accepted one for a page that was reloaded", async () => {
    const [ada, bram, cy] = [await site.player("Ada"), await site.player("Bram"), await site.player("Cy")];
    const page = await site.open("/", { token: ada.token });
    must(await ada.challenges.send(bram.playerId, "duel"));
    await button(page, "Withdraw").click();
    await page.locator(".call").waitFor({ state: "detached" });
    must(await cy.challenges.send(ada.playerId, "mansion"));
    await button(page, "Decline").click();
    await eventually(() => cy.challenges.all[0]?.status === "declined");

    must(await bram.challenges.decline(must(await ada.challenges.send(bram.playerId, "duel")).challengeId));
    await region(page, "Challenge to Bram").getByText("Bram has declined your challenge.").waitFor();
    await button(page, "Dismiss").click();
    const { challengeId } = must(await ada.challenges.send(cy.playerId, "duel"));
    const { roomId } = must(await cy.challenges.accept(challengeId));
    await page.reload();
    await page.getByRole("link", { name: "Go to the match" }).click();
    await button(page, "Ready").waitFor();
    expect(roomIdOf(page)).to.equal(roomId);
    expect(await page.locator(".call").count()).to.equal(0);
  });
});
