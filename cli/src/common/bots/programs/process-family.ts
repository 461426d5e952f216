import { execFile, spawnSync } from "node:child_process";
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

/** The megabytes that a program and all that it started hold in memory. On Windows it is not known, and is 0. */
export async function memoryOf(pid: number): Promise<number> {
  if (process.platform === "win32") return 0;
  const kilobytes =
    process.platform === "linux"
      ? familyOf(pid).map(residentKilobytes)
      : await new Promise<string[]>((resolve) => {
          execFile("ps", ["-o", "rss=", "-g", String(pid)], (_error, lines) => resolve(lines.split("\n")));
        });
  return kilobytes.reduce((sum, each) => sum + Number(each), 0) / 1024;
}

/** Libraries are left out, as every process of a family would count them again. */
function residentKilobytes(pid: number): string {
  try {
    return /^RssAnon:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? "0";
  } catch {
    return "0";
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
