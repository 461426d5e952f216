import { type Side, THE_SIDE } from "./army/side.js";
import type { Field } from "./board.js";

export interface Verdict {
  winner: Side | null;
  reason: keyof typeof HOW | "draw";
}

const HOW = {
  elimination: "no foe is left standing",
  beacons: "they scored more at the beacons",
  survivors: "the score is level, and their survivors are worth more",
  resignation: "the other side resigned",
  forfeit: "the other side forfeited",
};

/** What a side's living units cost. */
function survivingPoints(field: Field, side: Side): number {
  return field.units.reduce((sum, unit) => sum + (unit.side === side && unit.health > 0 ? unit.points : 0), 0);
}

/** The result once the last round is over. */
export function verdictOnPoints(field: Field, score: Record<Side, number>): Verdict {
  const lead = score.hero - score.enemy;
  if (lead !== 0) return { winner: lead > 0 ? "hero" : "enemy", reason: "beacons" };
  const surplus = survivingPoints(field, "hero") - survivingPoints(field, "enemy");
  if (surplus !== 0) return { winner: surplus > 0 ? "hero" : "enemy", reason: "survivors" };
  return { winner: null, reason: "draw" };
}

export function describeVerdict({ winner, reason }: Verdict): string {
  if (winner === null || reason === "draw") return "A draw: the score is level, and so are the survivors.";
  return `Victory for ${THE_SIDE[winner]}: ${HOW[reason]}.`;
}
