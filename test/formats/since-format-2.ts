// What a fixture holds from format 2 on, and the check that it is still there. The two halves change together, and the
// check must go on passing for every fixture that has been recorded.
import { fileURLToPath } from "node:url";
import { expect } from "chai";
import { PASSWORD, member, refusal } from "../server/accounts/steps.js";
import { arrive, gather, isOver, show, table, SHOWDOWN } from "../server/tournaments/steps.js";
import { playOn, player, startDuel, startMatch } from "../support/player.js";
import { eventually, getJson } from "../support/server.js";
import { signIn, tokensOf } from "./fixtures.js";

const GUESS = fileURLToPath(new URL("../fixtures/games/guess.ts", import.meta.url));
const PILE = fileURLToPath(new URL("pile.js", import.meta.url));
export const VAULT = fileURLToPath(new URL("../fixtures/games/vault.js", import.meta.url));
export const FIXTURE_GAMES = ["duel", "skirmish", "mansion", GUESS, SHOWDOWN, PILE, VAULT];

/** An account, a tournament in its second round, a slow match and a match of an outside game. It leaves three rooms. */
export async function addSinceFormat2(url: string) {
  const cleo = await member(url, "Cleo");
  const account = { playerId: cleo.playerId, token: cleo.token, recoveryCode: cleo.recoveryCode };

  const slow = await startDuel(url, { private: true, turnSeconds: 604_800 });
  await playOn(slow.roomId, [slow.hero, slow.enemy], 3);

  const outside = await startMatch(url, "guess", ["player", "player"], { private: true });
  const { view } = await outside.players[0]!.must("joinRoom", { roomId: outside.roomId, as: "spectator" });
  const { view: other } = await outside.players[1]!.must("joinRoom", { roomId: outside.roomId, as: "spectator" });
  await outside.players[0]!.must("guess", { roomId: outside.roomId, number: (other.mine + 1) % 10 });

  const { tournamentId, entrants, start } = await gather(url, ["Dan", "Eve"], {
    rounds: 2,
    options: { private: true },
  });
  await start();
  const first = await Promise.all(entrants.map((one) => arrive(one)));
  await Promise.all(entrants.map((one, card) => show(one, first[card]!, card)));
  const [second] = await Promise.all(entrants.map((one) => arrive(one, 1)));

  const { board, turn } = await slow.hero.sees(slow.roomId, (_, version) => version === 7);
  return {
    account,
    slow: { roomId: slow.roomId, tokens: tokensOf([slow.hero, slow.enemy]), board, turnNumber: turn.number },
    outside: { roomId: outside.roomId, tokens: tokensOf(outside.players), view },
    tournament: { tournamentId, roomId: second, tokens: tokensOf(entrants) },
  };
}

export async function checkSinceFormat2(url: string, { account, slow, outside, tournament }: any) {
  const entrants = await signIn(url, tournament.tokens);
  for (const one of entrants) await one.must("joinRoom", { roomId: tournament.roomId, as: "spectator" });
  await Promise.all(entrants.map((one, card) => show(one, tournament.roomId, card)));
  const read = async () => (await getJson(`${url}/api/tournaments/${tournament.tournamentId}`)).body;
  await eventually(async () => isOver(await read()));
  expect(table(await read())).to.eql(["Eve 2", "Dan 0"]);

  expect((await player(url, { token: account.token })).playerId).to.equal(account.playerId);
  expect((await player(url, { username: "cleo", password: PASSWORD })).playerId).to.equal(account.playerId);
  const recovery = { username: "Cleo", recoveryCode: account.recoveryCode, password: "another quiet night" };
  expect(await refusal(url, recovery)).to.equal(null);
  expect(await (await player(url)).code("register", { username: "CLEO", password: PASSWORD })).to.equal("NAME_TAKEN");

  const duellists = await signIn(url, slow.tokens);
  const { state } = await duellists[0]!.must("joinRoom", { roomId: slow.roomId, as: "spectator" });
  expect(state).to.deep.nested.include({ board: slow.board, "turn.number": slow.turnNumber });
  await playOn(slow.roomId, duellists);
  expect((await duellists[0]!.sees(slow.roomId, ({ result }) => result)).result.reason).to.equal("defeat");

  const [one, other] = await signIn(url, outside.tokens);
  const { roomId } = outside;
  expect((await one!.must("joinRoom", { roomId, as: "spectator" })).view).to.eql(outside.view);
  await other!.must("guess", { roomId, number: outside.view.mine });
  expect((await one!.sees(roomId, ({ result }) => result)).result.winners).to.eql(["player2"]);
}
