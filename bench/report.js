import { OURS } from "./systems.js";
import { TARGETS } from "./targets.js";
import { percentile } from "./statistics.js";

const number = (value) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });
const spread = (values) =>
  `${number(percentile(values, 0.5))} (${number(Math.min(...values))} to ${number(Math.max(...values))})`;
const markdown = (rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** The targets that were measured, each with its ratio in every round. */
export function ratiosOf(figures) {
  return TARGETS.flatMap((target) => {
    const [ours, theirs] = [figures[target.figure]?.[target.of ?? OURS], figures[target.base]?.[target.system]];
    if (!ours || (target.base && !theirs)) return [];
    const ratios = ours.map((value, round) => value / (theirs?.[round] ?? 1));
    return [{ ...target, ratios, isMet: percentile(ratios, 0.5) <= target.limit }];
  });
}

export function tables(figures, targets) {
  const measured = Object.entries(figures).flatMap(([figure, bySystem]) =>
    Object.entries(bySystem).map(([system, values], index) => [index === 0 ? figure : "", system, spread(values)]),
  );
  const judged = targets.map(({ of, figure, base, system = "", limit, ratios, isMet }) => {
    const against = base === figure ? system : (base ?? "");
    return [of ? `${figure} (${of})` : figure, against, spread(ratios), limit, isMet ? "met" : "MISSED"];
  });
  return [
    markdown([["Figure", "System", "Median (least to most)"], ...measured]),
    markdown([["Duskhall on Redis", "Against", "Ratio", "Target", ""], ...judged]),
  ].join("\n\n");
}

/** One panel of bars for each figure that several systems have, with a line from the least to the most. */
export function chart(figures) {
  const [labelWidth, barWidth, rowHeight] = [190, 380, 20];
  const parts = [];
  let y = 8;
  for (const [figure, bySystem] of Object.entries(figures).filter(([, systems]) => Object.keys(systems).length > 1)) {
    const x = (value) => labelWidth + (Math.max(0, value) / Math.max(...Object.values(bySystem).flat())) * barWidth;
    parts.push(`<text x="10" y="${(y += rowHeight + 6)}" font-weight="bold">${figure}</text>`);
    for (const [system, values] of Object.entries(bySystem)) {
      const [median, most] = [percentile(values, 0.5), Math.max(...values)];
      y += rowHeight;
      parts.push(
        `<text x="${labelWidth - 8}" y="${y}" text-anchor="end">${system}</text>`,
        `<rect x="${labelWidth}" y="${y - 12}" width="${x(median) - labelWidth}" height="15" fill="${system.startsWith("Duskhall") ? "#c77d1a" : "#9a94a8"}"/>`,
        `<path d="M${x(Math.min(...values))} ${y - 4.5}H${x(most)}" stroke="#222"/>`,
        `<text x="${x(most) + 6}" y="${y}">${number(median)}</text>`,
      );
    }
  }
  const frame = `xmlns="http://www.w3.org/2000/svg" width="640" height="${y + 16}" font-family="sans-serif" font-size="13"`;
  return `<svg ${frame}>\n<rect width="100%" height="100%" fill="#fff"/>\n${parts.join("\n")}\n</svg>\n`;
}
