import { setMaxListeners } from "node:events";
import { findingsOf } from "./findings.js";
import type { LoadFlags } from "./flags.js";
import { runGroup } from "./group.js";
import { Meter, type Sample } from "./meter.js";
import { planOf } from "./plan.js";
import { type Ending, figuresOf } from "./report.js";
import { PROGRESS_HEAD, progressLine, tablesOf } from "./tables.js";

/** A server that has only failed for this long is left in peace. */
const HOPELESS = { ms: 15_000, errors: 10 };

/** `duskhall load`. Progress goes to standard error, and the report to standard output. */
export async function runLoad(url: string, flags: LoadFlags): Promise<void> {
  const plan = await planOf(url, flags);
  const seconds = flags.ramp + flags.duration;
  console.error(`Loading ${plan.server} for ${seconds} s. Ctrl-C stops it sooner.\n\n${PROGRESS_HEAD}`);

  const meter = new Meter();
  const samples: Sample[] = [];
  const running = new AbortController();
  setMaxListeners(0, running.signal);
  const sampleMs = seconds < 20 ? 1000 : 5000;
  let ending: Ending = "finished";

  function sample(): void {
    samples.push(meter.sample());
    console.error(progressLine(samples.at(-1) as Sample));
  }
  function stop(why: Ending): void {
    if (running.signal.aborted) return;
    ending = why;
    clearInterval(sampler);
    clearTimeout(deadline);
    // A sliver of a stretch would give wild rates.
    if (meter.seconds - (samples.at(-1)?.second ?? 0) > sampleMs / 2000) sample();
    running.abort();
  }
  const sampler = setInterval(() => {
    sample();
    if (meter.silence.ms >= HOPELESS.ms && meter.silence.errors >= HOPELESS.errors) stop("failing");
  }, sampleMs);
  const deadline = setTimeout(() => stop("finished"), seconds * 1000);
  process.once("SIGINT", () => stop("interrupted"));

  const groups = Array.from({ length: plan.rooms }, (_, index) => {
    return runGroup(plan, index, (flags.ramp * 1000 * index) / plan.rooms, meter, running.signal);
  });
  await Promise.all(groups);

  const figures = figuresOf(plan, meter, samples, ending);
  const report = { ...figures, gaveWay: findingsOf(figures) };
  process.stdout.write(flags.json ? `${JSON.stringify(report, null, 2)}\n` : `\n${tablesOf(report)}`);
  if (report.gaveWay.length > 0) process.exitCode = 1;
}
