import { percentile } from "./statistics.js";
import { LARGE_GAME } from "./systems.js";

const number = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });
const spread = (values) =>
  values.length === 1
    ? number(values[0])
    : `${number(percentile(values, 0.5))} (${number(Math.min(...values))} to ${number(Math.max(...values))})`;
const markdown = (rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** A figure's systems, each with the values of the rounds that did not fail. */
const rowsOf = (bySystem) =>
  Object.entries(bySystem).map(([system, values]) => [system, values.filter(Number.isFinite)]);

export function tables(figures, targets) {
  const measured = Object.entries(figures).flatMap(([figure, bySystem]) =>
    rowsOf(bySystem).map(([system, values], index) => [index === 0 ? figure : "", system, spread(values)]),
  );
  const judged = targets.map(({ figure, of, against = "", values, verdict }) => [
    figure,
    of,
    against,
    spread(values),
    verdict,
  ]);
  return [
    markdown([["Figure", "System", "Median (least to most)"], ...measured]),
    markdown([["Figure", "Of", "Against", "Ratio or size", "Target"], ...judged]),
  ].join("\n\n");
}

/** One panel of bars for each figure that several systems have, with a line from the least to the most. */
export function chart(figures) {
  const [labelWidth, barWidth, rowHeight] = [190, 380, 20];
  const parts = [];
  let y = 8;
  for (const [figure, bySystem] of Object.entries(figures)) {
    // Its bar would leave the others too short to compare.
    const rows = rowsOf(bySystem).filter(([system]) => system !== LARGE_GAME);
    if (rows.length < 2 || figure.startsWith("there,")) continue;
    const longest = Math.max(...rows.flatMap(([, values]) => values));
    const x = (value) => labelWidth + (Math.max(0, value) / longest) * barWidth;
    parts.push(`<text x="10" y="${(y += rowHeight + 6)}" font-weight="bold">${figure}</text>`);
    for (const [system, values] of rows) {
      const [median, most] = [percentile(values, 0.5), Math.max(...values)];
      y += rowHeight;
      parts.push(
        `<text x="${labelWidth - 8}" y="${y}" text-anchor="end">${system}</text>`,
        `<rect x="${labelWidth}" y="${y - 12}" width="${x(median) - labelWidth}" height="15" fill="${/^(Duskhall|defineGame)/.test(system) ? "#c77d1a" : "#9a94a8"}"/>`,
        `<path d="M${x(Math.min(...values))} ${y - 4.5}H${x(most)}" stroke="#222"/>`,
        `<text x="${x(most) + 6}" y="${y}">${number(median)}</text>`,
      );
    }
  }
  const frame = `xmlns="http://www.w3.org/2000/svg" width="640" height="${y + 16}" font-family="sans-serif" font-size="13"`;
  return `<svg ${frame}>\n<rect width="100%" height="100%" fill="#fff"/>\n${parts.join("\n")}\n</svg>\n`;
}
