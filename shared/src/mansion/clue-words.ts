import type { Clues } from "./board.js";

/** A room's clues as two sentences. */
export function cluesInWords({ whispers, draught }: Clues): string {
  const heard = whispers === 0 ? "No whispers" : `Whispers from ${whispers} ${whispers === 1 ? "room" : "rooms"}`;
  const felt =
    draught === null
      ? "The air is still."
      : `A draught: the way out is ${draught} ${draught === 1 ? "step" : "steps"} away.`;
  return `${heard} next door. ${felt}`;
}
