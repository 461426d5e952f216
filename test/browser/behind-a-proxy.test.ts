import { expect } from "chai";
import { buildClient, useBrowser } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { startProxy } from "../support/proxy.js";
import { startRedis } from "../support/redis.js";
import { spawnServer } from "../support/server.js";
import { playOn, playTurn, result, yourTurn } from "./duel-steps.js";

/** The proxy cuts what is idle for 55 s, as a Procfile platform's does, so 60 here is the full test. */
const SILENCE_MS = Number(process.env.SILENCE_SECONDS ?? 1) * 1000;

describe("the browser game behind a round-robin proxy", function () {
  this.timeout(this.timeout() + SILENCE_MS);
  needs("redis");
  const open = useBrowser();

  it("plays on through a silence, a reload, and the death of each process in turn", async () => {
    const env = { REDIS_URL: (await startRedis()).url, CLIENT_DIR: await buildClient() };
    const servers = await Promise.all([spawnServer(env), spawnServer(env)]);
    const proxy = await startProxy(
      servers.map(({ port }) => port),
      55_000,
    );
    let sockets = 0;
    const page = await open(`${proxy.url}/play/duel`, {
      expected: /WebSocket|Failed to load resource/,
      prepare: (visitor) => visitor.on("websocket", () => sockets++),
    });
    await playTurn(page);
    await page.waitForTimeout(SILENCE_MS);
    await playTurn(page);
    expect(sockets).to.equal(1);

    await page.reload();
    await yourTurn(page).waitFor();
    proxy.ports.push((await spawnServer(env)).port);
    for (const server of servers) await server.kill();
    await playOn(page);
    expect(sockets).to.be.greaterThan(2);
    expect(await result(page).isVisible()).to.equal(true);
  });
});
