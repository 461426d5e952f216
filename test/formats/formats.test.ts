import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "chai";
import type { ServerOptions } from "#server/index.js";
import { FORMAT } from "#server/store/format.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { playOn, player } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { getJson, serve } from "../support/server.js";

const CENTURY_SECONDS = 36_500 * 86_400;

/** `now` less the fields that were added after `then` was recorded. Later releases may add, and may not take away. */
function asThen(now: any, then: any): any {
  if (Array.isArray(now) && Array.isArray(then)) return now.map((item, at) => asThen(item, then[at]));
  if (!now || !then || typeof now !== "object" || typeof then !== "object") return now;
  return Object.fromEntries(Object.keys(then).map((key) => [key, asThen(now[key], then[key])]));
}

async function opensWhole(options: ServerOptions, recorded: any) {
  const { url } = await serve({
    ...options,
    replayDays: 36_500,
    matchIdleSeconds: CENTURY_SECONDS,
    lobbyIdleSeconds: CENTURY_SECONDS,
  });
  for (const [path, body] of Object.entries(recorded.replies)) {
    expect(asThen((await getJson(`${url}/api/${path}`)).body, body), path).to.eql(body);
  }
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

for (let format = 1; format <= FORMAT; format++) {
  describe(`what format ${format} stored`, () => {
    cleansUp();
    const read = (name: string) =>
      gunzipSync(readFileSync(new URL(`../fixtures/format-${format}/${name}.gz`, import.meta.url)));
    const unpack = (name: string) => {
      const folder = tempFolder();
      writeFileSync(join(folder, name), read(name));
      return folder;
    };

    it("opens whole from the embedded store, and its matches play to their ends", async () => {
      await opensWhole({ dataDir: unpack("data.mdb") }, JSON.parse(read("embedded.json").toString()));
    });

    describe("in Redis", () => {
      needs("redis");

      it("opens whole, and its matches play to their ends", async () => {
        const { url } = await startRedis(["--dir", unpack("dump.rdb")]);
        await opensWhole({ redisUrl: url }, JSON.parse(read("redis.json").toString()));
      });
    });
  });
}
