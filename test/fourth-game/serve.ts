import { serveGames } from "#server/server.js";
import { optionsFromEnv, settingsFrom } from "#server/settings.js";
import { GAMES } from "#shared/games/index.js";
import { candleGame } from "./candles.js";

await serveGames([...GAMES, candleGame], settingsFrom(optionsFromEnv()));
