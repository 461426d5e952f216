import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { counted } from "#shared/engine/core/text.js";
import { LETTERS, checkFloorplan } from "./floorplan.js";
import { type PlanLine, mayBeComment, planLines } from "./floorplan-lines.js";

const PADDING = /[^\S\t]|[\u200b"'“”‘’[\]]/g;
const DIVIDERS = /[,;|\t]/g;
const ROOM = /[^,;|\t]/;
const SIZE = /^(?:SIZE[:=]?)?(\d{1,3})(?:[X×,;\t](\d{1,3}))?[,;\t]*$/;

interface Row extends PlanLine {
  /** The rooms, and the dividers between them. */
  cells: string;
  rooms: string;
}

/**
 * Reads a floorplan as people type or save it: any line ending, blank lines, any letter case, and spaces, commas or
 * quotes between rooms; or as a JSON array. A line of words after a `#` or `//` is a comment, and the first line may
 * give the size. A refusal names the line and the cause.
 */
export function readFloorplan(text: string): Outcome<{ floorplan: string[] }, "INVALID"> {
  const rows = withoutComments(planLines(text).map(rowOf)).filter(({ rooms }) => rooms !== "");
  const [, height, width = height] = SIZE.exec(rows[0]?.cells ?? "") ?? [];
  const heading = height === undefined ? undefined : rows.shift();
  const gapped = rowWithEmptyCell(rows);
  if (gapped) return refuse("INVALID", `${gapped.name} has an empty cell: write an empty room as a dot`);
  if (heading && [height, width].some((side) => Number(side) !== rows.length)) {
    const found = counted(rows.length, "row");
    return refuse("INVALID", `${heading.name} gives the size as ${height} by ${width}, but the plan has ${found}`);
  }
  const floorplan = rows.map(({ rooms }) => rooms);
  const checked = checkFloorplan(floorplan, (row) => rows[row]?.name ?? "");
  return checked.ok ? { ok: true, floorplan } : checked;
}

/** NFKC undoes a word processor's "…" for three dots, and full-width letters. */
function rowOf(line: PlanLine): Row {
  const cells = line.text
    .normalize("NFKC")
    .replace(PADDING, "")
    .replace(/[a-z]/g, (letter) => letter.toUpperCase());
  return { ...line, cells, rooms: cells.replace(DIVIDERS, "") };
}

/** `#GG..` among rows of five is a row with a mistake in it. `# Guess` is a comment, though its letters are all a plan's. */
function withoutComments(rows: Row[]): Row[] {
  const width = rows.findLast((row) => row.rooms !== "" && !mayBeComment(row))?.rooms.length;
  const isLikeARow = ({ text, rooms }: Row): boolean =>
    rooms.length === width &&
    [...rooms].every((letter) => "#/".includes(letter) || LETTERS.includes(letter)) &&
    !/[#/]\s\p{L}\p{Ll}+$/u.test(text.trim());
  return rows.filter((row) => !mayBeComment(row) || isLikeARow(row));
}

/** An empty cell between two rooms, or before the first in only some rows. Dropping it would move the rooms after it. */
function rowWithEmptyCell(rows: Row[]): Row | undefined {
  const indentOf = ({ cells }: Row): number => cells.slice(0, cells.search(ROOM)).replace(/[|\t]/g, "").length;
  const least = rows.reduce((fewest, row) => Math.min(fewest, indentOf(row)), Infinity);
  return rows.find((row) => {
    const end = row.cells.split("").findLastIndex((character) => ROOM.test(character));
    return indentOf(row) > least || /([,;|\t])\1/.test(row.cells.slice(row.cells.search(ROOM), end));
  });
}
