import { DELAYS, type DelayKind, type Delays, type ErrorRow, type Meter, type Sample } from "./meter.js";
import type { Plan } from "./plan.js";

/** `failing` is a run that stopped early because nothing was succeeding. */
export type Ending = "finished" | "interrupted" | "failing";

export type Cause = "limits" | "tool" | "budgets" | "store" | "connections" | "refusals" | "slow" | "idle";

export interface Finding {
  cause: Cause;
  message: string;
}

/** What `--json` prints. */
export interface Report {
  server: string;
  game: string;
  rooms: number;
  players: number;
  spectators: number;
  mostConnected: number;
  seconds: number;
  ending: Ending;
  matchesFinished: number;
  overtaken: number;
  delays: Record<DelayKind, Delays | null>;
  errors: ErrorRow[];
  samples: Sample[];
  gaveWay: Finding[];
}

/** The report, but for what is concluded from it. */
export function figuresOf(plan: Plan, meter: Meter, samples: Sample[], ending: Ending): Omit<Report, "gaveWay"> {
  const { server, game, rooms, spectators } = plan;
  const { mostConnected, matchesFinished, overtaken, errors } = meter;
  const delays = Object.fromEntries(DELAYS.map((kind) => [kind, meter.delays(kind)])) as Report["delays"];
  const asked = { server, game, rooms, players: rooms * plan.sides.length, spectators };
  const seconds = samples.at(-1)?.second ?? meter.seconds;
  const measured = { mostConnected, seconds, ending, matchesFinished, overtaken, delays, errors, samples };
  return { ...asked, ...measured };
}
