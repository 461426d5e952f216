// A thread that posts a message at even intervals. A timer cannot: it counts in whole milliseconds from the loop's last
// waking, and so at 1,000 a second would send many commands in pairs.
import { parentPort } from "node:worker_threads";

const never = new Int32Array(new SharedArrayBuffer(4));

parentPort.on("message", ({ beats, everyMs }) => {
  const startedAt = performance.now();
  for (let beat = 0; beat < beats; beat++) {
    Atomics.wait(never, 0, 0, Math.max(0, startedAt + beat * everyMs - performance.now()));
    parentPort.postMessage(beat);
  }
});
