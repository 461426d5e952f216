import { expect } from "chai";
import type { Page } from "playwright-core";
import { checkScreen } from "../support/browser.js";
import { player } from "../support/player.js";
import { deliver, subscribeTo } from "../support/notifications.js";
import { startPushService } from "../support/push-service.js";
import { beat } from "../support/rated.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, playTurn, yourTurn } from "./duel-steps.js";

const games = (page: Page) => page.getByRole("region", { name: "Your games" });
const notifyMe = (page: Page) => page.getByLabel("Notify me of my turn in slow games");

describe("a player's games and ratings in a browser", () => {
  const site = useSite();

  it("lists every game on the home page of any device, and keeps it current without asking", async () => {
    const { ada, hero, enemy } = await site.duel({ rules: "classic", turnSeconds: 3 * 86_400 });
    must(await hero.pass());
    await site.host(ada, "skirmish", {}, "hero");
    const asked: string[] = [];
    const prepare = (page: Page) => {
      page.on("request", (request) => asked.push(request.url()));
      page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => asked.push(String(payload))));
    };
    const phone = await site.open("/", { token: ada.token, phone: true, prepare });
    await games(phone)
      .getByText(/Their turn · (2 d 23|3 d 0) h left/)
      .waitFor();
    expect(await games(phone).getByRole("link").allInnerTexts()).to.have.length(2);

    must(await enemy.pass());
    await phone.getByRole("link", { name: /Duskhall 1 game waits for you/ }).waitFor();
    expect(await games(phone).getByRole("link").first().innerText()).to.match(/Duel with Bram\s+Your turn/);
    await checkScreen(phone, "your-games");
    must(await enemy.resign());
    await games(phone).getByText("Bram").waitFor({ state: "detached" });
    expect(await games(phone).getByRole("link").innerText()).to.contain("In the lobby");
    expect(await phone.locator(".waiting-mark").count()).to.equal(0);
    expect(asked.filter((text) => /watchMyRooms|me\/rooms/.test(text))).to.have.length(1);
  });

  it("plays a slow game from the lobby, and shows the notification of a turn with the site closed", async () => {
    const service = await startPushService();
    await site.configure({ pushOrigins: [service.origin] });
    const host = await site.player("Ada");
    const { id: roomId } = await site.host(host, "duel", { rules: "classic" }, "hero");
    const prepare = subscribeTo(service.subscription("phone"));
    const ada = await site.open(`/room/${roomId}`, {
      token: host.token,
      phone: true,
      permissions: ["notifications"],
      prepare,
    });
    await ada.getByLabel("Time for a turn").selectOption({ label: "2 days" });
    await notifyMe(ada).check();
    await eventually(() => ada.evaluate(`localStorage.getItem("duskhall.notified").includes("${host.playerId}")`));
    await checkScreen(ada, "slow-lobby");

    const bram = await site.open(`/room/${roomId}`, { name: "Bram" });
    await bram
      .getByRole("button", { name: /Join|Sit/ })
      .first()
      .click();
    for (const page of [ada, bram]) await button(page, "Ready").click();
    await yourTurn(ada)
      .getByText(/^(1 d 23|2 d 0) h$/)
      .waitFor();
    await service.message(1);
    await playTurn(ada, "tap");
    await ada.getByText("This is a slow game.").waitFor();
    await checkScreen(ada, "slow-waiting");
    await ada.goto("about:blank");
    await playTurn(bram);

    const [shown] = await deliver(ada, site.url, (await service.message(2)).notice);
    expect(shown).to.deep.include({ title: "Your turn: Duel", data: { path: `/room/${roomId}` } });
    expect(shown.body).to.match(/^With Bram\. Move by \w+day/);

    await ada.goto(site.url + shown.data.path);
    await yourTurn(ada).waitFor();
    await eventually(() =>
      ada.evaluate("navigator.serviceWorker.ready.then((one) => one.getNotifications()).then((all) => !all.length)"),
    );
    expect(service.messages).to.have.length(2);
  });

  for (const [where, script, words] of [
    ["on plain HTTP", `Object.defineProperty(window, "isSecureContext", { value: false })`, "only over HTTPS"],
    ["where they are blocked", `Object.defineProperty(Notification, "permission", { value: "denied" })`, "are blocked"],
    [
      "in an iPhone's browser",
      `delete window.PushManager; Object.defineProperty(navigator, "userAgent", { value: "iPhone" })`,
      "Add to Home Screen",
    ],
  ] as const) {
    it(`says why there can be no notifications ${where}`, async () => {
      const page = await site.open("/identity", { prepare: (page) => page.addInitScript(script) });
      await page.getByText(words).waitFor();
      expect(await notifyMe(page).isDisabled()).to.equal(true);
    });
  }

  it("leads the leaderboard with the settled, and draws a rating on its profile", async () => {
    const names = ["Ada", "Bram", "Cleo", "Dov", "Edda", "Finn", "Newcomer"];
    const club = await Promise.all(names.map((name) => player(site.url, { name })));
    for (let round = 0; round < 15; round++) {
      // A round robin of the first six: one stays put, and the others turn.
      const at = (place: number) => (round + place) % 5;
      const pairs = [
        [5, at(0)],
        [at(1), at(4)],
        [at(2), at(3)],
      ].map((pair) => pair.sort((a, b) => (round % 4 ? a - b : b - a)));
      await Promise.all(pairs.map(([winner, loser]) => beat(site.url, club[winner!]!, club[loser!]!)));
    }
    await beat(site.url, club[6]!, club[0]!);

    const page = await site.open("/leaderboard");
    await page.getByRole("table").first().waitFor();
    const shown = await page.getByRole("table").getByRole("link").allInnerTexts();
    expect([shown.length, shown.at(-1)]).to.eql([7, "Newcomer"]);
    expect(
      await page.getByRole("region", { name: "Provisional ratings" }).getByRole("row").last().innerText(),
    ).to.match(/\d+\?/);
    await checkScreen(page, "leaderboard-settled");
    await page.getByRole("link", { name: "Bram" }).click();
    await page.getByRole("slider", { name: "Duel rating, match by match" }).press("Home");
    await page.getByText("1500 before these matches").waitFor();
    await checkScreen(page, "rating-graph");
    await page.goto(`${site.url}/player/${club[6]!.playerId}`);
    await page.getByText("It settles after 9 more matches").waitFor();
    await checkScreen(page, "rating-provisional");
  });

  it("warns a first visitor who has played and renamed before a secret link replaces them, and renames every tab", async () => {
    const link = `${site.url}/identity#token=${(await site.player("Other")).token}`;
    const page = await site.open("/identity");
    await page.getByLabel("Your name").waitFor();
    const secondTab = await page.context().newPage();
    await secondTab.goto(site.url);
    await secondTab.getByRole("link", { name: "Play Duel" }).click();
    await yourTurn(secondTab).waitFor();
    await page.getByLabel("Your name").fill("Morwenna");
    await button(page, "Rename").click();
    await secondTab.getByRole("navigation", { name: "Site" }).getByText("Morwenna").waitFor();
    await page.goto(link);
    await page.getByText("It will forget Morwenna").waitFor();
    await button(page, "Stay as Morwenna").click();

    await button(await site.open(link.slice(site.url.length)), "No, stay a guest").waitFor();
  });
});
