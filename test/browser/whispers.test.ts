import { expect } from "chai";
import { checkScreen, useBrowser } from "../support/browser.js";
import { fixtureGame, hostGames } from "../support/outside-site.js";
import { must } from "../support/table.js";
import { sees } from "./lobby-steps.js";

describe("a whisper in the browser", () => {
  const open = useBrowser();

  it("is held back once if its writer has left their seat meanwhile, and then goes to the spectators", async () => {
    const site = await hostGames([fixtureGame("leavable-moonrise.js")]);
    const roles = ["wolf", "wolf", "seer", "villager", "villager", "villager", "villager"];
    const players = [];
    for (const at of roles.keys()) players.push(await site.player(`Name ${at + 1}`));
    const { roomId } = must(await players[2]!.createRoom("moonrise", { roles, nightSeconds: 600 }));
    const rooms = [];
    for (const player of players) rooms.push(must(await player.joinRoom<any>(roomId, "player")).room as any);
    for (const room of rooms) must(await room.ready());

    const page = await open(`${site.url}/room/${roomId}`, { token: players[0]!.token });
    await sees(page, "Night 1");
    const field = page.getByLabel("Message", { exact: true });
    await field.fill("The seer.");
    must(await rooms[0].leaveSeat());
    await page.getByRole("region", { name: "Log" }).getByText("Name 1 leaves their seat.").waitFor();
    await field.press("Enter");
    await page.getByText("More people hear you now").first().waitFor();
    expect(await field.inputValue()).to.equal("The seer.");
    await checkScreen(page, "whisper-held-back");
    await field.press("Enter");
    await sees(page, "(watching)");
  });
});
