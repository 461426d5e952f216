import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "chai";
import { type Browser, type BrowserContext, type BrowserContextOptions, type Page, chromium } from "playwright-core";
import { cleansUp } from "./clean-up.js";
import { findProgram, needs } from "./programs.js";

export { buildClient } from "./build-client.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 640 };
/** Chromium heeds only the last such list, so this one repeats what matters of Playwright's own. */
const UNWANTED_FEATURES = [
  "DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,Translate",
  "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AvoidUnnecessaryBeforeUnloadCheckSync",
  // An address bar that nobody sees, and a spare process, cost each new visitor as much as the page does.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton",
  "PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
];

/** What a browser logs when its server goes away, whatever it was fetching just then. */
export const NO_ANSWER = /WebSocket|net::ERR_|status of 503/;

let launching: Promise<Browser> | undefined;

export interface Visit extends BrowserContextOptions {
  /** A 360 px touch screen. */
  phone?: boolean;
  /** The player to be. Without it, the visitor is a new guest. */
  token?: string;
  /** Console messages that this test brings about on purpose. */
  expected?: RegExp;
  /** "commit" is for a page that the test keeps from loading. */
  waitUntil?: "commit";
  /** Runs before the page loads. */
  prepare?(page: Page): unknown;
}

/**
 * Call in a `describe`, in place of `cleansUp`. Gives `open(url)`, which visits a page as a new person in a browser of their own.
 * A test fails if any of its pages logged an error or a warning, which takes in breaches of the content policy.
 */
export function useBrowser() {
  needs("chromium");
  const contexts: BrowserContext[] = [];
  const complaints: string[] = [];

  afterEach(async function () {
    const seen = complaints.splice(0);
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    complaints.length = 0;
    expect(seen, "the browser's console").to.deep.equal([]);
  });
  // Pages close before their servers, or what they were still loading would be a complaint.
  cleansUp();

  return async function open(
    url: string,
    { phone, token, expected, prepare, waitUntil, ...options }: Visit = {},
  ): Promise<Page> {
    const browser = await (launching ??= chromium.launch({
      executablePath: findProgram("chromium"),
      args: ["--disable-gpu", "--disable-quic", `--disable-features=${UNWANTED_FEATURES.join()}`],
    }));
    const localStorage = token ? [{ name: "duskhall.token", value: token }] : [];
    const context = await browser.newContext({
      viewport: phone ? PHONE : DESKTOP,
      hasTouch: phone,
      reducedMotion: "reduce",
      storageState: { cookies: [], origins: token ? [{ origin: new URL(url).origin, localStorage }] : [] },
      ...options,
    });
    contexts.push(context);
    context.setDefaultTimeout(45_000);
    context.on("weberror", (error) => complaints.push(String(error.error().stack)));
    context.on("console", (message) => {
      const isComplaint = ["error", "warning"].includes(message.type()) && !expected?.test(message.text());
      if (isComplaint) complaints.push(`${message.text()} (${message.location().url})`);
    });
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(url, { waitUntil });
    return page;
  };
}

/**
 * Holds what a page shows now to WCAG 2.2 AA, and to no sideways scroll at 360 px.
 * With SCREENSHOTS=1 it also saves screenshots/<name>-desktop.png and screenshots/<name>-phone.png.
 */
export async function checkScreen(page: Page, name: string): Promise<void> {
  const own = page.viewportSize()!;
  const violations = await violationsOf(page);

  if (process.env.SCREENSHOTS === "1") {
    for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
      await page.setViewportSize(viewport);
      await page.screenshot({ path: join(ROOT, "screenshots", `${name}-${size}.png`), fullPage: true });
    }
  }
  await page.setViewportSize(PHONE);
  const width = await page.evaluate("document.documentElement.scrollWidth");
  await page.setViewportSize(own);
  expect(violations, `axe on ${name}`).to.deep.equal([]);
  expect(width, `the width of ${name} on a phone`).to.be.at.most(PHONE.width);
}

/** Where what a page shows now falls short of WCAG 2.2 AA. */
export async function violationsOf(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const run = JSON.stringify({ runOnly: WCAG_22_AA, resultTypes: ["violations"], preload: { assets: ["media"] } });
  return page.evaluate(`axe.run(${run}).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html + " " + node.failureSummary)))`);
}
