// What a fixture holds from format 3 on.
import { expect } from "chai";
import type { ServerOptions } from "#server/index.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { arrive, gather, show } from "../server/tournaments/steps.js";
import { BRITTLE, startBrittle, stateWhen } from "../server/trouble/steps.js";
import { startMatch } from "../support/player.js";
import { eventually, serve } from "../support/server.js";
import { tokensOf } from "./fixtures.js";
import { FIXTURE_GAMES } from "./since-format-2.js";

const PRIVATE = { private: true, turnSeconds: 600 };

/** Its timer has thrown. `FIXTURE_GAMES` lacks its game, so it stays paused until a server is given that. */
async function pausedMatch(url: string) {
  const { roomId, players } = await startBrittle(url, { ...PRIVATE, bellMs: 200 });
  const state = await stateWhen(url, roomId, ({ paused }) => paused);
  return { roomId, state, tokens: tokensOf(players) };
}

/** The first has taken a coin from the second. */
async function theft(url: string) {
  const { roomId, players } = await startMatch(url, "vault", ["thief", "thief", "thief"], PRIVATE);
  await players[0]!.must("steal", { roomId, from: "thief2" });
  return { roomId, players };
}

/** The second has left and has their coins back. Those of the others are still lent to the room. */
async function savedData(url: string) {
  const { roomId, players } = await theft(url);
  await players[1]!.must("leaveSeat", { roomId });
  return { roomId, tokens: tokensOf(players), exported: await admin(url, `GET /rooms/${roomId}/export`) };
}

/** Its room has gone, and its secrets are in the archive. */
async function archivedExport(url: string) {
  const rooms = async () => (await admin(url, "GET /overview")).store.rooms;
  const before = await rooms();
  const { roomId, players } = await theft(url);
  await players[0]!.must("open", { roomId, password: "sesame" });
  await eventually(async () => (await rooms()) === before);
  const exported = await admin(url, `GET /rooms/${roomId}/export`);
  expect(exported.code).to.equal("ok");
  return { roomId, tokens: tokensOf(players), exported };
}

/** The top seed has had a bye, and the other two have drawn and are playing again. */
async function knockout(url: string) {
  const terms = { format: "knockout", options: PRIVATE };
  const { tournamentId, entrants, start, until } = await gather(url, ["Quin", "Rae", "Sam"], terms);
  await start();
  const playing = entrants.slice(1);
  await Promise.all(playing.map(async (one) => show(one, await arrive(one), 1)));
  const [roomId] = await Promise.all(playing.map((one) => arrive(one, 1)));
  for (const one of playing) await one.must("ready", { roomId });
  const tournament = await until(({ rounds }) => rounds[0].at(-1).live?.phase === "playing");
  return { tournamentId, roomId, tournament, tokens: tokensOf(entrants) };
}

/** A paused match, saved data, a knockout, and the secrets that an export needs. */
export async function addSinceFormat3(options: ServerOptions) {
  process.env.BREAK = "timer throws";
  const games = [...FIXTURE_GAMES, BRITTLE];
  const { url, close } = await serve({ ...options, games, adminToken: ADMIN_TOKEN });
  delete process.env.BREAK;
  const recorded = {
    archived: await archivedExport(url),
    saved: await savedData(url),
    paused: await pausedMatch(url),
    knockout: await knockout(url),
  };
  await close();
  return recorded;
}
