import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { expect } from "chai";
import type { Core } from "#server/core/core.js";
import { defineFeature } from "#server/core/feature.js";
import { FEATURES } from "#server/features/index.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { playOn, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startRedis } from "../../support/redis.js";
import { eventually, serveWith } from "../../support/server.js";

describe("a server on Redis that nobody uses", () => {
  cleansUp();
  needs("redis");

  it("sends at most 20 commands a minute, and wakes for a player", async () => {
    const redis = await startRedis();
    let commands = 0;
    const proxy = createServer((client) => {
      const upstream = connect(redis.port, "127.0.0.1").on("error", () => client.destroy());
      client
        .on("error", () => upstream.destroy())
        .pipe(upstream)
        .pipe(client);
      client.on("data", (bytes) => (commands += String(bytes).match(/^\*\d+\r$/gm)?.length ?? 0));
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    onCleanUp(() => proxy.close());
    let core!: Core;
    const features = [...FEATURES, defineFeature("test", (given) => ((core = given), {}))];
    const { url } = await serveWith(features, {
      redisUrl: `redis://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    });
    await eventually(() => core.activity.isAsleep);
    // What is counted is a rate, so here time has to pass: for each loop's last quick round, and then for a slow one.
    await new Promise((resolve) => setTimeout(resolve, 4000));
    commands = 0;
    await new Promise((resolve) => setTimeout(resolve, 60_000));
    expect(commands).to.be.within(1, 20);
    const { roomId, hero, enemy } = await startDuel(url);
    await playOn(roomId, [hero, enemy], 2);
  });
});
