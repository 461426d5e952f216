import { expect } from "chai";
import { checkScreen } from "../support/browser.js";
import { fixtureGame } from "../support/outside-site.js";
import { ROOT } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button } from "./duel-steps.js";

describe("an outside game's bots in the browser", () => {
  const site = useSite();

  it("are offered under their true names, and give hints in a replay", async () => {
    const games = [fixtureGame("four-in-a-row.ts"), `${ROOT}/examples/starter/game.ts`];
    // A bot's thread gives way to all else on a busy machine.
    await site.configure({ games, botThinkSeconds: 120 });
    const [ada, bram] = [await site.player("Ada"), await site.player("Bram")];
    const page = await site.open(`/room/${(await site.host(ada, "bids", {}, "player")).id}`, { token: ada.token });
    await button(page, "Add random bot as player").waitFor();
    expect(await page.locator(".bot-levels button").count()).to.equal(1);
    await button(page, "Add random bot as player").click();
    await page.locator(".seat-name", { hasText: "Random bot" }).waitFor();

    const red = await site.host(ada, "four", {}, "red");
    const { room: yellow } = must(await bram.joinRoom<any>(red.id, "yellow"));
    for (const room of [red, yellow]) must(await room.ready());
    for (let move = 0; move < 7; move++) {
      const room = move % 2 === 0 ? red : yellow;
      await room.until(({ board }) => board?.moves === move);
      must(await room.act({ event: "drop", payload: { column: 2 + (move % 2) } }));
    }
    await page.goto(`${site.url}/replay/${red.id}?turn=6`);
    await button(page, "What would it play?").click();
    await page.getByText("As Ada, it would play: Drop, column 2.").waitFor();
    await checkScreen(page, "outside-hint");
  });
});
