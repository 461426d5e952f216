import { styleText } from "node:util";
import { plainLine } from "#shared/engine/core/text.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "magenta" | "cyan" | "inverse";
export type Span = string | { style: Style; text: string };
export type Line = Span[];

export function styled(style: Style, text: string): Span {
  return { style, text };
}

/** Every character that reaches the terminal passes through here, so nobody's words can carry a control code. */
export function render(line: Line, colour: boolean): string {
  const spans = line.map((span) => {
    const text = textOf(span).replace(/\s/g, " ").replace(/[^ ]+/g, plainLine);
    return colour && typeof span !== "string" ? styleText(span.style, text, { validateStream: false }) : text;
  });
  return spans.join("").trimEnd();
}

/** Breaks a line between words, so that it fits a width. */
export function wrapped(line: Line, columns: number): Line[] {
  const lines: Line[] = [[]];
  let width = 0;
  for (const span of line) {
    for (const text of textOf(span).match(/ *[^ ]+| +/g) ?? []) {
      const breaks = width > 0 && width + text.length > columns && text.trim() !== "";
      if (breaks) lines.push([]);
      const word = breaks ? `  ${text.trimStart()}` : text;
      width = (breaks ? 0 : width) + word.length;
      lines.at(-1)?.push(typeof span === "string" ? word : styled(span.style, word));
    }
  }
  return lines;
}

/** A bar of ten marks. */
export function gauge(value: number, full: number): Span {
  const marks = Math.max(0, Math.min(10, Math.ceil((10 * value) / full)));
  return styled(marks > 5 ? "green" : marks > 2 ? "yellow" : "red", `[${"#".repeat(marks).padEnd(10, "-")}]`);
}

function textOf(span: Span): string {
  return typeof span === "string" ? span : span.text;
}
