import { readFile } from "node:fs/promises";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";

const PASSWORD = "a long quiet night";
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name, exact: true });

async function submit(page: Page, verb: string, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(new RegExp(`^${label}`)).fill(text);
  await button(page, verb).click();
}

describe("accounts in the browser", () => {
  const site = useSite();

  it("registers a guest, signs in on a phone, and signs that out by a change of password", async () => {
    const { ada, enemy } = await site.duel();
    must(await enemy.resign());
    await eventually(async () => (await site.get(`/api/players/${ada.playerId}`)).matches.length);
    const laptop = await site.open(`/player/${ada.playerId}`, { token: ada.token });
    await laptop.getByRole("link", { name: "Choose a password" }).click();
    await button(laptop, "Register").waitFor();
    await checkScreen(laptop, "account-guest");
    await submit(laptop, "Register", { Username: "Ada", Password: PASSWORD });
    expect(await laptop.locator(".recovery-code").innerText()).to.match(/^\w{5}(-\w{5}){3}$/);
    await checkScreen(laptop, "account-recovery-code");
    await button(laptop, "I have saved it").click();

    const phone = await site.open("/identity/sign-in", { phone: true });
    await submit(phone, "Sign in", { Username: "ada", Password: "not the password" });
    await phone.getByRole("alert").getByText("That username or that password is wrong.").waitFor();
    await checkScreen(phone, "account-sign-in");
    await submit(phone, "Sign in", { Password: PASSWORD });
    await heading(phone, /^Ada\s+registered$/).waitFor();
    await button(phone, "Sign out Your first browser").waitFor();
    await checkScreen(phone, "account-registered");

    const linkHolder = ada.next("connectError");
    await button(laptop, "Change password").click();
    await button(laptop, "Change it").waitFor();
    await checkScreen(laptop, "account-change-password");
    await submit(laptop, "Change it", { "Current password": PASSWORD, "New password": "another long night" });
    await heading(phone, "Your key no longer fits").waitFor();
    expect((await linkHolder).code).to.equal("BAD_TOKEN");
    await laptop.getByText("Every other device is signed out.").first().waitFor();
    await laptop.reload();
    await heading(laptop, /^Ada\s+registered$/).waitFor();
  });

  it("gets back in by a recovery code, downloads the player's data, and deletes them", async () => {
    const ada = await site.player("Ada");
    const { recoveryCode } = must(await ada.account.register("Ada", PASSWORD));
    const page = await site.open("/identity/sign-in");
    await button(page, "I have forgotten my password").click();
    await page.getByRole("textbox", { name: "Recovery code" }).waitFor();
    await checkScreen(page, "account-recovery");
    await submit(page, "Sign in", { Username: "Ada", "Recovery code": recoveryCode, "New password": "a new password" });
    await button(page, "I have saved it").click();

    const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download my data").click()]);
    expect(JSON.parse(await readFile(await file.path(), "utf8"))).to.include({ playerId: ada.playerId, name: "Ada" });
    await button(page, "Delete my player").click();
    await button(page, "Delete for good").waitFor();
    await checkScreen(page, "account-delete");
    await submit(page, "Delete for good", { "Current password": "a new password" });
    await button(page, "Register").waitFor();
    expect((await site.get(`/api/players/${ada.playerId}`)).error.code).to.equal("PLAYER_NOT_FOUND");
  });

  it("tells people apart in a room, and keeps their text in its box and its place", async () => {
    const [sara, david, troll] = [await site.player("שרה"), await site.player("דוד"), await site.player("Hard bot")];
    must(await sara.account.register("שרה", PASSWORD));
    const room = await site.host(sara, "mansion", {}, "explorer");
    must(await david.joinRoom(room.id, "explorer"));
    must(await must(await troll.joinRoom(room.id)).room.chat(`Z${"\u0301".repeat(200)}`));
    must(await room.chat("Hello"));

    const page = await site.open("/");
    const names = page.locator(".room-link-players bdi");
    must(await (await site.player("Cy")).joinRoom(room.id, "explorer"));
    await names.nth(2).waitFor();
    expect((await names.nth(0).boundingBox())!.x).to.be.below((await names.nth(1).boundingBox())!.x);
    await page.locator(".room-link-players").getByRole("img", { name: "registered" }).waitFor();

    await page.goto(`${site.url}/room/${room.id}`);
    await button(page, "Mute Hard bot (guest)").waitFor();
    expect(await page.locator(".chat p").first().textContent()).to.equal(
      `Hard bot (guest) (no seat): Z${"\u0301".repeat(4)}`,
    );
    expect(await page.getByRole("img", { name: "registered" }).count(), "in her seat, the chat and Mute").to.equal(3);
    await checkScreen(page, "names-in-a-lobby");
  });
});
