// What `since-format-3.ts` records. These must go on passing for every fixture that has been recorded.
import { expect } from "chai";
import { importModule } from "#server/core/games/import-module.js";
import type { ServerOptions } from "#server/index.js";
import { testMatch } from "#shared/engine/testing/index.js";
import { bearer } from "../server/daily/steps.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { alwaysShow, isOver } from "../server/tournaments/steps.js";
import { BRITTLE, stateWhen } from "../server/trouble/steps.js";
import { cleansUp } from "../support/clean-up.js";
import type { TestPlayer } from "../support/player.js";
import { eventually, getJson, serve } from "../support/server.js";
import { KEEP_ALL, RECORDED_FORMATS, asThen, onEachCopy, signIn } from "./fixtures.js";
import { FIXTURE_GAMES, VAULT } from "./since-format-2.js";

const { default: vault } = (await importModule(VAULT)) as any;

const open = (options: ServerOptions, games = FIXTURE_GAMES) =>
  serve({ ...options, ...KEEP_ALL, games, adminToken: ADMIN_TOKEN });
const coinsOf = (url: string, players: TestPlayer[]) =>
  Promise.all(players.map(async (one) => (await getJson(`${url}/api/me/saved/vault`, bearer(one))).body.saved.coins));

/** It is as it was recorded, and its commands still lead to the same outcomes. */
async function checkExport(url: string, { roomId, exported }: any) {
  const from = await admin(url, `GET /rooms/${roomId}/export`);
  expect(asThen({ ...from, steps: from.steps?.slice(0, exported.steps.length) }, exported)).to.eql(exported);
  const match: any = testMatch(vault, { from, version: 0 });
  expect(match.rerun()).to.equal(null);
  expect(match.board.bags.thief1.coins).to.equal(11);
}

async function checkSavedData(url: string, { saved, archived }: any) {
  expect(await coinsOf(url, await signIn(url, archived.tokens))).to.eql([101, 99, 100]);
  const players = await signIn(url, saved.tokens);
  const [first] = players as [TestPlayer];
  expect(await coinsOf(url, players), "only the leaver's are kept so far").to.eql([100, 99, 100]);
  const other = await first.must("createRoom", { game: "vault" });
  expect(await first.code("joinRoom", { roomId: other.roomId, as: "thief" })).to.equal("ALREADY_PLAYING");
  await first.must("steal", { roomId: saved.roomId, from: "thief3" });
  await first.must("open", { roomId: saved.roomId, password: "sesame" });
  expect(await coinsOf(url, players)).to.eql([102, 99, 99]);
}

async function checkKnockout(url: string, { tournamentId, roomId, tournament, tokens }: any) {
  const read = async () => (await getJson(`${url}/api/tournaments/${tournamentId}`)).body;
  expect(asThen(await read(), tournament)).to.eql(tournament);
  const entrants = await signIn(url, tokens);
  entrants.forEach(alwaysShow);
  for (const card of [1, 2]) await entrants[card]!.send("show", { roomId, card });
  await eventually(async () => isOver(await read()));
  const { standings, rounds } = await read();
  expect(standings.map(({ rank, name }: any) => `${rank} ${name}`)).to.eql(["1 Sam", "2 Quin", "3 Rae"]);
  expect(rounds.map((boards: unknown[]) => boards.length)).to.eql([3, 1]);
}

async function checkStillPaused(url: string, { roomId, state, tokens }: any) {
  const [first] = (await signIn(url, tokens)) as [TestPlayer];
  expect(asThen((await first.must("joinRoom", { roomId, as: "spectator" })).state, state)).to.eql(state);
  expect(await first.code("step", { roomId })).to.equal("PAUSED");
  const { rooms } = await admin(url, "GET /rooms?paused=fault");
  expect(rooms.map((room: any) => room.roomId)).to.eql([roomId]);
}

/** The timer that failed runs, and the seat on turn has the time that it had. */
async function checkGoesOn(url: string, { roomId, state, tokens }: any) {
  const { turn } = await stateWhen(url, roomId, ({ paused, board }) => !paused && board.bells > 0);
  const { steps } = await admin(url, `GET /rooms/${roomId}/export`);
  const resumedAt = steps.find(({ command }: any) => command.type === "resume").at;
  expect(turn.deadline - resumedAt).to.be.at.least(state.turn.deadline - state.paused.since);
  await (await signIn(url, tokens))[0]!.must("step", { roomId });
}

for (const format of RECORDED_FORMATS.filter((name) => parseInt(name) >= 3)) {
  describe(`what format ${format} stored`, () => {
    cleansUp();

    onEachCopy(format, "keeps its exports, saved data, knockout and paused match", async (options, recorded) => {
      const { saved, archived, knockout, paused } = recorded.sinceFormat3;
      const { url, close } = await open(options);
      for (const match of [saved, archived]) await checkExport(url, match);
      await checkSavedData(url, { saved, archived });
      await checkKnockout(url, knockout);
      await checkStillPaused(url, paused);
      await close();
      await checkGoesOn((await open(options, [...FIXTURE_GAMES, BRITTLE])).url, paused);
    });
  });
}
