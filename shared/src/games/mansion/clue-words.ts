import { counted } from "#shared/engine/core/text.js";
import type { Clues } from "./board.js";

/** A room's clues as two sentences. */
export function cluesInWords({ whispers, draught }: Clues): string {
  const heard = whispers === 0 ? "No whispers" : `Whispers from ${counted(whispers, "room")}`;
  const felt = draught === null ? "The air is still." : `A draught: the way out is ${counted(draught, "step")} away.`;
  return `${heard} next door. ${felt}`;
}
