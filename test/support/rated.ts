import { type TestPlayer, playOn } from "./player.js";
import { eventually, getJson } from "./server.js";

export const profileOf = async (url: string, { playerId }: { playerId: string }) =>
  (await getJson(`${url}/api/players/${playerId}`)).body;

export const leaderboard = async (url: string, query = ""): Promise<any[]> =>
  (await getJson(`${url}/api/leaderboard?game=duel&${query}`)).body.players;

/** A duel under way between these two, in which the first is the hero. */
export async function duelBetween(players: TestPlayer[], options: object = {}): Promise<string> {
  const { roomId } = await players[0]!.must("createRoom", { game: "duel", options });
  for (const [at, one] of players.entries()) await one.must("joinRoom", { roomId, as: ["hero", "enemy"][at] });
  for (const one of players) await one.must("ready", { roomId });
  for (const one of players) await one.sees(roomId, ({ phase }) => phase === "playing");
  return roomId;
}

/** A rated duel that is resigned after this many moves in all. Resolves once it is in the winner's history. */
export async function beat(url: string, winner: TestPlayer, loser: TestPlayer, moves = 2) {
  const roomId = await duelBetween([winner, loser], { rated: true });
  await playOn(roomId, [winner, loser], moves);
  await loser.must("resign", { roomId });
  return eventually(async () => (await profileOf(url, winner)).matches.find((match: any) => match.roomId === roomId));
}
