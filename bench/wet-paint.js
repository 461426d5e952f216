// The real-time example, as both systems play it.
import { fileURLToPath } from "node:url";

export const WET_PAINT = fileURLToPath(new URL("../examples/wet-paint/game.ts", import.meta.url));
export const OPTIONS = { seconds: 300 };
export const SEAT_IDS = ["painter1", "painter2", "painter3", "painter4"];
export const TICK_MS = 100;

const HEADINGS = ["up", "right", "down", "left"];

/** A seat's steering after a tick: once a second, each seat on a tick of its own. */
export function steering(seat, tick) {
  return tick % 10 === seat * 2 ? { heading: HEADINGS[Math.floor(Math.random() * HEADINGS.length)] } : null;
}
