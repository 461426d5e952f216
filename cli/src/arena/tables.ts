import { counted } from "#shared/engine/core/text.js";
import { inColumns } from "#cli/common/columns.js";
import type { Report } from "./report.js";
import type { Rate, Spread } from "./statistics.js";

const MOST_PAIRINGS_SHOWN = 15;
const MOST_REASONS_SHOWN = 3;

const percent = (share: number): string => (share * 100).toFixed(1);
const number = (value: number): string => String(Number(value.toFixed(1)));

/** A report as tables for a terminal. */
export function tablesOf(report: Report): string {
  const { game, matches, seed, players } = report;
  const options = Object.entries(report.options).map(([name, value]) => `${name}=${String(value)}`);
  const sections = [
    [
      `${game}: ${counted(matches, "match", "matches")}, ${counted(players, "player")}, seed ${seed}`,
      options.join(" "),
    ],
    standings(report),
    pairings(report),
    outcomes(report),
    seats(report),
    lengths(report),
    ...[...new Set(report.picks.map(({ kind }) => kind))].map((kind) => picks(report, kind)),
    forfeits(report),
    report.leftOut.length > 0 ? [`Left out: ${report.leftOut.map(({ file }) => file).join(", ")}`] : [],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

function rateCells({ rate, low, high }: Rate): string[] {
  return rate === null ? ["-", "-"] : [`${percent(rate)}%`, `${percent(low)}-${percent(high)}%`];
}

function table(head: string[], rows: (string | number)[][]): string[] {
  return inColumns([head, ...rows]);
}

function standings({ bots }: Report): string[] {
  const rows = bots.map(({ name, points, wins, draws, losses, forfeits }) => {
    const rank = bots.findIndex((other) => other.points === points) + 1;
    return [`${rank}. ${name}`, points, wins.count, draws, losses, forfeits, ...rateCells(wins)];
  });
  return table(["Bot", "Points", "Won", "Drawn", "Lost", "Forfeited", "Win rate", "95% interval"], rows);
}

function pairings({ pairings }: Report): string[] {
  if (pairings.length < 2) return [];
  if (pairings.length > MOST_PAIRINGS_SHOWN) return [`The results of the ${pairings.length} pairings are in --json.`];
  const rows = pairings.map(({ name, against, wins, draws, losses }) => {
    return [`${name} against ${against}`, wins.count, draws, losses, ...rateCells(wins)];
  });
  return table(["Pairing", "Won", "Drawn", "Lost", "Win rate", "95% interval"], rows);
}

function outcomes({ sides, firstMover, draws }: Report): string[] {
  if (sides.length === 0 || draws.of === 0) return [];
  const rates: [string, Rate][] = [
    ...sides.map(({ side, wins }): [string, Rate] => [`The ${side} side wins`, wins]),
    ...(firstMover ? [["The first to move wins", firstMover] as [string, Rate]] : []),
    ["Drawn", draws],
  ];
  const rows = rates.map(([label, rate]) => [label, rate.count, ...rateCells(rate)]);
  return table([`Of ${draws.of} played out`, "Matches", "Rate", "95% interval"], rows);
}

function seats({ seats, players }: Report): string[] {
  if (seats.length === 0 || players === 1) return [];
  const rows = seats.map(({ side, wins }) => [side, wins.of, wins.count, ...rateCells(wins)]);
  return table(["Each for themselves", "Seats", "Won", "Win rate", "95% interval"], rows);
}

function lengths({ turns, turnsEach, endings }: Report): string[] {
  if (turns === null || turnsEach === null) return [];
  const cells = ({ median, mean, least, most }: Spread): string[] => [median, mean, least, most].map(number);
  const rows = [
    ["Turns a match", ...cells(turns)],
    ["Turns a player", ...cells(turnsEach)],
  ];
  const reasons = Object.entries(endings).sort(([, one], [, other]) => other - one);
  return [
    ...table(["Length", "Median", "Mean", "Least", "Most"], rows),
    `Endings: ${reasons.map(([reason, count]) => `${reason} ${count}`).join(", ")}`,
  ];
}

function picks(report: Report, kind: string): string[] {
  const own = report.picks.filter((pick) => pick.kind === kind);
  const offered = own.some(({ taken }) => taken !== null);
  const rows = own.map(({ id, taken, wins }) => {
    const offers = taken ? [taken.of, rateCells(taken)[0] as string] : ["-", "-"];
    return [id, ...(offered ? offers : []), wins.of, ...rateCells(wins)];
  });
  return table([`By ${kind}`, ...(offered ? ["Offered", "Taken"] : []), "Takers", "Takers win", "95% interval"], rows);
}

function forfeits({ bots, forfeits }: Report): string[] {
  const lines = bots.flatMap(({ name }) => {
    const own = forfeits.filter((row) => row.name === name);
    const shown = own.slice(0, MOST_REASONS_SHOWN).flatMap(({ reason, count, seed, errorOutput = [] }) => {
      const heading = `${name} ${reason} [${counted(count, "match", "matches")}, first with room seed ${seed}]`;
      return [heading, ...errorOutput.map((line) => `  | ${line}`)];
    });
    const hidden = own.length - MOST_REASONS_SHOWN;
    return hidden > 0 ? [...shown, `${name} has ${counted(hidden, "more reason")}, in --json.`] : shown;
  });
  return lines.length > 0 ? ["Forfeits", ...lines] : [];
}
