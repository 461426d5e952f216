import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { archivedRooms } from "../support/archive.js";
import { cleansUp, onCleanUp, tempFolder } from "../support/clean-up.js";
import { playOn, player, startDuel } from "../support/player.js";
import { needs } from "../support/programs.js";
import { quickBuild } from "../support/quick-build.js";
import { startRedis } from "../support/redis.js";
import { ROOT, eventually, getJson, serve, spawnServer } from "../support/server.js";

const FIRST_RELEASE = "6d347cd";

/** The first release's own source, out of git, on today's dependencies. */
function buildFirstRelease() {
  const folder = mkdtempSync(join(ROOT, "node_modules/.cache/first-release-"));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true }));
  const tar = join(folder, "source.tar");
  execFileSync("git", ["archive", "-o", tar, FIRST_RELEASE, "shared", "sdk", "server", "cli"], { cwd: ROOT });
  execFileSync("tar", ["-xf", tar], { cwd: folder });
  return [process.execPath, quickBuild(folder), "serve"];
}

const listed = async (url: string, filter = ""): Promise<string[]> =>
  (await getJson(`${url}/api/rooms?${filter}`)).body.rooms.map(({ roomId }: any) => roomId);

describe("the first release beside this one", () => {
  cleansUp();
  needs("redis");
  let firstRelease: string[];

  before(function () {
    if (spawnSync("git", ["cat-file", "-e", FIRST_RELEASE], { cwd: ROOT }).status === 0) {
      firstRelease = buildFirstRelease();
      return;
    }
    const advice = `commit ${FIRST_RELEASE} is not in this copy's history. Fetch it with: git fetch --unshallow`;
    console.log(`      Skipped: ${advice}`);
    this.skip();
  });

  async function oldOnRedis(env = {}) {
    const redis = await startRedis();
    return { redis, old: await spawnServer({ REDIS_URL: redis.url, ...env }, firstRelease) };
  }

  it("refuses by name a room or a player that the new one has changed, and the match goes on there", async () => {
    const { redis, old } = await oldOnRedis();
    const { roomId, hero, enemy } = await startDuel(old.url, { health: 20 });
    const { url } = await serve({ redisUrl: redis.url });
    const pass = { roomId, commandId: "on the old" };
    expect(await hero.must("pass", pass)).to.eql({ ok: true, version: 5 });

    const moved = await Promise.all([hero, enemy].map(({ token }) => player(url, { token })));
    for (const one of moved) await one.must("joinRoom", { roomId, as: "spectator" });
    expect(await moved[0]!.must("pass", pass)).to.eql({ ok: true, version: 5 });
    await moved[1]!.must("pass", { roomId });
    await moved[0]!.must("rename", { name: "Renamed" });
    const made = await moved[1]!.must("createRoom", { game: "duel" });

    for (const [event, payload] of Object.entries({
      pass: { roomId },
      rename: { name: "Overwritten" },
      joinRoom: { roomId: made.roomId, as: "hero" },
    })) {
      const { error } = await hero.send(event, payload);
      expect(error?.code, event).to.equal("NEWER_FORMAT");
      expect(error.message).to.contain("stored format 2, and this server reads up to 1");
    }
    expect((await getJson(`${url}/api/rooms/${roomId}`)).body.version).to.equal(6);
    await playOn(roomId, moved);
    const profile = await eventually(async () => {
      const { body } = await getJson(`${url}/api/players/${hero.playerId}`);
      return body.matches.length > 0 && body;
    });
    expect([profile.name, profile.matches.length]).to.eql(["Renamed", 1]);
  });

  it("has its new rooms and their changes taken into the new one's lists", async () => {
    const { redis, old } = await oldOnRedis();
    const before = await startDuel(old.url);
    const { url } = await serve({ redisUrl: redis.url });
    expect(await listed(url, "game=duel&phase=playing")).to.eql([before.roomId]);
    const after = await startDuel(old.url);
    await eventually(async () => (await listed(url, "phase=playing")).includes(after.roomId));
    for (const { roomId, hero } of [before, after]) await hero.must("resign", { roomId });
    for (const filter of ["", "game=duel", "phase=playing", "game=duel&phase=playing"]) {
      expect(await listed(url, filter)).to.eql([]);
    }
    await eventually(async () => (await redis.command("KEYS", "*:lists")).length === 0);
  });

  it("has the replays that it archives read and moved by the new one", async () => {
    const { redis, old } = await oldOnRedis({ FINISHED_ROOM_SECONDS: "0.2" });
    const { roomId, hero } = await startDuel(old.url);
    const fresh = await spawnServer({ REDIS_URL: redis.url });
    // Or it might be the one to archive the room.
    fresh.child.kill("SIGSTOP");
    await hero.must("resign", { roomId });
    await eventually(() => redis.command("HEXISTS", "duskhall:{archive}:data", roomId));
    const { body } = await getJson(`${old.url}/api/rooms/${roomId}/replay`);
    fresh.child.kill("SIGCONT");
    await eventually(async () => (await redis.command("KEYS", "*{archive}*")).length === 0);
    expect(await archivedRooms(redis)).to.eql([roomId]);
    expect(body.diffs).to.have.length(5);
    expect((await getJson(`${fresh.url}/api/rooms/${roomId}/replay`)).body).to.eql(body);
  });

  it("does not start again on either store once the new one has", async () => {
    const [redis, DATA_DIR] = [await startRedis(), tempFolder()];
    for (const options of [{ redisUrl: redis.url }, { dataDir: DATA_DIR }]) await (await serve(options)).close();
    for (const env of [{ REDIS_URL: redis.url }, { DATA_DIR }]) {
      const { message } = await spawnServer(env, firstRelease).catch((error) => error);
      expect(message).to.contain("The data is in stored format 2, and this server reads up to 1");
    }
  });
});
