// How many real-time rooms one core carries for a minute.
import { setTimeout as delay } from "node:timers/promises";
import { withCpu } from "./cost.js";
import { scaled } from "./scale.js";
import { COLYSEUS, OURS, withSystem } from "./systems.js";
import { WET_PAINT } from "./wet-paint.js";

/** Counts of rooms, each about a tenth more than the last. */
const STEPS = Array.from({ length: 45 }, (_, step) => scaled(Math.round(10 * 1.1 ** step) * 5));
const [FIRST_PROBE, STRIDE] = [14, 3];
/** With this much of either core in use, a whole stride could swamp it before the rooms have opened. */
const BUSY = 0.65;
const [PROBE_SECONDS, HOLD_SECONDS] = [3, 60].map(scaled);
/** The game's countdown, and then some ticks to warm up with. */
const SETTLE_MS = 3500;
const LATEST_MS = 50;

function withTicking(name, work) {
  return withSystem(name, { GAMES: WET_PAINT }, async (system) => {
    const load = await system.startLoad();
    return work(async (rooms, seconds) => {
      await load("openTicking", { rooms });
      await delay(SETTLE_MS);
      const [{ p99, lasted, loadShare }, cpu] = await withCpu(system, () =>
        load("lateness", { seconds, latestMs: LATEST_MS }),
      );
      const share = cpu.total / lasted / 1e6;
      console.error(
        `  ${name}, ${rooms} rooms for ${lasted.toFixed(0)} s: ${p99.toFixed(1)} ms, ` +
          `server ${share.toFixed(2)}, load ${loadShare.toFixed(2)}`,
      );
      return { isPrompt: p99 < LATEST_MS, p99, share, loadShare };
    });
  });
}

/** Adds rooms, and gives the step at which a short probe is too late twice in a row. */
async function firstLateStep(attempt) {
  for (let step = FIRST_PROBE; step < STEPS.length;) {
    let probe = await attempt(STEPS[step], PROBE_SECONDS);
    if (!probe.isPrompt) probe = await attempt(STEPS[step], PROBE_SECONDS);
    if (!probe.isPrompt) return step;
    step += Math.max(probe.share, probe.loadShare) < BUSY ? STRIDE : 1;
  }
  return STEPS.length;
}

export const ticks = {
  systems: [OURS, COLYSEUS],
  rounds: 1,
  /** Steps down from there until a count holds. Rooms cannot be taken away, so each try has a fresh server. */
  async measure(name) {
    for (const rooms of STEPS.slice(0, await withTicking(name, firstLateStep)).reverse()) {
      const { isPrompt, p99, share, loadShare } = await withTicking(name, (attempt) => attempt(rooms, HOLD_SECONDS));
      if (!isPrompt) continue;
      return {
        "ticking rooms on one core": rooms,
        "there, the 99th percentile of lateness, ms": p99,
        "there, the share of the server's core": share,
        "there, the share of the load's core": loadShare,
      };
    }
    throw new Error(`Not even ${STEPS[0]} rooms kept time.`);
  },
};
