import { expect } from "chai";
import { execFile } from "node:child_process";
import { cleansUp } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { DUSKHALL, getJson, serve } from "../support/server.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";

function run(url: string, words: string[], token = ADMIN_TOKEN) {
  const options = { env: { ...process.env, ADMIN_TOKEN: token } };
  return new Promise<{ failed: boolean; text: string }>((resolve) =>
    execFile(process.execPath, [...DUSKHALL, "admin", "--server", url, ...words], options, (error, out, errors) =>
      resolve({ failed: error !== null, text: out + errors }),
    ),
  );
}

describe("duskhall admin", () => {
  cleansUp();

  it("shows who is online, bans for a time, announces, and says why it is refused", async () => {
    const { url } = await serve({ adminToken: ADMIN_TOKEN });
    const { playerId } = await player(url, { name: "Troll" });
    expect((await run(url, ["status"])).text).to.include(`online:\n  - playerId: ${playerId}\n    name: Troll`);
    const [banned, , refused] = await Promise.all([
      run(url, ["ban", playerId, "--reason", "Abuse", "--for", "2h"]),
      run(url, ["announce", "Back soon", "--stop-matches"]),
      run(url, ["audit"], "wrong"),
    ]);
    expect(banned).to.eql({ failed: false, text: "Done.\n" });
    expect((await admin(url, `GET /players/${playerId}`)).ban.until).to.be.closeTo(Date.now() + 7_200_000, 300_000);
    expect((await admin(url, "GET /overview")).hall).to.include({ notice: "Back soon", isPaused: true });
    expect(refused.failed).to.equal(true);
    expect(refused.text).to.match(/^error: Send ADMIN_TOKEN/);
  });

  it("removes a tournament", async () => {
    const { url } = await serve({ adminToken: ADMIN_TOKEN });
    const maker = await player(url);
    const { tournamentId } = await maker.must("createTournament", { game: "duel", format: "swiss" });
    expect(await run(url, ["close-tournament", tournamentId])).to.eql({ failed: false, text: "Done.\n" });
    expect((await getJson(`${url}/api/tournaments/${tournamentId}`)).status).to.equal(404);
  });
});
