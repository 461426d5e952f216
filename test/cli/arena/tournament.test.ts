import { join } from "node:path";
import { expect } from "chai";
import { ADMIN_TOKEN, admin } from "../../server/moderation/steps.js";
import { SHOWDOWN, alwaysShow, arrive, gather, isOver, table } from "../../server/tournaments/steps.js";
import { cleansUp } from "../../support/clean-up.js";
import { serve } from "../../support/server.js";
import { duskhall as inTerminal } from "../play/terminal.js";
import { duskhall, folderOf } from "./run.js";

describe("a bot in a tournament", () => {
  cleansUp();

  it("enters by link or id, plays every round, and loses only the match in which it fails", async () => {
    const { url } = await serve({ games: [SHOWDOWN], syncSeconds: 0.5 });
    const { tournamentId, until, start } = await gather(url, [], { format: "roundRobin", name: "Class" });
    const folder = folderOf({
      "high.js": "export default ({ actions }) => actions.at(-1);",
      "low.js": "export default ({ actions }) => actions[0];",
      "broken.js": "export default () => { throw new Error('Oops'); };",
    });
    const runs = Promise.all([
      duskhall("bot", join(folder, "high.js"), `${url}/tournament/${tournamentId}.`),
      duskhall("bot", join(folder, "low.js"), "--server", url, "--tournament", tournamentId),
      duskhall("bot", join(folder, "broken.js"), `${url}/tournament/${tournamentId}?projector`),
    ]);
    await until(({ entrants }) => entrants === 3);
    await start();
    const [high, low, broken] = await runs;
    expect(table(await until(isOver))).to.eql(["high 3", "low 2", "broken 1"]);
    expect([high.code, low.code, broken.code]).to.eql([0, 0, 1]);
    expect(high.stdout)
      .to.contain("high has entered Class.")
      .and.contain("high finished in place 1 of 3, with 3 points.");
    expect(broken.stderr.match(/resigned because it .*Oops/g)).to.have.length(2);

    const lost = await duskhall("bot", "random", `${url}/tournament/nope`);
    expect([lost.code, lost.stderr.trim()]).to.eql([1, "error: There is no such tournament. It may have expired."]);
  });

  it("plays a knockout's draws again, and waits through a break", async () => {
    const { url } = await serve({ games: [SHOWDOWN], syncSeconds: 0.5 });
    const { tournamentId, entrants, until, start } = await gather(url, ["Ada", "Bob"], {
      format: "knockout",
      breakSeconds: 5,
    });
    for (const one of entrants) alwaysShow(one, 1);
    const bot = join(
      folderOf({ "late.js": "let matches = 0; export default ({ actions }) => actions[matches++];" }),
      "late.js",
    );
    const run = duskhall("bot", bot, `${url}/tournament/${tournamentId}`);
    await until(({ entrants }) => entrants === 3);
    await start();
    const { code, stdout } = await run;
    expect([code, stdout.match(/^Round \d/gm)]).to.eql([0, ["Round 1", "Round 1", "Round 2"]]);
    expect(stdout).to.contain("A break. Round 2 begins at").and.contain("late finished in place 1 of 3, with 2 wins.");
  });

  it("says why the tournament is held up, and plays when it goes on", async () => {
    const { url } = await serve({ games: [SHOWDOWN], adminToken: ADMIN_TOKEN, syncSeconds: 0.5 });
    const { tournamentId, entrants, until, start } = await gather(url, ["Ada"], { rounds: 2 });
    const bot = inTerminal(["bot", "random", `${url}/tournament/${tournamentId}`]);
    await until(({ entrants }) => entrants === 2);
    await start();
    await bot.shows("Round 1 of 2");
    const roomId = await arrive(entrants[0]!);
    await admin(url, "PUT /maintenance", { isPaused: true });
    await admin(url, `POST /rooms/${roomId}/close`);
    await bot.shows("The tournament is held up. The host has stopped new matches for now.");
    await admin(url, "PUT /maintenance", {});
    await bot.shows("Round 2 of 2");
  });
});
