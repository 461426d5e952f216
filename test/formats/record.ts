// Records a store of each kind, and a backup of each: node --import tsx test/formats/record.ts [name]
// Run it once, when a format is released. The fixtures of earlier formats are never recorded again.
//
// format-1        players, armies, ratings, lobbies, running matches, chat and replays
// format-2        also accounts, a tournament, a slow match and an outside game
// format-2-final  also the full packing dictionary, a state that is its own board, each feature in the middle of its
//                 work, and a backup of each store
// format-3        also a paused match, saved data, a knockout, and the secrets that an export needs
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { backUp } from "#server/core/backup/backup.js";
import type { ServerOptions } from "#server/index.js";
import { settingsFrom } from "#server/platform/settings.js";
import { FORMAT } from "#server/platform/store/format.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { ADMIN_TOKEN } from "../server/moderation/steps.js";
import { cleanUp, tempFolder } from "../support/clean-up.js";
import { playOn, player } from "../support/player.js";
import { startRedis } from "../support/redis.js";
import { eventually, getJson, serve } from "../support/server.js";
import { FIXTURE_GAMES, addSinceFormat2 } from "./since-format-2.js";
import { addSinceFormat3 } from "./since-format-3.js";
import { addUnderWay } from "./under-way.js";

/** So that players, rooms and replays are there however late a fixture is opened. */
const CENTURY = { days: 36_500, seconds: 36_500 * 86_400 };
const KEEP = {
  guestDays: CENTURY.days,
  playerDays: CENTURY.days,
  replayDays: CENTURY.days,
  matchIdleSeconds: CENTURY.seconds,
  lobbyIdleSeconds: CENTURY.seconds,
};
const SIDES = { duel: ["hero", "enemy"], skirmish: ["hero", "enemy"], mansion: ["explorer", "explorer"] };

async function fill(options: ServerOptions) {
  const unlimited = { ...options, ...KEEP, rateLimits: false, finishedRoomSeconds: 0.5 };
  const server = await serve({ ...unlimited, games: FIXTURE_GAMES });
  const players = [await player(server.url, { name: "Ada" }), await player(server.url, { name: "Zoë <b>" })];
  const { armies } = await players[0]!.must("saveArmy", { army: readyMadeArmies("hero", 300)[0] });
  const begin = async (roomId: string, sides: string[], moves: number) => {
    for (const [at, one] of players.entries()) await one.must("joinRoom", { roomId, as: sides[at] });
    for (const one of players) await one.must("ready", { roomId, commandId: `ready ${roomId}` });
    await playOn(roomId, players, moves);
    return roomId;
  };

  const [live, finished] = [[], []] as [string[], string[]];
  for (const [game, sides] of Object.entries(SIDES)) {
    const { roomId } = await players[0]!.must("createRoom", { game, options: { turnSeconds: 0, seed: 1 } });
    live.push(await begin(roomId, sides, game === "skirmish" ? 70 : 4));
    players[0]!.frames.length = 0;
    for (const one of players) await one.must("quickMatch", { game });
    finished.push(await begin((await players[0]!.heard("matched")).roomId, sides, 4));
    for (const one of players) await one.send("resign", { roomId: finished.at(-1) });
  }
  await players[1]!.must("chat", { roomId: live[0], text: "Until next time" });
  const lobby = (await players[0]!.must("createRoom", { game: "skirmish", options: { turnSeconds: 0 } })).roomId;
  await players[0]!.must("joinRoom", { roomId: lobby, as: "hero" });
  await players[0]!.must("ready", { roomId: lobby, army: armies[0] });
  const sinceFormat2 = await addSinceFormat2(server.url);
  await eventually(async () => (await (await fetch(`${server.url}/metrics`)).text()).includes("\nduskhall_rooms 7\n"));

  const paths = [
    ...["rooms", "leaderboard?game=duel", "leaderboard?game=skirmish"],
    ...players.map(({ playerId }) => `players/${playerId}`),
    ...[lobby, ...live, ...finished].flatMap((roomId) => [`rooms/${roomId}`, `rooms/${roomId}/replay`]),
  ];
  const replies = Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, (await getJson(`${server.url}/api/${path}`)).body])),
  );
  await server.close();
  const sinceFormat3 = await addSinceFormat3(unlimited);

  // With limits on, as only then are owners and rates stored.
  const limits = { rateLimits: true, commandsPerSecond: 1000, trustProxy: 1 };
  const limited = await serve({ ...options, ...KEEP, ...limits, games: FIXTURE_GAMES, adminToken: ADMIN_TOKEN });
  const underWay = await addUnderWay(limited.url);
  await limited.close();
  return {
    at: Date.now(),
    underWay,
    players: players.map(({ playerId, name, token }) => ({ playerId, name, token })),
    armies,
    lobby,
    live,
    replies,
    sinceFormat2,
    sinceFormat3,
  };
}

const folder = new URL(`../fixtures/format-${process.argv[2] ?? FORMAT}/`, import.meta.url);
if (existsSync(new URL("redis.json.gz", folder))) throw new Error(`${folder.pathname} has been recorded already.`);
const save = (name: string, data: string | Buffer) =>
  writeFileSync(new URL(`${name}.gz`, folder), gzipSync(data, { level: 9 }));
async function saveBackup(name: string, options: ServerOptions) {
  const file = join(tempFolder(), name);
  await backUp(settingsFrom(options), file);
  copyFileSync(file, new URL(`${name}.gz`, folder));
}
try {
  mkdirSync(folder, { recursive: true });
  const dataDir = tempFolder();
  save("embedded.json", JSON.stringify(await fill({ dataDir })));
  save("data.mdb", readFileSync(join(dataDir, "data.mdb")));
  await saveBackup("embedded.backup", { dataDir });
  const redis = await startRedis();
  const recorded = await fill({ redisUrl: redis.url });
  await saveBackup("redis.backup", { redisUrl: redis.url });
  // Redis drops expired keys as it loads a dump. So their lifetimes are kept beside it, and are set again after loading.
  const lifetimes: Record<string, number> = {};
  for (const key of await redis.command("KEYS", "*")) {
    const left = await redis.command("PTTL", key);
    if (left > 0 && (await redis.command("PERSIST", key))) lifetimes[key] = left;
  }
  save("redis.json", JSON.stringify({ ...recorded, lifetimes }));
  await redis.command("SAVE");
  save("dump.rdb", readFileSync(join(redis.dir, "dump.rdb")));
} finally {
  await cleanUp();
}
