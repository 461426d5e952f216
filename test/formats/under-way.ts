// What a fixture holds of each feature in the middle of its work, and the check that the work goes on. Much of it lasts
// for minutes only, so such a fixture is opened at the time of its recording.
import { expect } from "chai";
import { Hooks } from "#server/core/jobs/hooks.js";
import { PASSWORD, member } from "../server/accounts/steps.js";
import { bearer, begin, dailyOf } from "../server/daily/steps.js";
import { admin } from "../server/moderation/steps.js";
import { alwaysShow, arrive, gather, isOver, show, table } from "../server/tournaments/steps.js";
import { type TestPlayer, playOn, player, startDuel, startMatch } from "../support/player.js";
import { eventually, getJson } from "../support/server.js";
import { asThen, signIn, tokensOf } from "./fixtures.js";

const PRIVATE = { private: true };
const NAMES = ["Fay", "Gus", "Hal", "Ivy"];

const read = async (url: string, path: string) => (await getJson(`${url}/api/${path}`)).body;
const watch = (one: TestPlayer, roomId: string) => one.must("joinRoom", { roomId, as: "spectator" });

interface Part {
  add(url: string): Promise<object>;
  check(url: string, recorded: any): Promise<void>;
}

/** They are added in this order. Those that the server would soon finish come last. */
const PARTS: Record<string, Part> = {
  stateAsBoard: {
    async add(url) {
      const { roomId, players } = await startMatch(url, "pile", ["player", "player"], PRIVATE);
      await playOn(roomId, players, 19);
      return { roomId, tokens: tokensOf(players), replay: await read(url, `rooms/${roomId}/replay`) };
    },
    async check(url, { roomId, tokens, replay }) {
      expect(asThen(await read(url, `rooms/${roomId}/replay`), replay)).to.eql(replay);
      const players = await signIn(url, tokens);
      expect((await watch(players[0]!, roomId)).state.board.stones).to.equal(6);
      await playOn(roomId, players);
      const { result, board } = await players[0]!.sees(roomId, ({ result }) => result);
      expect([result.winners, board.takers.length]).to.eql([["player1"], 25]);
    },
  },

  finishedTournament: {
    async add(url) {
      const { tournamentId, entrants, start, until } = await gather(url, NAMES, { rounds: 2, options: PRIVATE });
      entrants.forEach(alwaysShow);
      await start();
      return { tournamentId, tournament: await until(isOver) };
    },
    async check(url, { tournamentId, tournament }) {
      const now = await read(url, `tournaments/${tournamentId}`);
      expect([now.phase, table(now)]).to.eql(["finished", table(tournament)]);
      expect(asThen(now.rounds, tournament.rounds)).to.eql(tournament.rounds);
    },
  },

  /** In its first round, one match has ended and in the other one card has been shown. */
  runningTournament: {
    async add(url) {
      const terms = { format: "roundRobin", options: { ...PRIVATE, turnSeconds: 600 } };
      const { tournamentId, entrants, start, until } = await gather(url, NAMES, terms);
      await start();
      const rooms = await Promise.all(entrants.map((one) => arrive(one)));
      const [late] = entrants as [TestPlayer];
      await late.must("ready", { roomId: rooms[0] });
      await Promise.all(entrants.map((one, card) => one === late || show(one, rooms[card]!, card)));
      await until(({ standings }) => standings.some(({ points }: any) => points > 0));
      return { tournamentId, roomId: rooms[0], tokens: tokensOf(entrants) };
    },
    async check(url, { tournamentId, roomId, tokens }) {
      const entrants = await signIn(url, tokens);
      await watch(entrants[0]!, roomId);
      entrants.forEach(alwaysShow);
      await entrants[0]!.send("show", { roomId, card: 0 });
      await eventually(async () => isOver(await read(url, `tournaments/${tournamentId}`)));
      expect(table(await read(url, `tournaments/${tournamentId}`))).to.eql(["Ivy 3", "Hal 2", "Gus 1", "Fay 0"]);
    },
  },

  challenge: {
    async add(url) {
      const [from, to] = [await player(url, { name: "Jo" }), await player(url, { name: "Kit" })];
      const terms = { playerId: to.playerId, game: "duel", as: "enemy", options: { ...PRIVATE, health: 33 } };
      const { challengeId } = await from.must("challengePlayer", terms);
      return { challengeId, from: from.playerId, tokens: tokensOf([from, to]) };
    },
    async check(url, { challengeId, from, tokens }) {
      const players = await signIn(url, tokens);
      for (const one of players) {
        const { challenges } = await one.heard("challengesChanged");
        expect(challenges.map((one: any) => [one.challengeId, one.status])).to.eql([[challengeId, "open"]]);
      }
      const { roomId } = await players[1]!.must("acceptChallenge", { challengeId });
      const { state } = await watch(players[1]!, roomId);
      expect([state.options.health, state.seats.enemy1.playerId]).to.eql([33, from]);
    },
  },

  daily: {
    async add(url) {
      const [inside, outside] = [await player(url, { name: "Lee" }), await player(url, { name: "Max" })];
      const roomId = await begin(inside);
      await outside.must("resign", { roomId: await begin(outside) });
      const { mine } = await dailyOf(url, outside);
      return { roomId, mine, board: inside.state(roomId).board, tokens: tokensOf([inside, outside]) };
    },
    async check(url, { roomId, mine, board, tokens }) {
      const [inside, outside] = await signIn(url, tokens);
      expect(asThen((await dailyOf(url, outside)).mine, mine)).to.eql(mine);
      expect(await begin(inside!)).to.equal(roomId);
      expect(asThen(inside!.state(roomId).board, board)).to.eql(board);
      await playOn(roomId, [inside!], 1);
      await inside!.sees(roomId, (state) => JSON.stringify(asThen(state.board, board)) !== JSON.stringify(board));
    },
  },

  moderation: {
    async add(url) {
      const { roomId, hero, enemy } = await startDuel(url, PRIVATE);
      await enemy.must("chat", { roomId, text: "Something rude" });
      await hero.must("reportPlayer", { playerId: enemy.playerId, reason: "Rude", roomId });
      await hero.must("blockPlayer", { playerId: enemy.playerId });
      const banned = await player(url, { name: "Ned" }, { extraHeaders: { "x-forwarded-for": BANNED_ADDRESS } });
      const ban = { reason: "Cheating", keepAddressOut: true };
      expect((await admin(url, `POST /players/${banned.playerId}/ban`, ban)).code).to.equal("ok");
      const [{ reports }, { entries }] = [await admin(url, "GET /reports"), await admin(url, "GET /audit")];
      return { reports, entries, ids: [hero.playerId, enemy.playerId], tokens: tokensOf([hero, enemy, banned]) };
    },
    async check(url, { reports, entries, ids, tokens }) {
      expect(asThen((await admin(url, "GET /reports")).reports, reports)).to.eql(reports);
      expect(asThen((await admin(url, "GET /audit")).entries, entries)).to.eql(entries);
      const [hero, enemy] = await signIn(url, tokens.slice(0, 2));
      const { players } = await hero!.must("listBlockedPlayers", {});
      expect(players.map(({ playerId }: any) => playerId)).to.eql([ids[1]]);
      expect(await enemy!.code("challengePlayer", { playerId: ids[0], game: "duel" })).to.equal("CHALLENGE_REFUSED");
      expect((await player(url, { token: tokens[2] }).catch((error) => error)).message).to.include("Cheating");
    },
  },

  /** It failed after the player had gone, and before their match was resigned. */
  erasure: {
    async add(url) {
      const [gone, other] = [await member(url, "Olga"), await player(url, { name: "Pip" })];
      const { roomId } = await other.must("createRoom", { game: "duel", options: { ...PRIVATE, turnSeconds: 0 } });
      await other.must("joinRoom", { roomId, as: "hero" });
      await gone.must("joinRoom", { roomId, as: "enemy" });
      for (const one of [other, gone]) await one.must("ready", { roomId });
      const { emit } = Hooks.prototype;
      await new Promise<void>((resolve) => {
        Hooks.prototype.emit = () => (resolve(), Promise.reject(new Error("Cut short")));
        void gone.send("deleteAccount", { password: PASSWORD });
      });
      Hooks.prototype.emit = emit;
      expect((await read(url, `rooms/${roomId}`)).state.phase).to.equal("playing");
      return { roomId, token: other.token };
    },
    async check(url, { roomId, token }) {
      const other = await player(url, { token });
      await watch(other, roomId);
      expect((await other.sees(roomId, ({ result }) => result)).result.winner).to.equal("hero");
      expect(JSON.stringify(await read(url, `rooms/${roomId}/replay`))).not.to.include("Olga");
    },
  },

  /** The match has only just ended, so it is not in the archive yet. */
  rematch: {
    async add(url) {
      const { roomId, hero, enemy } = await startDuel(url, PRIVATE);
      await playOn(roomId, [hero, enemy], 6);
      await enemy.must("resign", { roomId });
      const { roomId: nextRoomId } = await hero.must("rematch", { roomId });
      await watch(hero, nextRoomId);
      return { roomId, nextRoomId, tokens: tokensOf([hero, enemy]), replay: await read(url, `rooms/${roomId}/replay`) };
    },
    async check(url, { roomId, nextRoomId, tokens, replay }) {
      const [hero, enemy] = await signIn(url, tokens);
      await watch(hero!, nextRoomId);
      await watch(enemy!, roomId);
      expect((await enemy!.heard("rematchOffered")).nextRoomId).to.equal(nextRoomId);
      expect((await enemy!.must("rematch", { roomId })).roomId).to.equal(nextRoomId);
      await watch(enemy!, nextRoomId);
      await hero!.sees(nextRoomId, ({ phase }) => phase === "playing");
      expect(asThen(await read(url, `rooms/${roomId}/replay`), replay)).to.eql(replay);
      const { history } = (await getJson(`${url}/api/me/data`, bearer(hero!))).body;
      expect(history.map((match: any) => match.roomId)).to.eql([roomId]);
    },
  },
};

/** Everyone else came from 127.0.0.1. */
export const BANNED_ADDRESS = "192.0.2.7";

export async function addUnderWay(url: string) {
  const recorded: Record<string, object> = {};
  for (const [name, { add }] of Object.entries(PARTS)) recorded[name] = await add(url);
  return recorded;
}

export async function checkUnderWay(url: string, recorded: Record<string, object>) {
  await Promise.all(Object.entries(recorded).map(([name, part]) => PARTS[name]!.check(url, part)));
}
