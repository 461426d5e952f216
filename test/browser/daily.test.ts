import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { MANSION_BOTS } from "#shared/games/mansion/bots/index.js";
import { begin } from "../server/daily/steps.js";
import { checkScreen } from "../support/browser.js";
import { player } from "../support/player.js";
import { useSite } from "../support/site.js";
import { button, result } from "./duel-steps.js";

describe("the daily mansion in a browser", () => {
  const site = useSite();

  /** A bot's try. It adds to `known`, so that each scout gets further than the last in a house that the test cannot choose. */
  async function scout(name: string, known: any[][]) {
    const one = await player(site.url, { name });
    const roomId = await begin(one);
    const random = new QuickRandom(1);
    const steps: string[] = [];
    for (let state = one.state(roomId); ; state = one.state(roomId)) {
      state.board.rooms.forEach(
        (row: any[], at: number) => (known[at] = row.map((room, col) => room ?? known[at]?.[col] ?? null)),
      );
      if (state.result) return { roomId, steps, score: state.board.players.explorer1.score };
      const { actions } = await one.must("legalActions", { roomId });
      const remembered = { ...state, board: { ...state.board, rooms: known } };
      const { payload } = MANSION_BOTS.normal({
        state: remembered,
        seatId: "explorer1",
        actions,
        random: () => random.fraction(),
      });
      const { version } = await one.must("move", payload);
      await one.sees(roomId, (_, seen) => seen >= version);
      steps.push(payload.direction as string);
    }
  }

  it("goes from the home page through one try to the table and a result to paste", async () => {
    const known: any[][] = [];
    while ((await scout("Scout", known)).score === undefined);
    const best = await scout("Bram", known);

    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await site.open("/", { name: "Ada", permissions });
    await page.getByRole("link", { name: "Today's challenge" }).waitFor();
    await checkScreen(page, "daily-home");
    await page.getByRole("link", { name: "Today's challenge" }).click();
    await page.getByRole("row", { name: `Bram ${best.score}` }).waitFor();
    await checkScreen(page, "daily-before");
    await button(page, "Start today's try").click();
    await page.waitForURL(/\/room\//);
    await page.goto(`${site.url}/daily/mansion`);
    await page.getByRole("link", { name: "Go on with your try" }).click();

    for (const direction of best.steps) {
      const before = await page.locator(".mansion-token").getAttribute("style");
      await page
        .getByRole("button", { name: `Go ${direction}:` })
        .and(page.locator(":not([aria-disabled])"))
        .click();
      await page.locator(`.mansion-token[style="${before}"]`).waitFor({ state: "detached" });
    }
    await result(page).getByText(`You escaped! ${best.score} points`).waitFor();
    expect(await button(page, "Share").count(), "a link that nobody else can open").to.equal(0);
    await checkScreen(page, "daily-result");
    await page.getByRole("link", { name: "Today's table" }).click();
    await page.getByRole("row", { name: `Ada You ${best.score}` }).waitFor();
    await page.getByText("Streak: 1 day").waitFor();
    expect(await button(page, "Start today's try").count()).to.equal(0);
    await checkScreen(page, "daily-after");
    await button(page, "Copy result").click();
    await page.getByText("Result copied.").waitFor();
    expect(await page.evaluate("navigator.clipboard.readText()")).to.match(
      new RegExp(`^Daily mansion [\\d-]{10}: ${best.score} points\n🚪 Escaped · .* met\nhttp://\\S+/daily/mansion$`),
    );
    await page.getByRole("link", { name: "Your replay" }).click();
    await page.locator(".mansion-token").waitFor();

    const stranger = await site.open(`/room/${best.roomId}`, { expected: /403/ });
    await stranger.getByText("stays hidden until the day is over").waitFor();
    await checkScreen(stranger, "daily-hidden");
    await stranger.goto(`${site.url}/replay/${best.roomId}`);
    await stranger.getByText("stays hidden until the day is over").waitFor();
  });
});
