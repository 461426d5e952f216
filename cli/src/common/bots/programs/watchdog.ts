import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

/** What must not outlast this process: a program with all that it started, or a temporary file. */
export type Leftover = { pid: number } | { path: string };

const MAIN = fileURLToPath(new URL(`./watchdog-main${extname(import.meta.url)}`, import.meta.url));
const LOADER = MAIN.endsWith(".ts") ? ["--import", import.meta.resolve("tsx")] : [];

const leftovers = new Set<Leftover>();
let watchdog: Socket | undefined;

/** Has another process clear this away when ours ends, since no handler runs on SIGKILL. Returns how to cancel that. */
export function clearAwayAtExit(leftover: Leftover): () => void {
  const tell = (): void => void (watchdog ??= startWatchdog()).write(`${JSON.stringify([...leftovers])}\n`);
  leftovers.add(leftover);
  tell();
  return () => {
    if (leftovers.delete(leftover)) tell();
  };
}

/** It is detached, so that Ctrl-C does not reach it. */
function startWatchdog(): Socket {
  const child = spawn(process.execPath, [...LOADER, MAIN], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.unref();
  return (child.stdin as Socket).on("error", () => {}).unref();
}
