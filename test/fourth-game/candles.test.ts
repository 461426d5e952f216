import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { playOn, player, startMatch } from "../support/player.js";
import { getJson, onEachStore, spawnServer } from "../support/server.js";

const SERVE = [process.execPath, "--import", "tsx", "test/fourth-game/serve.ts"];

describe("a fourth game", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("runs on the unchanged engine, through a kill, with bots, a secret and a replay", async () => {
      const { env } = newStore();
      const first = await spawnServer(env, SERVE);
      const { roomId, players } = await startMatch(first.url, "candles", ["hero", "enemy"]);
      expect((await players[0]!.send("snuff", { roomId, count: 3 })).error.message).to.match(/^count: /);
      const answer = await players[0]!.must("snuff", { roomId, count: 2, commandId: "first" });
      await first.kill();

      const { url } = await spawnServer(env, SERVE);
      const [hero, enemy] = await Promise.all(players.map(({ token }) => player(url, { token })));
      expect(await hero!.send("snuff", { roomId, count: 2, commandId: "first" })).to.eql(answer);
      expect((await getJson(`${url}/api/rooms?game=candles`)).body.rooms[0].status).to.equal("11 candles burn.");
      await playOn(roomId, [hero!, enemy!]);
      const replay = JSON.stringify((await getJson(`${url}/api/rooms/${roomId}/replay`)).body);
      expect(replay).to.contain('"reason":"curse"').and.not.contain('"cursed"');

      const bots = (await hero!.must("createRoom", { game: "candles" })).roomId;
      await hero!.must("joinRoom", { roomId: bots, as: "spectator" });
      await hero!.must("addBot", { roomId: bots, as: "hero", level: "easy" });
      await hero!.must("addBot", { roomId: bots, as: "enemy", level: "normal" });
      expect((await hero!.sees(bots, ({ result }) => result)).result.reason).to.equal("curse");
    });
  });
});
