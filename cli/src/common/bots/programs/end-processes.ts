import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";

/** Ends a program that leads a process group, and all that it started. */
export function endProcesses(pid: number): void {
  if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  // A descendant may have begun a group of its own.
  for (const leader of familyOf(pid)) {
    try {
      process.kill(-leader, "SIGKILL");
    } catch {
      // It leads no group, or has ended already.
    }
  }
}

/** A process and, on Linux, its descendants. */
function familyOf(pid: number): number[] {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((id) =>
      readFileSync(`/proc/${pid}/task/${id}/children`, "utf8"),
    );
    return [pid, ...(lists.join(" ").match(/\d+/g) ?? []).map(Number).flatMap(familyOf)];
  } catch {
    return [pid];
  }
}
