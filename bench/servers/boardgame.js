import { Server } from "boardgame.io/dist/cjs/server.js";
import { duelGame } from "../boardgame-duel.js";

await Server({ games: [duelGame], origins: [] }).run(Number(process.env.PORT));
