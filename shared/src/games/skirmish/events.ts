import type { Side } from "./army/side.js";
import type { Cell } from "./board.js";
import type { Odds } from "./odds.js";

type Details =
  | { type: "deployed"; side: Side; seatId: string; pick: { kind: "army"; id: string } }
  | { type: "roundStarted"; round: number; side: Side }
  | { type: "moved"; unitId: string; from: Cell; to: Cell }
  | ({ type: "attacked"; unitId: string; targetId: string; rolls: number[]; saves: number[]; damage: number } & Odds)
  | { type: "spellCast"; unitId: string; targetId: string; spellId: string; damage: number }
  | { type: "learned"; unitId: string; spellId: string }
  | { type: "hurt"; unitId: string; targetId: string; cause: "blast" | "riposte"; damage: number }
  | { type: "healed"; unitId: string; amount: number }
  | { type: "fell"; unitId: string }
  | { type: "passed"; unitId: string }
  | { type: "scored"; round: number; holders: (Side | null)[]; score: Record<Side, number> }
  | { type: "finished"; winner: string | null; reason: string };

/** Something that happened in a skirmish. */
export type SkirmishEvent = Details & { message: string };
