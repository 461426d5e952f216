// How many real-time rooms one core carries.
import { setTimeout as delay } from "node:timers/promises";
import { percentile } from "./statistics.js";
import { OURS } from "./systems.js";
import { WET_PAINT } from "./wet-paint.js";

const STEPS = [50, 100, 150, 200, 250, 300, 400, 500, 600, 800, 1000];
const SECONDS = 5;
const LATEST_MS = 50;
/** With more of its core in use than this, the load cannot open the rooms of another step. */
const FULL_LOAD = 0.95;

export const ticks = {
  systems: [OURS, "Colyseus, at once"],
  env: { GAMES: WET_PAINT },
  /** Adds rooms until two steps in a row are too late, or one with the load full, and gives the last step that was not. */
  async measure(system, name) {
    const load = await system.startLoad();
    let figures = { "ticking rooms on one core": 0 };
    let failures = 0;
    for (const rooms of STEPS) {
      await load("openTicking", { rooms });
      await delay(3000);
      const before = system.cpu();
      const { late, loadShare } = await load("lateness", { seconds: SECONDS });
      const after = system.cpu();
      const share = (after.server + after.redis - before.server - before.redis) / SECONDS / 1e6;
      const p99 = percentile(late, 0.99);
      console.error(
        `  ${name}, ${rooms} rooms: ${p99.toFixed(1)} ms, server ${share.toFixed(2)}, load ${loadShare.toFixed(2)}`,
      );
      if (p99 >= LATEST_MS && (++failures === 2 || loadShare > FULL_LOAD)) break;
      if (p99 >= LATEST_MS) continue;
      failures = 0;
      figures = {
        "ticking rooms on one core": rooms,
        "there, the 99th percentile of lateness, ms": p99,
        "there, the share of the server's core": share,
        "there, the share of the load's core": loadShare,
      };
    }
    return figures;
  },
};
