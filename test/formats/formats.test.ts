import { expect } from "chai";
import type { ServerOptions } from "#server/index.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { ADMIN_TOKEN } from "../server/moderation/steps.js";
import { cleansUp } from "../support/clean-up.js";
import { playOn, player } from "../support/player.js";
import { serve } from "../support/server.js";
import { KEEP_ALL, RECORDED_FORMATS, answersAsRecorded, onEachCopy } from "./fixtures.js";
import { FIXTURE_GAMES, checkSinceFormat2 } from "./since-format-2.js";
import { checkUnderWay } from "./under-way.js";

async function opensWhole(options: ServerOptions, recorded: any) {
  const { url } = await serve({ ...options, ...KEEP_ALL, games: FIXTURE_GAMES, adminToken: ADMIN_TOKEN });
  await answersAsRecorded(url, recorded);
  if (recorded.underWay) await checkUnderWay(url, recorded.underWay);
  if (recorded.sinceFormat2) await checkSinceFormat2(url, recorded.sinceFormat2);
  const [first, second] = await Promise.all(recorded.players.map(({ token }: any) => player(url, { token })));
  expect([first, second].map(({ playerId, name, token }) => ({ playerId, name, token }))).to.eql(recorded.players);
  expect((await first.must("listArmies", {})).armies).to.eql(recorded.armies);
  expect((await first.must("joinRoom", { roomId: recorded.lobby, as: "hero" })).army).to.eql(recorded.armies[0]);

  const random = new QuickRandom(1);
  for (const roomId of recorded.live) {
    expect((await first.must("joinRoom", { roomId, as: "spectator" })).state.phase).to.equal("playing");
    expect(await first.send("ready", { roomId, commandId: `ready ${roomId}` })).to.eql({ ok: true, version: 3 });
    await playOn(roomId, [first, second], Infinity, (actions) => random.pick(actions));
    await first.sees(roomId, ({ phase }: any) => phase === "finished");
  }
  expect((await first.heard("chat")).messages[0].text).to.equal("Until next time");
}

for (const format of RECORDED_FORMATS) {
  describe(`what format ${format} stored`, () => {
    cleansUp();

    onEachCopy(format, "opens whole, and its matches play to their ends", opensWhole);
  });
}
