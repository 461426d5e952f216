import { expect } from "chai";
// Playwright drives only a Firefox of its own making.
import { launch } from "puppeteer-core";
import { onCleanUp } from "../support/clean-up.js";
import { findProgram, needs } from "../support/programs.js";
import { useSite } from "../support/site.js";

const [PLAYABLE, RESULT] = ["button.duel-card.playable", '[aria-label="Result"]'];

describe("Firefox", () => {
  needs("firefox");
  const site = useSite();

  it("plays a duel against a bot to its end", async () => {
    const browser = await launch({ browser: "firefox", executablePath: findProgram("firefox"), timeout: 90_000 });
    onCleanUp(() => browser.close());
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${site.url}/play/duel`);

    for (let turn = 1; ; turn++) {
      await page.waitForSelector(`${PLAYABLE}, ${RESULT}`);
      if (await page.$(RESULT)) break;
      if (turn === 4 && process.env.SCREENSHOTS === "1") await page.screenshot({ path: "screenshots/firefox.png" });
      const lines = (await page.$$(".match-log p")).length;
      // A spell in the hand comes before Rest, and the first two turns are for learning.
      await page.click(`${turn <= 2 ? ".duel-tome" : ".duel-hand"} ${PLAYABLE}`);
      await page.waitForFunction(`document.querySelectorAll(".match-log p").length > ${lines}`);
    }
    expect(await page.$eval(RESULT, (result) => result.textContent)).to.match(/^(Victory|Defeat)The \w+ win/);
    expect(errors).to.eql([]);
  });
});
