import { expect } from "chai";
import { connect } from "#sdk/index.js";
import type { ServerOptions } from "#server/index.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { startDuel } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startProxy } from "../support/proxy.js";
import { startRedis } from "../support/redis.js";
import { serve } from "../support/server.js";
import { must } from "../support/table.js";

async function duel(options: ServerOptions = {}) {
  const server = await serve(options);
  const { roomId, hero } = await startDuel(server.url);
  const link = await startProxy([server.port]);
  const sdk = await connect(link.url, { token: hero.token });
  onCleanUp(() => sdk.close());
  return { link, sdk, room: must(await sdk.joinRoom(roomId)).room };
}

describe("the SDK's resending", () => {
  cleansUp();

  describe("with a store that stalls", () => {
    needs("redis");

    it("sends a command again after UNAVAILABLE, and it is applied once", async () => {
      const redis = await startRedis();
      const { link, room } = await duel({ redisUrl: redis.url });
      const { version } = room;
      let refusals = 0;
      link.onReply = (chunk) => {
        if (chunk.includes("UNAVAILABLE") && ++refusals === 1) process.kill(redis.pid, "SIGCONT");
      };
      process.kill(redis.pid, "SIGSTOP");
      expect(await room.pass()).to.eql({ ok: true, version: version + 1 });
      expect(refusals).to.be.at.least(1);
    });
  });

  it("gives up a link that has gone silent, long before its heartbeat would", async () => {
    const { link, sdk, room } = await duel();
    const { version } = room;
    link.onReply = () => "drop";
    sdk.on("status", () => (link.onReply = () => undefined));
    expect(await room.pass()).to.eql({ ok: true, version: version + 1 });
  });

  it("sends what the payload held when it was handed over", async () => {
    const { link, sdk } = await duel();
    link.cut();
    await sdk.next("status");
    const options = { turnSeconds: 77 };
    const created = sdk.createRoom("duel", options);
    options.turnSeconds = 88;
    const { room } = must(await sdk.joinRoom(must(await created).roomId));
    expect(room.state.options.turnSeconds).to.equal(77);
  });

  it("refuses an event whose name Socket.IO keeps for itself, and goes on", async () => {
    const { sdk } = await duel();
    expect(await sdk.send("disconnect")).to.have.nested.property("error.code", "INVALID");
    must(await sdk.listArmies());
  });
});
