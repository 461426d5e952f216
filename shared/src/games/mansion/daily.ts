import { counted } from "#shared/engine/core/text.js";
import type { DailyRules } from "#shared/engine/driver/game.js";
import type { MansionBoard } from "./board.js";

/** One normal mansion a day, for one explorer. */
export const MANSION_DAILY: DailyRules<MansionBoard> = {
  title: "Daily mansion",
  side: "explorer",
  options: { difficulty: "normal" },
  score: ({ players }, seatId) => players[seatId]?.score ?? null,
  summary({ players, rooms }, seatId) {
    const met = rooms.flat().filter((room) => room?.explored && room.lair).length;
    const care = met === 0 ? "🕯️ no monster met" : `👻 ${counted(met, "monster")} met`;
    return `${players[seatId]?.fate === "escaped" ? "🚪 Escaped" : "🪦 Lost"} · ${care}`;
  },
};
