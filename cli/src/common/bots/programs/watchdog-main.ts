import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { endProcesses } from "./process-family.js";
import type { Leftover } from "./watchdog.js";

// The input ends when the process that started this one does, even if that was killed.
let last = "[]";
for await (const line of createInterface({ input: process.stdin })) last = line;
for (const leftover of JSON.parse(last) as Leftover[]) {
  if ("pid" in leftover) endProcesses(leftover.pid);
  else rmSync(leftover.path, { force: true });
}
