import { loadGames } from "./core/games/load.js";
import type { RoomTerms, RunningServer } from "./running-server.js";
import { serveGames } from "./server.js";
import { type ServerOptions, optionsFromEnv, settingsFrom } from "./platform/settings.js";
import { guardOf } from "./core/games/guard.js";

export type { HostUser } from "./platform/settings.js";
export { StartupError } from "./platform/startup-error.js";
export { type RoomTerms, type RunningServer, type ServerOptions, optionsFromEnv };

/** Starts a server with these options, or with none, as the environment says. Rejects with a `StartupError`. */
export async function startServer(options: ServerOptions = optionsFromEnv()): Promise<RunningServer> {
  const settings = settingsFrom(options);
  return serveGames(await loadGames(settings.games, guardOf(settings)), settings);
}
