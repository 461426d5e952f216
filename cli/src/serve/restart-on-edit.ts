import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { UsageError } from "#cli/common/usage-error.js";
import { watchSources } from "./source-watcher.js";
import { importedFiles } from "./imported-files.js";

/** An editor's save is often several writes. */
const SETTLE_MS = 100;
/** A game that loops as it loads keeps its process from hearing SIGTERM. No answered move is lost by killing it. */
const GRACE_MS = 3000;

/** `duskhall serve --watch`. The server is another process, so each start loads all of a game's modules afresh. */
export async function restartOnEdit(games: string[]): Promise<void> {
  const files = games.filter((name) => existsSync(name)).map((file) => resolve(file));
  const folders = files.map((file) => dirname(file));
  if (folders.length === 0) throw new UsageError("--watch needs --game, with the path of a file that exists.");
  const [, program, ...args] = process.argv as [string, string, ...string[]];
  const quit = new Promise<null>((done) => process.on("SIGTERM", () => done(null)).on("SIGINT", () => done(null)));

  for (;;) {
    const imported = await importedFiles(files);
    let stopWatching = (): void => {};
    const edit = new Promise<string>((done) => (stopWatching = watchSources(folders, done, imported)));
    const server = fork(program, [...args.filter((arg) => arg !== "--watch"), "--stop-with-parent"]);
    const exited = once(server, "exit");
    server.on("exit", (code) => {
      if (code !== 0 && !server.killed) console.error("The server has stopped. It starts again after the next edit.");
    });
    const edited = await Promise.race([edit, quit]);
    stopWatching();
    server.kill();
    const killing = setTimeout(() => server.kill("SIGKILL"), GRACE_MS);
    await Promise.all([exited, delay(SETTLE_MS)]);
    clearTimeout(killing);
    if (edited === null) return;
    console.error(`${edited} has changed. Restarting.`);
  }
}
