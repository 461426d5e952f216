import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { duskhall, folderOf } from "../cli/arena/run.js";
import { checkScreen } from "../support/browser.js";
import { tempFolder } from "../support/clean-up.js";
import { useSite } from "../support/site.js";

async function savedBy(...args: string[]) {
  const folder = tempFolder();
  const { code, stderr } = await duskhall("arena", ...args, "-n", "1", "--timeout", "30000", "--replays", folder);
  expect(code, stderr).to.equal(0);
  return readFileSync(join(folder, readdirSync(folder)[0]!), "utf8");
}

describe("a replay from a file", () => {
  const site = useSite();

  it("plays what the arena saved, with the reason for a forfeit, and says what is wrong with other files", async () => {
    const bots = folderOf({
      "bob.js": `export default ({ state, actions }) => { if (state.turn.number > 4) throw new Error("<b>lost</b>"); return actions[0]; };`,
    });
    const [duel, skirmish, mansion] = await Promise.all([
      savedBy("--bots", bots),
      savedBy("skirmish", "--max-moves", "20"),
      savedBy("mansion"),
    ]);
    const page = await site.open("/watch");
    await page.getByRole("link", { name: "Play a replay from a file" }).click();
    await page.getByRole("button", { name: "Choose a file" }).waitFor();
    await page.reload();
    async function choose(content: string, button = "Choose a file") {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.getByRole("button", { name: button }).click(),
      ]);
      await chooser.setFiles({ name: "match.json", mimeType: "application/json", buffer: Buffer.from(content) });
    }
    const at = (position: string) => page.locator(".replay-position").getByText(position).waitFor();

    const { state, diffs } = JSON.parse(duel);
    const unfit: [unknown, string][] = [
      [{ bots: [] }, "is JSON, but not a replay"],
      [{ state, diffs: diffs.slice(0, -1) }, "stops before its match has ended"],
      [{ state, diffs: [null] }, "its steps cannot be applied"],
      [{ state: { ...state, game: "chess" }, diffs }, "which this server does not host"],
      [{ state: { ...state, board: {}, result: {} }, diffs: [] }, "it cannot be drawn"],
    ];
    for (const [content, cause] of [
      ...unfit.map(([json, why]) => [JSON.stringify(json), why]),
      [duel.slice(0, 99), "cut short"],
    ]) {
      await choose(content!);
      await page.getByRole("alert").getByText(cause!).waitFor();
    }
    await checkScreen(page, "replay-file-chooser");

    await choose(`\ufeff${duel}`);
    await at("Turn 1");
    await page.getByRole("button", { name: "To the end" }).click();
    await page.getByText("bob forfeits, because it threw: <b>lost</b>").first().waitFor();
    await page.getByText("won by forfeit").first().waitFor();
    expect(await page.locator("main").innerText()).not.to.match(/resign/i);
    expect(await page.locator('main a[href^="/player/"]').count()).to.equal(0);
    await checkScreen(page, "replay-file");

    for (const other of [skirmish, mansion]) {
      await choose(other, "Another file");
      await at("1");
      await page.getByRole("button", { name: "To the end" }).click();
      await at("The end");
    }
  });
});
