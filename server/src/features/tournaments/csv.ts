import { stringify } from "csv-stringify/sync";
import type { Tournament } from "#shared/engine/protocol/tournaments.js";

/** A spreadsheet reads the mark as UTF-8, and a name that begins like a formula as text. */
function csv(rows: unknown[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, quoted_string: true, record_delimiter: "windows" });
}

export function standingsCsv({ format, standings }: Tournament): string {
  const isKnockout = format === "knockout";
  return csv([
    [
      "Rank",
      "Name",
      ...(isKnockout ? ["Seed"] : ["Points", "Buchholz", "Sonneborn-Berger"]),
      "Wins",
      "Left",
      "Player id",
    ],
    ...standings.map(({ rank, name, seed, points, buchholz, sonnebornBerger, wins, hasLeft, playerId }) => [
      ...[rank, name, ...(isKnockout ? [seed] : [points, buchholz, sonnebornBerger])],
      ...[wins, hasLeft ? "yes" : "no", playerId],
    ]),
  ]);
}

export function matchesCsv({ format, standings, rounds }: Tournament): string {
  const names = new Map<string | undefined, string>(standings.map(({ playerId, name }) => [playerId, name]));
  const ifKnockout = (cell: unknown): unknown[] => (format === "knockout" ? [cell] : []);
  return csv([
    [
      "Round",
      "Board",
      "First",
      "Second",
      "First's points",
      "Second's points",
      "Ending",
      "Room id",
      ...ifKnockout("Through"),
    ],
    ...rounds.flatMap((boards, round) =>
      boards.map(({ playerIds: [first, second], points, ending, roomId, slot, winnerId }, board) => [
        ...[round + 1, (slot ?? board) + 1, names.get(first), names.get(second)],
        ...[points?.[0], points?.[1], ending, roomId, ...ifKnockout(names.get(winnerId))],
      ]),
    ),
  ]);
}
