import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { checkFloorplan } from "./floorplan.js";

const BETWEEN_ROOMS = /[\s\u200b,;|"']/g;
const COMMENT = /^\s*#.*\p{L}{2}/u;
const EMPTY_CELL = /[^\s,;|][ "]*([,;|\t])[ "]*\1[\s,;|"]*[^\s,;|"]/;

/**
 * Reads a floorplan as people type or save it: any line ending, blank lines, any letter case, and spaces, commas or
 * quotes between rooms. A line of words after a `#` is a comment. A refusal names the line and the cause.
 */
export function readFloorplan(text: string): Outcome<{ floorplan: string[] }, "INVALID"> {
  const lines = text
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line, index) => ({ line, name: `line ${index + 1}`, rooms: roomsOf(line) }))
    .filter(({ line, rooms }) => rooms !== "" && !COMMENT.test(line));
  const gapped = lines.find(({ line }) => EMPTY_CELL.test(line));
  if (gapped) return refuse("INVALID", `${gapped.name} has an empty cell: write an empty room as a dot`);
  const floorplan = lines.map(({ rooms }) => rooms);
  const checked = checkFloorplan(floorplan, (row) => lines[row]?.name ?? "");
  return checked.ok ? { ok: true, floorplan } : checked;
}

/** NFKC undoes a word processor's "…" for three dots, and full-width letters. */
function roomsOf(line: string): string {
  return line
    .normalize("NFKC")
    .replace(BETWEEN_ROOMS, "")
    .replace(/[a-z]/g, (letter) => letter.toUpperCase());
}
