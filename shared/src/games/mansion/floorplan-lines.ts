import { z } from "zod";

/** What may be a row of a plan, and what a message calls it. */
export interface PlanLine {
  text: string;
  name: string;
}

const jsonRows = z.array(z.union([z.string(), z.array(z.string()).transform((rooms) => rooms.join(","))]));
const jsonPlan = z.union([jsonRows, z.object({ floorplan: jsonRows }).transform(({ floorplan }) => floorplan)]);
const CODE_FENCE = /^\s*(```|~~~)\w*\s*$/;
/** Tells a spreadsheet what divides the cells. */
const DIVIDER_HINT = /^\ufeff?"?sep=[,;|\t]"?\s*$/i;
const COMMENT = /^[\s"]*(#|\/\/).*\p{L}{2}/u;
const LIST_ON_ONE_LINE = /^\[([^\n\r[\]]*)\][,;]?$/;

/** A text's lines, or its items if it is a list as a program would write one. */
export function planLines(text: string): PlanLine[] {
  const lines = text
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line, index) => ({ text: line, name: `line ${index + 1}` }))
    .filter((line) => !CODE_FENCE.test(line.text) && !DIVIDER_HINT.test(line.text));
  const start = lines.findIndex((line) => line.text.trim() !== "" && !mayBeComment(line));
  const body = lines.slice(start).map((line) => line.text);
  const items = listItems(body.join("\n").trim());
  return items?.map((item, index) => ({ text: item, name: `row ${index + 1}` })) ?? lines;
}

/** Whether it has words after a `#` or `//`. */
export function mayBeComment({ text }: PlanLine): boolean {
  return COMMENT.test(text);
}

function listItems(text: string): string[] | undefined {
  try {
    return jsonPlan.parse(JSON.parse(text));
  } catch {
    return LIST_ON_ONE_LINE.exec(text)?.[1]?.split(",");
  }
}
