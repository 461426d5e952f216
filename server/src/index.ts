import { GAMES } from "#shared/games/index.js";
import type { RunningServer } from "./running-server.js";
import { serveGames } from "./server.js";
import { type ServerOptions, optionsFromEnv, settingsFrom } from "./settings.js";

export { StartupError } from "./startup-error.js";
export { type RunningServer, type ServerOptions, optionsFromEnv };

/** Starts a server with these options, or with none, as the environment says. Rejects with a `StartupError`. */
export async function startServer(options: ServerOptions = optionsFromEnv()): Promise<RunningServer> {
  return serveGames(GAMES, settingsFrom(options));
}
