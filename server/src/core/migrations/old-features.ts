import { nameKeys } from "#shared/engine/core/names.js";
import { DAY_MS, LONGEST_MATCH_MS } from "#server/platform/clock.js";
import { Documents } from "#server/platform/store/documents.js";
import { JOBS } from "#server/core/jobs/jobs.js";
import { PlayerIndex } from "#server/core/players/player-index.js";
import { type Player, inForce } from "#server/core/players/players.js";
import { sha256 } from "#server/platform/ids.js";
import type { Migration } from "./migration.js";

/*
 * In format 2, each feature had its own lists, timers and way to make a room once. In format 3 they share indexes, jobs
 * and room keys. What replaces a record is written before that record changes, so an interruption loses nothing.
 */

const UNUSED_KINDS = ["budget", "hosted", "pairing", "rate", "receipts", "search", "seats"];
const UNUSED_RANKINGS = /^(access:changes$|erasures:unfinished$|tournaments:due$|queue:)/;

type Board = [first: number, second: number | null, result: string | null];

interface Tournament {
  phase: string;
  entrants: unknown[];
  /** Absent once it has been migrated. */
  rounds?: { key: string; isOpen: boolean; boards: Board[] }[];
}

interface Challenge {
  challengeId: string;
  from: { playerId: string };
  roomId: string | null;
  isRoomMade?: boolean;
}

type Tries = Record<string, { latest: { day: number; roomId: string; isMade?: boolean }[] }>;

export async function carryRecords(migration: Migration): Promise<void> {
  const { store, settings } = migration;
  const put = (kind: string, id: string, value: object, lifetimeMs: number | null): Promise<unknown> =>
    new Documents(store.records, kind, () => lifetimeMs).setOnce(id, value);
  const decide = (key: string, roomId: string, isMade: boolean): Promise<unknown> =>
    put("room-key", key, { roomId, isMade }, DAY_MS);
  const wake = (job: string): Promise<unknown> => store.rankings.set(JOBS, job, store.now());
  const index = (kind: string, playerId: string, notes: unknown[], lifetimeMs: number | null): Promise<null> =>
    put(`index:${kind}`, playerId, notes, lifetimeMs).then(() => null);
  const challenged = new PlayerIndex(store, "challenged", Infinity, 2 * DAY_MS);

  await migration.records({
    ...Object.fromEntries(UNUSED_KINDS.map((kind) => [kind, () => null])),
    created: (decision: object, key, lifetimeMs) => put("room-key", key, decision, lifetimeMs).then(() => null),
    armies: ({ armies, commandKeys }: { armies: unknown[]; commandKeys: string[] }, playerId, lifetimeMs) =>
      put("loadouts", playerId, { games: { skirmish: armies }, commandKeys }, lifetimeMs).then(() => null),
    // An i used to count as an l, so a name that has one is now claimed under another key.
    async username(claim: { playerId: string }, _id, lifetimeMs) {
      const name = (await new Documents<Player>(store.records, "player", () => null).get(claim.playerId))?.account
        ?.username;
      for (const key of name === undefined ? [] : nameKeys(name))
        await put("username", sha256(key).slice(0, 32), claim, lifetimeMs);
    },
    lobbies: (notes: { roomId: string; at: number }[], playerId, lifetimeMs) =>
      index(
        "lobbies",
        playerId,
        notes.map(({ roomId, at }) => [roomId, at]),
        lifetimeMs,
      ),
    "removed-from": (roomIds: string[], playerId, lifetimeMs) =>
      index(
        "removed-from",
        playerId,
        roomIds.map((roomId) => [roomId, store.now()]),
        lifetimeMs,
      ),

    async tournaments(old: { tournamentId: string; at: number }[], playerId) {
      const notes = old.map(({ tournamentId, at }) => [tournamentId, at]);
      await index("open-tournaments", playerId, notes, LONGEST_MATCH_MS);
      return index("tournaments", playerId, notes, LONGEST_MATCH_MS);
    },

    async tournament({ rounds, ...head }: Tournament, id) {
      if (!rounds) return;
      const [last, lifetimeMs] = [rounds.at(-1), LONGEST_MATCH_MS + settings.replayDays * DAY_MS];
      await Promise.all(rounds.map((round, at) => put("tournament-round", `${id}:${at + 1}`, round, lifetimeMs)));
      // These rooms have been made, even if a moderator has closed one since.
      const made = last?.isOpen
        ? last.boards.flatMap(([, , result], at) => (result ? [] : `${last.key}-${at + 1}`))
        : [];
      await Promise.all(made.map((roomId) => decide(`board ${roomId}`, roomId, true)));
      await wake(`tournament ${id}`);
      const counted = (head.phase === "finished" ? rounds : rounds.slice(0, -1)).flatMap(({ boards }) => boards);
      const tallies = last && withPlaces(talliesOf(head.entrants, counted));
      return { ...head, round: rounds.length, tallies, ...(head.phase === "finished" && { placesStand: true }) };
    },

    async challenges(box: { received: Challenge[] }, playerId) {
      const received = box.received.map(async ({ isRoomMade, ...challenge }) => {
        const { challengeId, from, roomId } = challenge;
        await challenged.note(from.playerId, playerId);
        if (roomId === null || isRoomMade !== false) return challenge;
        await decide(`challenge ${challengeId}`, roomId, false);
        await wake(`finishChallenge ${playerId} ${challengeId}`);
        return { ...challenge, status: "open", roomId: null };
      });
      return received.length > 0 ? { received: await Promise.all(received) } : null;
    },

    /** A try is now noted only once its room is there. Whoever asks again gets the room that was meant for them. */
    async daily(byGame: Tries, playerId) {
      for (const [game, tries] of Object.entries(byGame)) {
        for (const { day, roomId, isMade } of tries.latest)
          if (isMade === false) await decide(`daily ${game} ${day} ${playerId}`, roomId, false);
        tries.latest = tries.latest.flatMap(({ isMade, ...kept }) => (isMade === false ? [] : kept));
      }
      return byGame;
    },

    /** A ban now also keeps its player off the leaderboards, and a job puts them back. */
    async player({ sanctions }: Player, playerId) {
      if (inForce(sanctions?.ban, store.now())) await wake(`banChanged ${playerId}`);
    },
  });
}

export function carryRankings(migration: Migration): Promise<void> {
  const { rankings, now } = migration.store;
  return migration.each(
    async function* (reader) {
      for await (const rank of reader.ranks()) if (UNUSED_RANKINGS.test(rank.name)) yield rank;
    },
    async ({ name, member }) => {
      if (name === "erasures:unfinished") await rankings.set(JOBS, `erased ${member}`, now());
      await rankings.set(name, member, null);
    },
  );
}

/** Each tally with the place that format 2 gave it. */
function withPlaces(tallies: number[][]): number[][] {
  const isAbove = (one: number[], other: number[]): boolean =>
    (one.map((value, at) => value - other[at]!).find((lead) => lead !== 0) ?? 0) > 0;
  return tallies.map((own) => [...own, 1 + tallies.filter((theirs) => isAbove(theirs, own)).length]);
}

/** Each entrant's points, Buchholz, Sonneborn-Berger and wins. */
function talliesOf(entrants: unknown[], boards: Board[]): number[][] {
  const scores = entrants.map((): [opponent: number | null, scored: number][] => []);
  for (const [first, second, result] of boards) {
    if (result === null) continue;
    const draw = result === "draw" ? 0.5 : 0;
    scores[first]?.push([second, result === "first" || result === "bye" ? 1 : draw]);
    if (second !== null) scores[second]?.push([first, result === "second" ? 1 : draw]);
  }
  const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);
  const points = scores.map((own) => sum(own.map(([, scored]) => scored)));
  return scores.map((own, at) => {
    const met = own.flatMap(([opponent, scored]) => (opponent === null ? [] : { theirs: points[opponent]!, scored }));
    return [
      points[at]!,
      sum(met.map(({ theirs }) => theirs)),
      sum(met.map(({ theirs, scored }) => theirs * scored)),
      met.filter(({ scored }) => scored === 1).length,
    ];
  });
}
