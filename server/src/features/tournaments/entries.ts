// What players do to a tournament. Each gives the record that follows, which is the very same one if nothing changes.
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { ERASED_NAME, markOf, asErased } from "#shared/engine/protocol/accounts.js";
import { MOST_ENTRANTS } from "#shared/engine/protocol/tournaments.js";
import { distinctName } from "#shared/engine/room/distinct-names.js";
import type { Guest } from "#shared/engine/room/record.js";
import { KEYS_KEPT, withCommandKey } from "#server/core/players/players.js";
import { shortHash } from "#server/platform/ids.js";
import { type Entrant, type TournamentRecord, entrantOf, totalRoundsOf } from "./record.js";
import { entrantsNow } from "./standings.js";

export type Attempt = Outcome<{ tournament: TournamentRecord }>;

export const OVER = refuse("WRONG_PHASE", "This tournament is over.");
export const NOT_MAKER = refuse("NOT_HOST", "Only whoever made the tournament can do that.");
const REMOVED = refuse("REMOVED", "The maker of this tournament has removed you. You can still watch.");
const FULL = refuse("TOURNAMENT_FULL", `This tournament has its limit of ${MOST_ENTRANTS} entrants.`);
const LAST_ROUND = refuse("WRONG_PHASE", "The last round has begun, so it is too late to enter.");
const DRAWN = refuse("WRONG_PHASE", "This round robin has begun, so it is too late to enter.");
const BRACKET_DRAWN = refuse("WRONG_PHASE", "This knockout has begun, so it is too late to enter.");

export const OVERTAKEN = refuse("UNAVAILABLE", "Many others have entered or left meanwhile.");

/**
 * Two copies of a command may be under way at once, and the slower must not undo what has happened since the other.
 * A tournament keeps only its latest keys, so it is `OVERTAKEN` unless they reach back to when `seen` was read.
 */
export function once(
  key: string | null,
  seen: TournamentRecord | null,
  step: (before: TournamentRecord) => Attempt,
): typeof step {
  if (key === null) return step;
  return (before) => {
    const [earlier, keys] = [seen?.commandKeys ?? [], before.commandKeys ?? []];
    if (keys.length >= KEYS_KEPT && !keys.includes(earlier.at(-1) ?? "")) return OVERTAKEN;
    const hash = shortHash(key, 10);
    const commandKeys = earlier.includes(hash) ? null : withCommandKey(keys, hash);
    const done = commandKeys ? step(before) : ({ ok: true, tournament: before } as const);
    // One that had nothing to do is noted too, as its twin may find something.
    if (!commandKeys || !done.ok || before.phase === "finished") return done;
    return { ok: true, tournament: { ...done.tournament, commandKeys } };
  };
}

/** Someone who is in already gets their present name. */
export function join(tournament: TournamentRecord, player: Guest): Attempt {
  const { phase, format, entrants, rounds, removed } = tournament;
  const { playerId } = player;
  const known = entrantOf(tournament, playerId);
  if (phase === "finished") return OVER;
  if (removed.includes(playerId)) return REMOVED;
  if (!known && entrants.length >= MOST_ENTRANTS) return FULL;
  if (!known && phase === "playing" && format === "roundRobin") return DRAWN;
  if ((!known || known.hasLeft) && phase === "playing" && format === "knockout") return BRACKET_DRAWN;
  if ((!known || known.hasLeft) && rounds.length >= totalRoundsOf(tournament)) return LAST_ROUND;
  const shown = { playerId, name: distinctName(player, entrants), registered: markOf(player).registered };
  if (known?.name === shown.name && known.registered === shown.registered && !known.hasLeft)
    return { ok: true, tournament };
  const entrant = { ...known, ...shown, hasLeft: undefined };
  const next = known ? withEntrant(tournament, entrant) : { ...tournament, entrants: [...entrants, entrant] };
  return { ok: true, tournament: next };
}

/** Whether they missed a match, and have not come back since. It needs the latest round. */
export function isAway(tournament: TournamentRecord, playerId: string): boolean {
  return entrantsNow(tournament).some((entrant) => entrant.playerId === playerId && entrant.isAway);
}

/** `round` is the latest, as of when they were found to be away. */
export function comeBack(tournament: TournamentRecord, playerId: string, round: number): TournamentRecord {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant || tournament.phase !== "playing") return tournament;
  return withEntrant(tournament, { ...entrant, isAway: undefined, backIn: round });
}

export function withBan(tournament: TournamentRecord, playerId: string, isBanned: boolean): TournamentRecord {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant || (entrant.isBanned ?? false) === isBanned) return tournament;
  return withEntrant(tournament, { ...entrant, isBanned: isBanned || undefined });
}

/** Once it has started, they keep their results and their row. */
export function leave(tournament: TournamentRecord, playerId: string): TournamentRecord {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant || entrant.hasLeft || tournament.phase === "finished") return tournament;
  if (tournament.phase === "playing") return withEntrant(tournament, { ...entrant, hasLeft: true });
  return { ...tournament, entrants: tournament.entrants.filter((other) => other !== entrant) };
}

export function remove(tournament: TournamentRecord, askerId: string, playerId: string): Attempt {
  if (askerId !== tournament.makerId) return NOT_MAKER;
  if (playerId === askerId) return refuse("INVALID", "playerId: that is you; use leaveTournament");
  if (tournament.removed.includes(playerId)) return { ok: true, tournament };
  if (tournament.phase === "finished") return OVER;
  if (!entrantOf(tournament, playerId)) return refuse("INVALID", "playerId: that player has not entered");
  const removed = [...tournament.removed, playerId].slice(-MOST_ENTRANTS);
  return { ok: true, tournament: { ...leave(tournament, playerId), removed } };
}

export function withoutName(tournament: TournamentRecord, playerId: string): TournamentRecord {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant || entrant.name === ERASED_NAME) return tournament;
  return withEntrant(tournament, asErased(entrant));
}

function withEntrant(tournament: TournamentRecord, entrant: Entrant): TournamentRecord {
  const entrants = tournament.entrants.map((other) => (other.playerId === entrant.playerId ? entrant : other));
  return { ...tournament, entrants };
}
