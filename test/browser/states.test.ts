import { expect } from "chai";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { NO_ANSWER, checkScreen } from "../support/browser.js";
import { useSite } from "../support/site.js";
import { button, playTurn, playable, yourTurn } from "./duel-steps.js";

describe("the browser's screen for each state", () => {
  const site = useSite();

  it("shows that it is loading until a game's screens have come", async () => {
    const { hero } = await site.duel();
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    const page = await site.open(`/room/${hero.id}`, {
      waitUntil: "commit",
      prepare: (page) => page.route("**/assets/screens-*", (route) => released.then(() => route.continue())),
    });
    await page.getByText("Lighting the candles…").waitFor();
    await checkScreen(page, "loading");
    release();
    await page.locator(".turn").waitFor();
  });

  it("shows that the server is unavailable, and carries on by itself", async () => {
    const page = await site.open("/", { expected: NO_ANSWER });
    await page.getByText("Nobody is waiting.").waitFor();
    await site.restart(async () => {
      await page.getByRole("link", { name: "Leaderboard" }).click();
      await page.getByText("The server cannot be reached just now.").waitFor();
      await page.locator('a[href="/identity"]').click();
      await page.getByRole("link", { name: "Your matches and ratings" }).click();
      await page.getByRole("heading", { name: "The server is unavailable" }).waitFor();
      await checkScreen(page, "server-unavailable");
    });
    await page.getByText("No finished matches yet.").waitFor();
  });

  it("shows that it is reconnecting while the server restarts, and then plays on", async () => {
    const page = await site.open("/play/duel", { expected: NO_ANSWER });
    await playTurn(page);
    await yourTurn(page).waitFor();
    await site.restart(async () => {
      await page.getByText("Reconnecting…").waitFor();
      expect(await playable(page).count()).to.equal(0);
      await checkScreen(page, "reconnecting");
    });
    await page.getByText("Reconnecting…").waitFor({ state: "hidden" });
    await playTurn(page);
  });

  it("counts down for an opponent who has gone", async () => {
    const { hero, ada, bram } = await site.duel({ turnSeconds: 120 });
    if (hero.isMyTurn) await hero.pass();
    const page = await site.open(`/room/${hero.id}`, { token: ada.token });
    await page.getByText("Waiting for Bram").waitFor();
    bram.close();
    await page.getByText(/Bram has left\. They forfeit after 3 missed turns\. This one passes in \d:\d\d\./).waitFor();
    await checkScreen(page, "opponent-gone");
  });

  it("says that a room is gone", async () => {
    const page = await site.open("/room/nosuchroom");
    await page.getByRole("heading", { name: "This room is gone" }).waitFor();
    await checkScreen(page, "room-expired");
    await page.getByRole("link", { name: "Back to the hall" }).click();
    await page.getByRole("link", { name: "Play Duel" }).waitFor();
  });

  it("says so when a match is closed on the screen", async () => {
    await site.configure({ adminToken: ADMIN_TOKEN });
    // It may still be fetching the match's past.
    const page = await site.open("/play/duel", { expected: /status of 404/ });
    await page.locator(".turn").waitFor();
    await admin(site.url, `POST /rooms/${page.url().split("/").at(-1)}/close`);
    await page.getByRole("heading", { name: "This room is gone" }).waitFor();
    await page.getByRole("link", { name: "Back to the hall" }).click();
    await page.getByRole("link", { name: "Play Duel" }).waitFor();
    expect(await page.getByRole("link", { name: "Back to your seat" }).count()).to.equal(0);
  });

  it("offers a fresh start to a player whom the server does not know", async () => {
    const page = await site.open("/identity", { token: "from-another-server" });
    await page.getByRole("heading", { name: "Your key no longer fits" }).waitFor();
    await checkScreen(page, "unknown-player");
    await button(page, "Continue as a new guest").click();
    await page.getByLabel("Your name").waitFor();
  });

  it("shows a refused option, and puts the field back", async () => {
    const ada = await site.player("Ada");
    const room = await site.host(ada, "duel", { enemies: 2 }, "hero");
    for (const level of ["easy", "hard"] as const) await room.addBot("enemy", level);
    const page = await site.open(`/room/${room.id}`, { token: ada.token });
    const enemies = page.getByRole("combobox", { name: "Enemies" });
    await enemies.selectOption("1");
    await page.getByText("That leaves 1 enemy seat for 2 seated players.").waitFor();
    expect(await enemies.inputValue()).to.equal("2");
  });
});
