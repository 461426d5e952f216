import { serveGames } from "@duskhall/server/server.js";
import { optionsFromEnv, settingsFrom } from "@duskhall/server/settings.js";
import { GAMES } from "@duskhall/shared/games.js";
import { candleGame } from "./candles.js";

await serveGames([...GAMES, candleGame], settingsFrom(optionsFromEnv()));
