import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { insist, player, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { startProxy } from "../../support/proxy.js";
import { startRedis } from "../../support/redis.js";
import { DUSKHALL, eventually, getJson, spawnServer } from "../../support/server.js";
import { startReplicated } from "../../support/topologies.js";

const HOUR_MS = 3_600_000;
const SKEWED = ["--import", new URL("../../support/skewed-clock.js", import.meta.url).href];
/** Far more than a loaded machine delays a message, and far less than any skew here. */
const ROUGHLY_MS = 20_000;

async function expectTrueTime(url: string) {
  expect((await (await player(url)).heard("welcome")).serverTime).to.be.closeTo(Date.now(), ROUGHLY_MS);
}

describe("deadlines go by the store's clock", () => {
  cleansUp();
  needs("redis");

  it("beside a process whose own is an hour fast, and then set back by two", async () => {
    const env = { REDIS_URL: (await startRedis()).url };
    const [right, wrong] = await Promise.all([
      spawnServer(env),
      spawnServer({ ...env, CLOCK_SKEW_MS: `${HOUR_MS}` }, [process.execPath, ...SKEWED, ...DUSKHALL, "serve"]),
    ]);
    const { roomId, hero, enemy } = await startDuel([wrong.url, right.url], { turnSeconds: 600 });
    await right.kill();
    const mover = await player(wrong.url, { token: enemy.token });
    await mover.must("joinRoom", { roomId, as: "enemy" });

    for (const one of [hero, mover]) {
      await expectTrueTime(wrong.url);
      // A short clock that runs out shows that this process has been looking for rooms that are due.
      const brief = await startDuel(wrong.url, { turnSeconds: 1 });
      await brief.hero.heard("diff", ({ events }) => events[0]?.type === "timedOut");
      const { version } = await one.must("pass", { roomId });
      const { turn } = await one.sees(roomId, (_, seen) => seen >= version);
      expect(turn.deadline).to.be.closeTo(Date.now() + 600_000, ROUGHLY_MS);
      await one.must("chat", { roomId, text: `version ${version}` });
      const { messages } = await one.heard("chat", (chat) => chat.messages.at(-1)?.text === `version ${version}`);
      expect(messages.at(-1).at).to.be.closeTo(Date.now(), ROUGHLY_MS);
      if (one === hero) wrong.child.kill("SIGUSR2");
      await eventually(() => wrong.lines.includes("The clock was set."));
    }
    expect(hero.all("diff").filter(({ events }) => events[0]?.type === "timedOut")).to.eql([]);
  });

  for (const skewMs of [HOUR_MS, -HOUR_MS]) {
    it(`across a failover to a replica whose own is an hour ${skewMs > 0 ? "fast" : "slow"}`, async () => {
      const { master, replicas } = await startReplicated(1);
      const link = await startProxy([master.port]);
      const env = { REDIS_URL: `redis://127.0.0.1:${link.port}` };
      const { url } = await spawnServer(env);
      const { roomId, hero } = await startDuel(url, { turnSeconds: 600 });

      await master.kill();
      await replicas[0]!.command("REPLICAOF", "NO", "ONE");
      // Rewrites the seconds in each answer of TIME.
      link.onReply = (chunk) => {
        const skewed = (_: string, before: string, seconds: string) => `${before}${Number(seconds) + skewMs / 1000}`;
        chunk.write(chunk.toString("latin1").replace(/(\*2\r\n\$10\r\n)(\d{10})/g, skewed), "latin1");
      };
      link.ports[0] = replicas[0]!.port;
      await eventually(() => replicas[0]!.command("GET", "duskhall:clock"));

      const askedAt = Date.now();
      const [newcomer, { ok }] = await Promise.all([
        spawnServer(env),
        insist(hero, "pass", { roomId, commandId: "on" }),
      ]);
      await eventually(async () => (await getJson(`${newcomer.url}/readyz`)).status === 200);
      for (const server of [url, newcomer.url]) await expectTrueTime(server);
      const { turn } = (await getJson(`${url}/api/rooms/${roomId}`)).body.state;
      expect([ok, turn.number]).to.eql([true, 2]);
      expect(turn.deadline - 600_000).to.be.within(askedAt - ROUGHLY_MS, Date.now() + ROUGHLY_MS);
    });
  }
});
