/** One match: the first side's chance in each position, and 1, 0 or a half as it won, lost or drew. */
export interface Forecasts {
  chances: number[];
  won: number;
}

export interface Scores {
  /** The mean squared error of the chance. A coin scores 0.25. */
  brier: number;
  /** Of the positions in each match's last quarter, the share in which the side with the better chance won. */
  lateCalls: number;
  /** How far the chance is from the share that won, in ten bins: the mean over positions, and over bins. */
  gap: number;
  gapByBin: number;
}

const BINS = 10;

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function scoresOf(matches: Forecasts[]): Scores {
  const all = matches.flatMap(({ chances, won }) => {
    return chances.map((chance, index) => ({ chance, won, isLate: index >= 0.75 * chances.length }));
  });
  const bins = Array.from({ length: BINS }, (_, bin) => {
    return all.filter(({ chance }) => Math.min(BINS - 1, Math.floor(chance * BINS)) === bin);
  }).filter((bin) => bin.length > 0);
  const gaps = bins.map((bin) => Math.abs(mean(bin.map(({ chance, won }) => chance - won))));
  return {
    brier: mean(all.map(({ chance, won }) => (chance - won) ** 2)),
    // Even chances and draws count as wrong calls.
    lateCalls: mean(
      all.filter(({ isLate }) => isLate).map(({ chance, won }) => Number((chance - 0.5) * (won - 0.5) > 0)),
    ),
    gap: gaps.reduce((sum, gap, index) => sum + gap * bins[index]!.length, 0) / all.length,
    gapByBin: mean(gaps),
  };
}

/** How a match went for one side. */
export function wonBy(side: string, winner: string | null): number {
  return winner === null ? 0.5 : Number(winner === side);
}
