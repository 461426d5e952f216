import { type RecordableHistogram, createHistogram, performance } from "node:perf_hooks";
import { plainLine } from "#shared/engine/core/text.js";
import type { ErrorBody } from "#shared/engine/protocol/messages.js";

/** What is timed: a move until its answer, a move until another viewer has it, connecting, and all else. */
export const DELAYS = ["move", "viewer", "connect", "other"] as const;
export type DelayKind = (typeof DELAYS)[number];

/** In milliseconds. */
export interface Delays {
  count: number;
  median: number;
  p95: number;
  p99: number;
  most: number;
}

/** One stretch of a run. `toolBusy` is the share of it in which this process had work to do. */
export interface Sample {
  second: number;
  connected: number;
  movesPerSecond: number;
  move: Delays | null;
  errors: number;
  toolBusy: number;
}

/** One code, as it came in answer to one event. `connected` is how many were when it first came. */
export interface ErrorRow extends ErrorBody {
  during: string;
  count: number;
  second: number;
  connected: number;
}

const rounded = (value: number): number => Number(value.toFixed(2));

function delaysOf(histogram: RecordableHistogram): Delays | null {
  const { count, max } = histogram;
  const at = (percent: number): number => rounded(histogram.percentile(percent) / 1000);
  return count === 0 ? null : { count, median: at(50), p95: at(95), p99: at(99), most: rounded(max / 1000) };
}

/** Counts and times all that a run's visitors do. Its memory does not grow with their number of moves. */
export class Meter {
  connected = 0;
  mostConnected = 0;
  matchesFinished = 0;
  /** Legal moves that were refused because the match had moved on. They are no errors. */
  overtaken = 0;
  readonly #startedAt = performance.now();
  readonly #whole = new Map(DELAYS.map((kind) => [kind, createHistogram()]));
  readonly #errors = new Map<string, ErrorRow>();
  #stretch = this.#newStretch();
  #lastAnswer = { at: this.#startedAt, errorsSince: 0 };

  get seconds(): number {
    return rounded((performance.now() - this.#startedAt) / 1000);
  }

  get errors(): ErrorRow[] {
    return [...this.#errors.values()].sort((one, other) => other.count - one.count);
  }

  /** How long it is since anything succeeded, and how much has failed since. */
  get silence(): { ms: number; errors: number } {
    return { ms: performance.now() - this.#lastAnswer.at, errors: this.#lastAnswer.errorsSince };
  }

  delays(kind: DelayKind): Delays | null {
    return delaysOf(this.#whole.get(kind) as RecordableHistogram);
  }

  addConnections(change: 1 | -1): void {
    this.connected += change;
    this.mostConnected = Math.max(this.mostConnected, this.connected);
  }

  time(kind: DelayKind, ms: number): void {
    const microseconds = Math.max(1, Math.round(ms * 1000));
    this.#whole.get(kind)?.record(microseconds);
    if (kind === "move") this.#stretch.moves.record(microseconds);
    this.#lastAnswer = { at: performance.now(), errorsSince: 0 };
  }

  fail(during: string, { code, message }: ErrorBody): void {
    const key = `${code} ${during}`;
    const first = { code: plainLine(code), message: plainLine(message), during, count: 0 };
    const row = this.#errors.get(key) ?? { ...first, second: this.seconds, connected: this.connected };
    this.#errors.set(key, { ...row, count: row.count + 1 });
    this.#stretch.errors++;
    this.#lastAnswer.errorsSince++;
  }

  /** What has happened since the last sample. */
  sample(): Sample {
    const { since, moves, errors, loop } = this.#stretch;
    this.#stretch = this.#newStretch();
    return {
      second: this.seconds,
      connected: this.connected,
      movesPerSecond: rounded((1000 * moves.count) / (performance.now() - since)),
      move: delaysOf(moves),
      errors,
      toolBusy: rounded(performance.eventLoopUtilization(loop).utilization),
    };
  }

  #newStretch(): Stretch {
    return { since: performance.now(), moves: createHistogram(), errors: 0, loop: performance.eventLoopUtilization() };
  }
}

interface Stretch {
  since: number;
  moves: RecordableHistogram;
  errors: number;
  loop: ReturnType<typeof performance.eventLoopUtilization>;
}
