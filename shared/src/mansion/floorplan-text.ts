import type { Outcome } from "../core/outcome.js";
import { checkFloorplan } from "./floorplan.js";

const BETWEEN_ROOMS = /[\s\u200b,;|"']/g;

/**
 * Reads a floorplan as people type or save it: any line ending, blank lines, any letter case, and spaces, commas or
 * quotes between rooms. A line that starts with `# ` is a comment. A refusal names the line and the cause.
 */
export function readFloorplan(text: string): Outcome<{ floorplan: string[] }, "INVALID"> {
  const lines = text
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line, index) => ({ number: index + 1, rooms: /^\s*#\s/.test(line) ? "" : roomsOf(line) }))
    .filter(({ rooms }) => rooms !== "");
  const floorplan = lines.map(({ rooms }) => rooms);
  const checked = checkFloorplan(floorplan, (row) => `line ${lines[row]?.number}`);
  return checked.ok ? { ok: true, floorplan } : checked;
}

/** NFKC undoes a word processor's "…" for three dots, and full-width letters. */
function roomsOf(line: string): string {
  return line
    .normalize("NFKC")
    .replace(BETWEEN_ROOMS, "")
    .replace(/[a-z]/g, (letter) => letter.toUpperCase());
}
