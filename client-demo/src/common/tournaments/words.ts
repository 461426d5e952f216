import type { TournamentSummary } from "#sdk/index.js";

export const FORMATS = { swiss: "Swiss", roundRobin: "Round robin", knockout: "Knockout" };

export function stageOf({ phase, round, totalRounds }: TournamentSummary): string {
  if (phase === "lobby") return "Open for entries";
  if (phase === "playing") return `Round ${Math.max(1, round)} of ${Math.max(1, totalRounds)}`;
  return round === 0 ? "Called off" : "Finished";
}

export function knockoutRound(round: number, rounds: number): string {
  return ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Last ${2 ** (rounds - round + 1)}`;
}

/** As on a wall chart: "2½". */
export function inHalves(points: number): string {
  return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);
}
