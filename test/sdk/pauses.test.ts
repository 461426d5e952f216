import { expect } from "chai";
import { Redis } from "ioredis";
import { connect } from "#sdk/index.js";
import { cleansUp, onCleanUp, tempFolder } from "../support/clean-up.js";
import { startDuel } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { serve } from "../support/server.js";
import { must } from "../support/table.js";

async function heroOfDuel(url: string) {
  const { roomId, hero } = await startDuel(url, { turnSeconds: 60 });
  const sdk = await connect(url, { token: hero.token });
  onCleanUp(() => sdk.close());
  return { sdk, room: must(await sdk.joinRoom(roomId)).room };
}

describe("the SDK, when the server is in trouble", () => {
  cleansUp();

  it("has no turn while the match is paused, and has it again when the game is back", async () => {
    const dataDir = tempFolder();
    const first = await serve({ dataDir });
    const { room } = await heroOfDuel(first.url);
    await first.close();
    const without = await serve({ dataDir, port: first.port, games: ["mansion"] });
    const { paused, turn } = await room.until(({ paused }) => !!paused);
    expect([paused?.reason, turn?.seatIds, room.isMyTurn]).to.eql(["unserved", [room.seatId], false]);
    expect(await room.pass()).to.have.nested.property("error.code", "PAUSED");

    const passed = room.until(() => room.isMyTurn).then(() => room.pass());
    await without.close();
    await serve({ dataDir, port: first.port });
    must(await passed);
    expect([room.state.paused, room.state.turn?.number]).to.eql([null, turn!.number + 1]);
  });

  describe("with a full store", () => {
    needs("redis");

    it("says why a move waits, and makes it once when there is space", async () => {
      const { url: redisUrl } = await startRedis();
      const redis = new Redis(redisUrl);
      onCleanUp(() => redis.disconnect());
      const { sdk, room } = await heroOfDuel((await serve({ redisUrl })).url);
      const { number } = room.state.turn!;
      await redis.config("SET", "maxmemory", "1");
      const passed = room.pass();
      const { event, roomId, error } = await sdk.next("resending");
      expect([event, roomId, error.code]).to.eql(["pass", room.id, "UNAVAILABLE"]);
      expect(error.message).to.match(/^The server's store is full\./);
      await redis.config("SET", "maxmemory", "0");
      must(await passed);
      expect(room.state.turn?.number).to.equal(number + 1);
    });
  });
});
