import { once } from "node:events";
import { type FSWatcher, watch } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Server } from "socket.io";
import { WORKBENCH } from "#shared/engine/protocol/workbench.js";
import { plainLine } from "#shared/engine/core/text.js";
import { guardOf } from "#server/core/games/guard.js";
import { loadGame } from "#server/core/games/load.js";
import { settingsFrom } from "#server/platform/settings.js";
import { namedGame } from "#cli/common/named-game.js";
import { roomOptionsOf } from "#cli/common/room-options.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import { watchSources } from "#cli/serve/source-watcher.js";
import { Bench, described } from "./bench.js";
import { workbenchSite, isOwnPage } from "./site.js";
import { Frames } from "./frames.js";
import { Controls } from "./controls.js";
import { importedFiles } from "#cli/serve/imported-files.js";

const TICK_MS = 10;
/** An editor's save is often several writes. */
const SETTLE_MS = 100;
const MOST_EXPORT_BYTES = 256_000_000;
const FRAME_SOCKET = /^\/seats\/([\w-]+)(\/socket\.io\/\?.*)/;

export interface DevFlags {
  port: number;
  players?: number;
  seed: number;
  option?: string[];
  from?: string;
}

/** `duskhall dev`. It stores nothing, and runs until it is stopped. */
export async function runWorkbench(name: string, { port, players = 2, seed, option, from }: DevFlags): Promise<void> {
  const game = await namedGame(name);
  const bench = new Bench(game, { players, seed, options: roomOptionsOf(game, option, undefined) });
  if (from === undefined) await bench.restart(bench.setup);
  else await openExport(bench, from);
  if (bench.error) throw new UsageError(bench.error.message);

  const http = createServer(workbenchSite(bench, settingsFrom({ clientDir: process.env.CLIENT_DIR })));
  http.on("upgrade", (request) => (request.url = request.url?.replace(FRAME_SOCKET, "$2&frame=$1")));
  const sockets = new Server(http, {
    serveClient: false,
    transports: ["websocket"],
    allowRequest: (request, answer) => answer(null, isOwnPage(request)),
  });
  const frames = new Frames(bench);
  const controls = new Controls(bench, frames, sockets.of(WORKBENCH), from && resolve(from));
  sockets.on("connection", (socket) => frames.connect(socket, String(socket.handshake.query.frame)));
  bench.onChange = () => (frames.update(), controls.update());

  await once(http.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot listen on port ${port} (${error.code}). Choose another with --port.`);
  });
  if (!game.isBuiltIn) void followEdits(bench, controls);
  console.log(
    `The workbench for ${plainLine(game.title)} is open at http://localhost:${(http.address() as AddressInfo).port}`,
  );
  for (;;) await Promise.all([bench.tick(), delay(TICK_MS)]);
}

async function openExport(bench: Bench, path: string): Promise<void> {
  const { text } = accepted(await readTextFile(path, MOST_EXPORT_BYTES));
  try {
    bench.openExport(JSON.parse(text));
  } catch (error) {
    throw new UsageError(`${path}: ${(error as Error).message}`);
  }
}

/** A game that does not load leaves the last one that did in place. */
async function followEdits(bench: Bench, controls: Controls): Promise<never> {
  let edited: (isRules: boolean) => void = () => undefined;
  let haveRulesChanged = false;
  const note = (isRules: boolean): void => edited((haveRulesChanged ||= isRules));
  const isRules = (name: string): boolean => !name.includes(".test.");
  watchSources(
    [dirname(bench.game.source)],
    (name) => isRules(name) && note(true),
    await importedFiles([bench.game.source]),
  );
  let screenWatcher: FSWatcher | undefined;

  for (;;) {
    const { screen, source } = bench.game;
    screenWatcher?.close();
    screenWatcher = screen === undefined ? undefined : watch(dirname(screen), { recursive: true }, () => note(false));
    if (!haveRulesChanged) await new Promise((resolve) => (edited = resolve));
    await delay(SETTLE_MS);
    try {
      if (haveRulesChanged) {
        haveRulesChanged = false;
        const game = await loadGame(source, guardOf({ handlerSeconds: 2 }));
        controls.loadError = null;
        await bench.rerun(game);
      }
      controls.reloadFrames();
    } catch (error) {
      controls.loadError = described(error);
      controls.update();
    }
  }
}
