import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import type { Page } from "playwright-core";
import { type Visit, buildClient, checkScreen, useBrowser } from "../support/browser.js";
import { tempFolder } from "../support/clean-up.js";
import { deliver, subscribeTo } from "../support/notifications.js";
import { startPushService } from "../support/push-service.js";
import { DUSKHALL, ROOT, eventually, spawnServer } from "../support/server.js";
import { button } from "./duel-steps.js";

const EXAMPLE = join(ROOT, "examples/parlour");
const ADMIN_TOKEN = "a-long-secret-for-the-tests";

/** A copy of the example, with this clone's packages in place of an install. */
function installed(): string {
  const folder = tempFolder();
  cpSync(EXAMPLE, folder, {
    recursive: true,
    filter: (path) => !/^\/(node_modules|dist|data)/.test(path.slice(EXAMPLE.length)),
  });
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(name === "duskhall" ? join(DUSKHALL[0]!, "../../../..") : join(ROOT, "node_modules", name), link);
  }
  return folder;
}

describe("the Parlour, a site with a hall under /play", () => {
  const open = useBrowser();

  async function start(folder: string, flags: string[], env = {}) {
    const settings = { CLIENT_DIR: await buildClient(), ADMIN_TOKEN, ...env };
    return (await spawnServer(settings, [process.execPath, "server.js", ...flags], folder)).url;
  }

  async function signIn(url: string, name: string, visit?: Visit) {
    const page = await open(url, visit);
    await page.getByLabel("Your name").fill(name);
    await button(page, "Come in").click();
    return page;
  }

  /** Fails the test if a page of the hall asks for anything outside it, or links there. */
  function keepInside(page: Page, hall: string) {
    const strays: string[] = [];
    page.on("request", (request) => {
      const isOutside = !request.url().startsWith(`${hall}/`) && !request.isNavigationRequest();
      if (isOutside && request.headers().referer?.startsWith(hall)) strays.push(request.url());
    });
    return async () => {
      const links = await page.locator("a").evaluateAll((all) => all.map((link: any) => link.href as string));
      const astray = links.filter((href) => href.startsWith("http:") && !href.startsWith(`${hall}/`));
      expect([...strays, ...astray]).to.eql([]);
    };
  }

  it("is played in production, with its invitation, notification, replay, tournament and admin pages", async () => {
    const folder = installed();
    await promisify(execFile)(process.execPath, [join(ROOT, "node_modules/vite/bin/vite.js"), "build"], {
      cwd: folder,
    });
    const service = await startPushService();
    const hall = await start(folder, [], { PUSH_ORIGINS: service.origin });
    const { origin } = new URL(hall);
    const prepare = subscribeTo(service.subscription("phone"));
    const ada = await signIn(origin, "Ada", { permissions: ["notifications"], prepare, expected: /401/ });
    const unauthorised = new Set<string>();
    ada.on("response", (response) => response.status() === 401 && unauthorised.add(response.url()));
    const expectInside = keepInside(ada, hall);
    await ada.getByLabel("Time for a move").selectOption("A day");
    await checkScreen(ada, "parlour-home");
    await button(ada, "Open a table").click();
    await ada.getByRole("link", { name: /^Invitation/ }).waitFor();
    const table = ada.url();
    const roomId = table.split("/").at(-1);

    await ada.getByRole("link", { name: /^Invitation/ }).click();
    const invitation = await ada.getByLabel("Invite link").first().inputValue();
    expect(invitation).to.equal(`${hall}/room/${roomId}`);
    expect(await (await fetch(invitation)).text()).to.include(`content="${hall}/preview.jpg"`);
    await ada.getByLabel("Notify me of my turn in slow games").check();
    await eventually(() => ada.evaluate(`localStorage["duskhall/play.notified"].length > 2`));
    expect(await ada.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)")).to.equal(`${hall}/`);
    await checkScreen(ada, "parlour-invitation");
    await expectInside();

    const bram = await signIn(invitation, "Bram");
    await button(bram, "Join as player").click();
    await ada.goto(table);
    await bram.goto(table);
    for (const page of [ada, bram]) await button(page, "Ready").click();
    async function drop(page: Page, column: number) {
      await page.getByText("Your move.").waitFor();
      await page.getByRole("button", { name: `Column ${column}:` }).click();
      await page.getByText("Your move.").waitFor({ state: "hidden" });
    }
    await drop(ada, 4);
    await ada.goto("about:blank");
    await drop(bram, 3);
    const [shown] = await deliver(ada, origin, (await service.message(1)).notice);
    expect(shown).to.deep.include({ title: "Your turn: Four in a Row", data: { path: `/play/room/${roomId}` } });
    await ada.goto(origin + shown.data.path);
    await ada.getByText("Your turn").first().waitFor();
    await expectInside();
    await ada.goto(table);
    for (const [at, column] of [4, 3, 4, 5, 4].entries()) await drop(at % 2 === 0 ? ada : bram, column);
    await bram.getByText("Ada wins.").waitFor();
    await checkScreen(bram, "parlour-table");

    await ada.getByRole("link", { name: "Watch the replay" }).click();
    await ada.getByRole("slider").waitFor();
    await ada.keyboard.press("End");
    await ada.waitForURL(`${hall}/replay/${roomId}?version=*`);
    await checkScreen(ada, "parlour-replay");
    await expectInside();

    await ada.goto(`${hall}/tournaments`);
    await ada.getByRole("button", { name: /^(Create|Make|Open)/ }).click();
    await ada.waitForURL(`${hall}/tournament/*`);
    await bram.goto(ada.url());
    for (const page of [ada, bram]) await page.getByRole("button", { name: /^Enter/ }).click();
    await ada.getByText("Bram").first().waitFor();
    await checkScreen(ada, "parlour-tournament");
    await expectInside();
    await ada.getByRole("button", { name: /^Start/ }).click();
    await bram.waitForURL(`${hall}/room/*`);

    await ada.goto(`${hall}/admin`);
    await ada.getByLabel(/token/i).fill(ADMIN_TOKEN);
    await ada.keyboard.press("Enter");
    await ada.getByText("Audit log").waitFor();
    await expectInside();
    expect([...unauthorised]).to.eql([`${hall}/api/admin/overview`]);
    const admin = [...DUSKHALL, "admin", "--server", hall, "audit"];
    await promisify(execFile)(process.execPath, admin, { env: { ...process.env, ADMIN_TOKEN } });
  });

  it("takes up an edit in development, with no reload, while the room's own socket stays open", async () => {
    const folder = installed();
    const ada = await signIn(new URL(await start(folder, ["--dev"])).origin, "Ada");
    await button(ada, "Open a table").click();
    await ada.getByText("The match starts when").waitFor();
    await ada.evaluate("window.isSamePage = true");
    const file = join(folder, "src/table.jsx");
    writeFileSync(file, readFileSync(file, "utf8").replace(">Ready<", ">Deal me in<"));
    await button(ada, "Deal me in").click();
    await ada.getByText("is ready").waitFor();
    expect(await ada.evaluate("isSamePage")).to.equal(true);
  });
});
