import { counted } from "#shared/engine/core/text.js";
import { inColumns } from "#cli/common/columns.js";
import { SLOW_MS } from "./findings.js";
import { DELAYS, type Sample } from "./meter.js";
import type { Report } from "./report.js";

const PROGRESS_COLUMNS = ["Second", "Connected", "Moves/s", "Median ms", "99% ms", "Errors", "Tool busy"];
const DELAY_TITLES = {
  move: "A move is answered",
  viewer: "The others see it",
  connect: "Connecting",
  other: "Other commands",
};
const ENDINGS = { finished: "", interrupted: " Interrupted.", failing: " Stopped early, as nothing was succeeding." };

const figure = (value: number | undefined): string => value?.toFixed(1) ?? "-";

export const PROGRESS_HEAD = PROGRESS_COLUMNS.join("  ");

export function progressLine({ second, connected, movesPerSecond, move, errors, toolBusy }: Sample): string {
  const figures = [movesPerSecond, move?.median, move?.p99].map(figure);
  const cells = [Math.round(second), connected, ...figures, errors, `${Math.round(toolBusy * 100)}%`];
  return inColumns([PROGRESS_COLUMNS, cells], [])[1] as string;
}

/** A report as tables for a terminal. */
export function tablesOf(report: Report): string {
  const { game, server, players, spectators, rooms, delays, errors, gaveWay } = report;
  const moves = counted(delays.move?.count ?? 0, "move");
  const summary = [
    `${game} on ${server}: ${counted(players, "player")} and ${counted(spectators, "spectator")} in ${counted(rooms, "room")}`,
    `${moves} and ${counted(report.matchesFinished, "whole match", "whole matches")} in ${Math.round(report.seconds)} s, ` +
      `with up to ${report.mostConnected} connected.${ENDINGS[report.ending]}`,
  ];
  const delayRows = DELAYS.map((kind) => {
    const { count = 0, median, p95, p99, most } = delays[kind] ?? {};
    return [DELAY_TITLES[kind], count, ...[median, p95, p99, most].map(figure)];
  });
  const errorRows = errors.map(({ code, during, count, message }) => [code, during, count, message]);
  const sections = [
    summary,
    inColumns([["Delay in ms", "Count", "Median", "95%", "99%", "Most"], ...delayRows]),
    errors.length > 0
      ? inColumns([["Error", "In", "Count", "First message"], ...errorRows], [0, 1, 3])
      : ["No errors."],
    gaveWay.length > 0
      ? ["What gave way", ...gaveWay.map(({ message }) => `- ${message}`)]
      : [`Nothing gave way: 99 moves in 100 took under ${SLOW_MS} ms, and the load tool kept up.`],
  ];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
