// Asks a server, after a chaos run, about everyone who was welcomed during it.
import { player } from "../support/player.js";
import { eventually, getJson } from "../support/server.js";
import type { History } from "./history.js";

const AT_ONCE = 10;
const NEWCOMER_RATING = 1500;
const MATCHES_IN_A_PROFILE = 100;

export async function refusedTokens(url: string, { guests }: History): Promise<string[]> {
  const refused: string[] = [];
  const check = async ({ playerId, token }: History["guests"][number]) => {
    const outcome = await eventually(() =>
      player(url, { token }).then(
        (back) => (back.socket.disconnect(), back.playerId),
        ({ data }) => data?.code !== "UNAVAILABLE" && data?.code,
      ),
    );
    if (outcome !== playerId) refused.push(`the token of ${playerId} got ${outcome}`);
  };
  for (let at = 0; at < guests.length; at += AT_ONCE) await Promise.all(guests.slice(at, at + AT_ONCE).map(check));
  return refused;
}

/** Each finished match must be in its players' histories once, and each rated one in their ratings once. */
export async function wrongRatings(url: string, endings: Map<string, any>, patienceMs: number): Promise<string[]> {
  const played = new Map<string, { roomId: string; isRated: boolean }[]>();
  for (const [roomId, { result, seats, rated }] of endings) {
    if (!result || result.reason === "aborted") continue;
    for (const { playerId } of Object.values<any>(seats)) {
      played.set(playerId, [...(played.get(playerId) ?? []), { roomId, isRated: rated }]);
    }
  }
  // A result is recorded a moment after the match ends, or once a dead process's lease has run out.
  const giveUpAt = Date.now() + patienceMs;
  const faults = [];
  for (const [playerId, rooms] of played) {
    let fault: string | null = null;
    const isRight = async () => (fault = await faultOf(url, playerId, rooms)) === null;
    await eventually(async () => (await isRight()) || Date.now() > giveUpAt, patienceMs + 60_000);
    if (fault) faults.push(`${playerId} ${fault}`);
  }
  return faults;
}

async function faultOf(url: string, playerId: string, rooms: { roomId: string; isRated: boolean }[]) {
  const { status, body } = await getJson(`${url}/api/players/${playerId}`);
  if (status !== 200) return `has no profile (${status})`;
  const matches: any[] = body.matches.filter(({ result }: any) => result.reason !== "aborted");
  const listed = new Set(matches.map(({ roomId }) => roomId));
  const isWhole = listed.size === matches.length && listed.size === Math.min(rooms.length, MATCHES_IN_A_PROFILE);
  if (!isWhole) return `played ${rooms.length} matches, and has ${matches.length} listed`;

  const rated = rooms.filter(({ isRated }) => isRated).length;
  const { games = 0, rating = NEWCOMER_RATING } = body.ratings.duel ?? {};
  if (games !== rated) return `played ${rated} rated matches, and has ${games} counted`;
  const sum = matches.reduce((total, { ratingChange }) => total + (ratingChange ?? 0), NEWCOMER_RATING);
  // Each change is rounded by itself.
  return Math.abs(rating - sum) > (rated + 1) / 2 ? `is rated ${rating}, and the changes add up to ${sum}` : null;
}
