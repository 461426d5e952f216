// What a tournament asks of a room, and what it reads from one.
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import { type MatchResult, type RoomState, outcomeOf, seatOf } from "#shared/engine/protocol/state.js";
import { opposingSides } from "#shared/engine/protocol/tournament-sides.js";
import { arranged } from "#shared/engine/room/attendance.js";
import { isSlow, settleOptions } from "#shared/engine/room/options.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { haltSentence } from "#shared/engine/room/result-words.js";
import { neededClock } from "#shared/engine/room/clocks.js";
import { later } from "#server/core/rooms/schedule.js";
import type { Settings } from "#server/platform/settings.js";
import type { Verdict } from "./progress.js";
import type { OpenBoard, TournamentRecord } from "./record.js";

type MatchTerms = Pick<TournamentRecord, "givenOptions" | "options" | "sides">;

/** Refuses a game or options that do not set one player against another. */
export function settleMatches(
  game: Game,
  asked: Record<string, unknown>,
): Outcome<MatchTerms & { warnings: string[] }> {
  if (asked.rated === true) return refuse("INVALID", "options.rated: a tournament's matches are not rated");
  const turnSeconds = asked.turnSeconds ?? neededClock(game);
  const settled = settleOptions(game, { ...asked, turnSeconds });
  if (!settled.ok) return settled;
  const { state, secret, warnings } = settled;
  const { capacity, mustFill, minimum = mustFill ? capacity : {} } = game.seating(secret.gameOptions);
  const seats = Object.entries(capacity).map(([side, max]) => [side, { min: minimum[side] ?? 0, max }] as const);
  const sides = opposingSides(Object.fromEntries(seats));
  if (!sides) {
    const field = Object.keys(asked).length > 0 && settleMatches(game, {}).ok ? "options" : "game";
    return refuse("INVALID", `${field}: a tournament needs matches of one player against one other`);
  }
  return { ok: true, givenOptions: secret.givenOptions, options: state.options, sides, warnings };
}

/** How long the players have to be ready: twice as long as in a quick match, for which they were watching. */
function countdownSeconds(game: Game, { options }: TournamentRecord, { readySeconds }: Settings): number {
  return Math.max(readySeconds * (game.loadout ? 4 : 2), isSlow(options) ? options.turnSeconds : 0);
}

/** Refused if the game has changed, and no longer takes the tournament's options or sides. */
export function lobbyFor(
  game: Game,
  tournament: TournamentRecord,
  { players }: OpenBoard,
  settings: Settings,
  now: number,
): Outcome<{ record: RoomRecord }> {
  const { tournamentId, givenOptions, sides, rounds } = tournament;
  // No player is its host. Its seed, if it has one, was allowed when it was made.
  const opened = Table.open({ ...game, allowSeed: true }, tournamentId, givenOptions);
  if (!opened.ok) return opened;
  const { table } = opened;
  if (!players.every((player, at) => table.run({ type: "sit", player, side: sides[at] as string }, 0).ok))
    return refuse("INVALID", "The game no longer has this tournament's sides.");
  const { state, secret } = arranged(table.record, later(now, countdownSeconds(game, tournament, settings)));
  return {
    ok: true,
    record: { state: { ...state, hostReady: true, tournament: { tournamentId, round: rounds.length } }, secret },
  };
}

/** What a finished match is worth. */
export function verdictOf(state: RoomState, { players }: OpenBoard): Verdict {
  const result = state.result as MatchResult;
  const noShow = Object.values(state.seats).find((seat) => seat.noShow)?.noShow;
  const unplayed = noShow && (noShow === "late" ? "late" : true);
  const noResult: Verdict = unplayed ? ["void", unplayed] : ["void"];
  if (haltSentence(result)) return result.reason === "aborted" || result.reason === "abandoned" ? noResult : "stopped";
  const [first, second] = players.map(({ playerId }) => outcomeOf(result, seatOf(state, playerId) ?? ""));
  if (first === second) return first === "loss" ? noResult : ["draw"];
  const winner = first === "win" ? "first" : "second";
  return unplayed || result.reason === "forfeit" ? [winner, unplayed ?? "inPlay"] : [winner];
}
