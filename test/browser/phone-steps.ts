import { setTimeout as pause } from "node:timers/promises";
import { expect } from "chai";
import type { Locator, Page } from "playwright-core";
import { violationsOf } from "../support/browser.js";

/** Two taps on one spot within this time are one gesture. */
const DOUBLE_TAP_MS = 420;

/** For `prepare`. Notes all that scrolls, except what follows the play by itself: the log and a large map. */
export const noteScrolling = (page: Page) =>
  page.addInitScript(`window.scrolled = [];
    addEventListener("scroll", ({ target }) => {
      if (!target.matches?.(".feed, .mansion-frame")) scrolled.push(target.className ?? "the page");
    }, true);`);

const FAULTS = `(() => {
  const parts = ".turn, .scoreboard, .board, .board button:not(.mansion-frame *), .room-tools .button";
  const outside = [...document.querySelectorAll(parts)].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  });
  const tooLarge = [...document.querySelectorAll("html, .room-main:has(.turn)")].filter(
    (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth + 8);
  return [
    ...scrolled.map((name) => name + " scrolled"),
    ...(document.querySelector(".turn") ? outside : []).map((part) => part.className + " is off the screen"),
    ...tooLarge.map((box) => (box.className || "the page") + " needs " + box.scrollWidth + " by " + box.scrollHeight),
  ];
})()`;

/** Nothing has scrolled or could, and the turn, the standing, the board and all their controls are on the screen. */
export async function expectOneScreen(page: Page) {
  expect(page.viewportSize()!.width).to.be.at.most(SIDEWAYS.width);
  expect(await page.evaluate(FAULTS)).to.eql([]);
}

let last = { x: 0, y: 0, at: 0 };

/** Puts a finger on a control where it is. Playwright's own `tap` would first scroll it into view. */
export async function touch(control: Locator) {
  const page = control.page();
  const { x, y, isWithin, isOnTop } = await control.first().evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, top + Math.min(12, (bottom - top) / 2)];
    const isWithin = left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
    return { x, y, isWithin, isOnTop: element.contains((element.getRootNode() as Document).elementFromPoint(x, y)) };
  });
  await expectOneScreen(page);
  expect({ isWithin, isOnTop }, String(control)).to.eql({ isWithin: true, isOnTop: true });
  if (Math.hypot(x - last.x, y - last.y) < 30) await pause(Math.max(0, last.at + DOUBLE_TAP_MS - Date.now()));
  await page.touchscreen.tap(x, y);
  last = { x, y, at: Date.now() };
}

/** Presses a key and keeps it down, as the system repeats it. */
export async function holdKey(page: Page, key: string, between: () => Promise<unknown>) {
  for (let repeats = 0; repeats < 3; repeats++) {
    await page.keyboard.down(key);
    await between();
  }
  await page.keyboard.up(key);
}

/** Notes the class and the stops of each piece that is seen to travel, in `window.travels`. */
export const noteTravel = (page: Page) =>
  page.addInitScript(`window.travels = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (stops, timing) {
      travels.push({ piece: this.className, stops: stops.map(({ transform }) => transform.match(/-?\\d+/g).join()) });
      return animate.call(this, stops, timing);
    };`);

export const travels = (page: Page) => page.evaluate("travels") as Promise<{ piece: string; stops: string[] }[]>;

/** What a phone really leaves of its screen, upright with its bars showing and on its side. */
export const [UPRIGHT, SIDEWAYS] = [
  { width: 360, height: 512 },
  { width: 740, height: 340 },
];

/** The same as `expectOneScreen`, at both of those sizes. With SCREENSHOTS=1 it saves a picture of each. */
export async function expectToFitPhones(page: Page, name: string) {
  const own = page.viewportSize()!;
  for (const [way, size] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
    await page.setViewportSize(size);
    await page.locator(".compact").waitFor();
    if (process.env.SCREENSHOTS === "1") await page.screenshot({ path: `screenshots/${name}-${way}.png` });
    expect(await page.evaluate(`window.scrolled = []; ${FAULTS}`), `${name}, ${way}`).to.eql([]);
  }
  await page.setViewportSize(own);
}

/** `checkScreen` for a page that must keep its size, as a change of size scrolls it. */
export async function checkPhone(page: Page, name: string) {
  expect(await violationsOf(page), `axe on ${name}`).to.eql([]);
  if (process.env.SCREENSHOTS === "1")
    await page.screenshot({ path: `screenshots/${name}-${page.viewportSize()!.width}.png` });
}
