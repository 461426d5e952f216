import { expect } from "chai";
import type { Page } from "playwright-core";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { member } from "../server/accounts/steps.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { buildClient, checkScreen, useBrowser } from "../support/browser.js";
import { player } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { serve, spawnServer } from "../support/server.js";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const expected = /status of 40[13]/;

describe("Moderation in the browser", () => {
  const open = useBrowser();
  needs("redis");

  it("lets the host end a troll's visit from another process", async () => {
    const [redis, CLIENT_DIR] = await Promise.all([startRedis(), buildClient()]);
    const env = { REDIS_URL: redis.url, CLIENT_DIR, ADMIN_TOKEN };
    const [one, two] = await Promise.all([spawnServer(env), spawnServer(env)]);
    const ada = await member(one.url, "Ada");
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await ada.must("joinRoom", { roomId, as: "hero" });

    const first = await player(two.url, { name: "Ada" });
    expect(first.name).to.equal("Ada (guest)");
    const { seatId } = await first.must("joinRoom", { roomId, as: "enemy" });
    await ada.must("removePlayer", { roomId, seatId });
    const troll = await player(two.url, { name: "Troll" });
    for (let at = 0; at < 5; at++) await troll.must("chat", { roomId, text: `You stink ${at}` });
    for (let at = 0; at < 14; at++) {
      await troll.must("joinRoom", { roomId: (await troll.must("createRoom", { game: "duel" })).roomId, as: "hero" });
    }

    const page = await open(one.url, { token: ada.token, expected });
    const openRooms = panel(page, "Open rooms").getByRole("link");
    await openRooms.filter({ hasText: "Ada" }).waitFor();
    expect(await openRooms.filter({ hasText: "Troll" }).count()).to.equal(2);
    await openRooms.filter({ hasText: "Ada" }).click();
    await page.getByText("You stink 4").waitFor();
    await press(page, "Block or report");
    await page.getByLabel("What happened").fill("Insults");
    await press(page, "Block");
    await page.getByRole("button", { name: "Unblock Troll" }).waitFor();
    await checkScreen(page, "block-or-report");
    await press(page, "Report");
    await page.getByText("Your report has gone").waitFor();
    expect(await page.getByText("You stink 4").count()).to.equal(0);

    await page.goto(`${one.url}/admin`);
    await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
    await checkScreen(page, "admin-token");
    await press(page, "Enter");
    await panel(page, "Reports").getByText("You stink 4").waitFor();
    await panel(page, "Health").getByText("is up").nth(1).waitFor();
    await checkScreen(page, "admin");
    await panel(page, "Reports").getByRole("button", { name: "Troll" }).first().click();
    await page.getByLabel("Reason").fill("Insults");
    await page.getByLabel("keep new guests").check();
    await press(page, "Ban");
    await page.getByText("Banned until").waitFor();
    await checkScreen(page, "admin-player");
    expect((await troll.heard("signedOut")).code).to.equal("BANNED");
    await press(page, "Close");
    await panel(page, "Public rooms").getByText("Troll").first().waitFor({ state: "detached" });
    await page.getByLabel("Notice for everyone").fill("All is calm again.");
    await press(page, "Apply");
    await page.getByRole("status").getByText("All is calm again.").waitFor();

    const again = await open(two.url);
    await again.getByText("no new guests from your address").waitFor();
  });

  it("lets the host look into a room, and rename, appoint, reset and erase its player", async () => {
    const { url } = await serve({ clientDir: await buildClient(), adminToken: ADMIN_TOKEN });
    const [ada, bo] = [await member(url, "Ada"), await player(url, { name: "Bo" })];
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    await ada.must("joinRoom", { roomId, as: "hero" });
    await bo.must("joinRoom", { roomId, as: "enemy" });
    await ada.must("chat", { roomId, text: "Good evening" });
    const { tournamentId } = await bo.must("createTournament", { game: "duel", format: "swiss", name: "<b>Spam</b>" });
    for (let at = 0; at < 11; at++) await admin(url, "PUT /maintenance", {});
    const page = await open(`${url}/admin`, { expected: /status of 40/ });
    page.on("dialog", (question) => question.accept());
    const dialog = page.getByRole("dialog");
    await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
    await press(page, "Enter");

    const older = panel(page, "Audit log").getByRole("button", { name: "Older" });
    await older.press("Enter");
    await older.and(page.locator(":focus[aria-disabled]")).waitFor();

    await press(page, "Open");
    await dialog.getByText("Good evening").waitFor();
    await checkScreen(page, "admin-room");
    await dialog.getByRole("button", { name: "Ada" }).first().click();
    await press(page, "Rename");
    await dialog.getByText("The name must not be empty.").waitFor();
    await page.getByLabel("New name").fill("Quiet");
    await press(page, "Rename");
    expect((await ada.heard("renamed", ({ name }) => name !== "Ada")).name).to.equal("Quiet");

    const asAda = async () => (await admin(url, "GET /reports", null, ada.token)).status;
    await press(page, "Make a moderator");
    await page.getByRole("button", { name: "Dismiss as moderator" }).waitFor();
    expect(await asAda()).to.equal(200);
    await press(page, "Dismiss as moderator");
    await page.getByRole("button", { name: "Make a moderator" }).waitFor();
    expect(await asAda()).to.equal(403);

    await press(page, "Reset the password");
    const recoveryCode = await dialog.getByText("Give them this recovery code").locator("b").textContent();
    expect((await player(url, { username: "Ada", password: "a new long one", recoveryCode })).name).to.equal("Quiet");
    await press(page, "Erase");
    await dialog.waitFor({ state: "detached" });
    expect((await fetch(`${url}/api/players/${ada.playerId}`)).status).to.equal(404);
    // Reports about a player outlive them, so a moderator can still open their file.
    expect(await admin(url, `GET /players/${ada.playerId}`)).to.include({ name: ERASED_NAME, username: null });

    await press(page, "Open");
    await press(page, "Close the room");
    expect((await bo.heard("roomClosed")).reason).to.equal("closed");

    await panel(page, "Public tournaments").getByRole("link", { name: "<b>Spam</b>" }).waitFor();
    await checkScreen(page, "admin-tournaments");
    await press(page, "Remove");
    await panel(page, "Public tournaments").getByText("None.").waitFor();
    expect((await fetch(`${url}/api/tournaments/${tournamentId}`)).status).to.equal(404);
  });

  it("asks a newcomer to a closed club for the invitation code", async () => {
    const { url } = await serve({
      clientDir: await buildClient(),
      invitationCode: "lantern-42",
      hallName: "The chess club of the north",
    });
    const page = await open(`${url}/leaderboard`, { expected });
    await page.getByLabel("Invitation code").fill("lantern-42");
    await checkScreen(page, "invitation");
    const listed = page.waitForResponse((response) => response.url().includes("/api/leaderboard") && response.ok());
    await press(page, "Join");
    await listed;
    await page.getByRole("link", { name: "The chess club of the north" }).waitFor();
    await checkScreen(page, "closed-club");
  });
});
