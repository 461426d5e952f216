import { setTimeout as delay } from "node:timers/promises";
import app from "../../../app.json" with { type: "json" };
import { type TestPlayer, playOn } from "../../support/player.js";
import { startRedis } from "../../support/redis.js";
import { getJson, spawnServer } from "../../support/server.js";
import { ENDLESS, botMatch, guestAt, largeArmy, usedMemory } from "./steps.js";

const [GREEDY, BYSTANDER] = ["198.51.100.1", "198.51.100.2"];
/** The first half stay for good, and the others make way for new guests. */
const MOST_CONNECTIONS = 100;

/** One guest takes all that it can: endless matches of bots, armies, long command ids and long chat. */
async function takeAll(guest: TestPlayer, roomIds: string[], note: (what: string, code: string) => void) {
  const send = async (event: string, payload: object) => {
    const code = await guest.code(event, { ...payload, commandId: `${Math.random()}`.padEnd(64, "x") });
    note(event, code);
    return code === "ok";
  };
  const makeRooms = async () => {
    const roomId = await botMatch(guest, "duel", ["easy hero", "easy enemy"], ENDLESS).catch((error: Error) => error);
    note("createRoom", typeof roomId === "string" ? "ok" : (/[A-Z_]{6,}/.exec(roomId.message)?.[0] ?? "failed"));
    if (typeof roomId !== "string") return delay(10_000);
    roomIds.push(roomId);
    // With a viewer, its bots never pause.
    await guest.send("joinRoom", { roomId, as: "spectator" });
  };
  const chat = async () => {
    const roomId = roomIds.at(-1 - Math.floor(Math.random() * Math.min(roomIds.length, 100)));
    if (roomId) await send("chat", { roomId, text: "語".repeat(300) });
    guest.frames.length = 0;
    await delay(3000);
  };
  for (const again of [makeRooms, chat]) {
    void (async () => {
      while (guest.socket.connected) await again();
    })();
  }
  for (let saved = 0; saved < 50 && (await send("saveArmy", { army: largeArmy(`Army ${saved}`) })); saved++);
  for (let renamed = 0; renamed < 32; renamed++) await send("rename", { name: `Greedy ${renamed}` });
}

async function duelOfTwo(url: string) {
  const players = [await guestAt(url, BYSTANDER), await guestAt(url, BYSTANDER)];
  const { roomId } = await players[0]!.must("createRoom", { game: "duel", options: { rules: "classic" } });
  for (const [at, as] of ["hero", "enemy"].entries()) await players[at]!.must("joinRoom", { roomId, as });
  for (const one of players) await one.must("ready", { roomId });
  return { roomId, players };
}

/**
 * One address does its worst on the Redis and with the settings of `app.json`. Two bystanders pass turns throughout and
 * then fight it out, and two more come when the worst is done. Any refusal of theirs throws.
 */
export async function runWorstAddress(seconds: number, env: Record<string, string> = {}) {
  const redis = await startRedis(["--maxmemory", "25mb", "--maxclients", "20"]);
  const settings = Object.fromEntries(Object.entries(app.env).map(([name, { value }]) => [name, value]));
  const { url } = await spawnServer({ ...settings, REDIS_URL: redis.url, RATE_LIMITS: "", BOT_DELAY_MS: "", ...env });
  const answers: Record<string, number> = {};
  const note = (what: string, code: string) =>
    void (answers[`${what} ${code}`] = (answers[`${what} ${code}`] ?? 0) + 1);
  const early = await duelOfTwo(url);
  const endsAt = performance.now() + seconds * 1000;
  const guests: TestPlayer[] = [];
  const roomIds: string[] = [];
  const flood = (async () => {
    while (performance.now() < endsAt) {
      // A server that is too busy may close a connection with no word.
      const guest = await Promise.race([guestAt(url, GREEDY), delay(15_000, null)]).catch(
        (error) => void note("guest", error.data?.code ?? "failed"),
      );
      if (guest) {
        note("guest", "ok");
        if (guests.push(guest) > MOST_CONNECTIONS) guests.splice(MOST_CONNECTIONS / 2, 1)[0]!.socket.disconnect();
        void takeAll(guest, roomIds, note);
      }
      await delay(guest ? 100 : 500);
    }
  })();

  const seen = { moves: 0, peakBytes: 0, timesNotReady: 0 };
  while (performance.now() < endsAt) {
    await early.players[seen.moves++ % 2]!.must("pass", { roomId: early.roomId });
    seen.peakBytes = Math.max(seen.peakBytes, await usedMemory(redis));
    if ((await getJson(`${url}/readyz`)).status !== 200) seen.timesNotReady++;
    await delay(1000);
  }
  await flood;
  const endings = [];
  for (const { roomId, players } of [early, await duelOfTwo(url)]) {
    await playOn(roomId, players);
    endings.push((await players[0]!.sees(roomId, (state) => state.result)).result);
  }
  return { ...seen, endings, answers };
}
