import { expect } from "chai";
import type { Page } from "playwright-core";
import { PASSWORD, hashesQuickly } from "../server/accounts/steps.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { buildClient, checkScreen, useBrowser } from "../support/browser.js";
import { player } from "../support/player.js";
import { duelBetween } from "../support/rated.js";
import { eventually, serve } from "../support/server.js";

const CLUB = { invitationCode: "lantern-42", hallName: "The north club", adminToken: ADMIN_TOKEN };
const expected = /status of 40[13]/;
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const tokenIn = (page: Page) => eventually(() => page.evaluate<string>('localStorage.getItem("duskhall.token")'));

describe("coming back to a hall", () => {
  hashesQuickly();
  const open = useBrowser();

  it("is as the same guest once the browser has wiped its storage, and another site cannot ask who that is", async () => {
    const [{ url }, other] = [
      await serve({ clientDir: await buildClient() }),
      await serve({ clientDir: await buildClient() }),
    ];
    const page = await open(`${url}/identity`, { expected: /CORS|Failed to load/, bypassCSP: true });
    const token = await tokenIn(page);
    await eventually(async () => (await page.context().cookies()).length > 0);
    await page.evaluate("localStorage.clear()");
    await page.goto(`${other.url}/identity`);
    expect(await tokenIn(page)).not.to.equal(token);
    for (const method of ["GET", "DELETE"])
      expect(
        await page.evaluate(
          `fetch("${url}/remembered", { method: "${method}", credentials: "include" }).then(() => "read", () => "refused")`,
        ),
      ).to.equal("refused");
    await page.goto(`${url}/identity`);
    expect(await tokenIn(page)).to.equal(token);
  });

  it("leads an outsider to the invitation's room, by a code with a capital or by signing in", async () => {
    const { url } = await serve({ ...CLUB, clientDir: await buildClient() });
    const ada = await player(url, CLUB);
    await ada.must("register", { username: "Ada", password: PASSWORD });
    const { roomId } = await ada.must("createRoom", { game: "duel" });
    const ready = (page: Page) => page.getByRole("button", { name: /^Join as hero/ }).waitFor();

    const guest = await open(`${url}/room/${roomId}`, { phone: true, expected });
    await guest.getByLabel("Invitation code").fill("Lantern-42");
    await press(guest, "Join");
    await ready(guest);

    const page = await open(`${url}/room/${roomId}`, { phone: true, expected });
    await page.getByRole("link", { name: "The north club" }).waitFor();
    await page.getByRole("link", { name: "You", exact: true }).click();
    await page.getByRole("heading", { name: "Members only" }).waitFor();
    await page.getByRole("link", { name: "I have an account" }).click();
    await page.getByLabel("Username").fill("Ada");
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await press(page, "Sign in");
    await page.waitForURL(`${url}/room/${roomId}`);
  });

  it("lets a banned player download their data, and the host find a player by name", async () => {
    const { url } = await serve({ ...CLUB, clientDir: await buildClient() });
    const ada = await player(url, CLUB);
    await ada.must("register", { username: "Ada", password: PASSWORD });
    await admin(url, `POST /players/${ada.playerId}/ban`, { reason: "Spam" });
    const page = await open(`${url}/identity`, { token: ada.token, expected });
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download my data")]);
    expect(download.suggestedFilename()).to.equal("my-duskhall-data.json");
    await checkScreen(page, "banned");

    await page.goto(`${url}/admin`);
    await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
    await press(page, "Enter");
    await page.getByLabel(/^Find by name/).fill("ada");
    await press(page, "Look up this username or id");
    await page.getByRole("button", { name: /^(Lift|End|Unban)/ }).click();
    await eventually(async () => !(await admin(url, `GET /players/${ada.playerId}`)).ban);
  });

  it("takes a holiday from the home page, which the opponent sees", async () => {
    const { url } = await serve({ clientDir: await buildClient() });
    const [ada, bob] = [await player(url, { name: "Ada" }), await player(url, { name: "Bob" })];
    const roomId = await duelBetween([ada, bob], { turnSeconds: 86_400, rules: "classic" });
    const [home, match] = [
      await open(url, { token: ada.token }),
      await open(`${url}/room/${roomId}`, { token: bob.token }),
    ];
    await home.getByLabel("Length").selectOption("3");
    await press(home, "Take a holiday");
    await home.getByText("You are on holiday until").waitFor();
    await match.getByText("Ada is on holiday until").waitFor();
    await checkScreen(home, "holiday");
    await press(home, "End my holiday");
    await home.getByText("You have 9 days left.").waitFor();
  });
});
