import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { join } from "node:path";
import { expect } from "chai";
import { optionsFromEnv } from "#server/index.js";
import { cleansUp, onCleanUp, tempFolder } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { serve } from "../support/server.js";

async function statuses(url: string, times: number) {
  const all = [];
  while (all.length < times) all.push((await fetch(url)).status);
  return all;
}

describe("HTTP, for a host", () => {
  cleansUp();

  it("limits the API, is more generous with files, and always answers health checks", async () => {
    const clientDir = tempFolder();
    writeFileSync(join(clientDir, "index.html"), "game");
    const { url } = await serve({ rateLimits: true, requestsPerMinute: 2, clientDir, allowedOrigins: ["*"] });
    expect(await statuses(`${url}/api/server`, 3)).to.eql([200, 200, 429]);
    const refused = await fetch(`${url}/api/rooms`, { headers: { origin: "https://friend.example" } });
    const { error } = (await refused.json()) as any;
    expect(error).to.include({ code: "RATE_LIMITED" }).and.property("retryAfterMs").within(1, 60_000);
    expect(Object.fromEntries(refused.headers)).to.include({
      "retry-after": String(Math.ceil(error.retryAfterMs / 1000)),
      "access-control-allow-origin": "*",
      "access-control-expose-headers": "Retry-After",
    });
    expect(await statuses(`${url}/`, 11)).to.eql([...Array(10).fill(200), 429]);
    for (const path of ["healthz", "readyz"]) expect(await statuses(`${url}/${path}`, 3)).to.eql([200, 200, 200]);
  });

  it("limits sockets that are opened and never used", async () => {
    const { url } = await serve({ rateLimits: true, requestsPerMinute: 1, connectionsPerMinute: 1 });
    expect(await statuses(`${url}/socket.io/?EIO=4&transport=polling`, 3)).to.eql([200, 200, 403]);
  });

  it("limits nothing with RATE_LIMITS=off", async () => {
    const { url } = await serve({
      rateLimits: false,
      requestsPerMinute: 1,
      guestsPerMinute: 1,
      roomsPerMinute: 1,
      connectionsPerMinute: 1,
    });
    expect(await statuses(`${url}/api/server`, 2)).to.eql([200, 200]);
    for (let guest = 0; guest < 3; guest++) await (await player(url)).must("createRoom", { game: "duel" });
  });

  it("promises to keep an idle connection for longer than the 90 s of common routers", async () => {
    const agent = new Agent({ keepAlive: true });
    onCleanUp(() => agent.destroy());
    const [response] = await once(get(`${(await serve()).url}/healthz`, { agent }), "response");
    expect(response.resume().headers["keep-alive"]).to.equal("timeout=125");
  });

  it("reads PUBLIC_URL with or without a path", () => {
    const read = (PUBLIC_URL: string) => () => optionsFromEnv({ PUBLIC_URL }).publicUrl;
    expect(read("https://example.com/games/")()).to.equal("https://example.com/games");
    expect(read("https://example.com/my games")).to.throw("PUBLIC_URL: must have no path, or one such as /play");
    expect(read("example")).to.throw("PUBLIC_URL: must be an address such as");
    expect(read("https://example.com:8443/")()).to.equal("https://example.com:8443");
  });
});
