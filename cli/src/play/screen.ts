import type { Line } from "./lines.js";

/** How much room a board may take up, in characters. */
export interface Space {
  columns: number;
  rows: number;
}

export type Picture = (space: Space) => Line[];

/** The terminal, or the pipes that stand in for it. */
export interface Screen {
  /** Whether a person is at the keyboard. If not, each piped move waits for its turn. */
  readonly isInteractive: boolean;
  /** What is typed, a line at a time, until the input ends. An arrow key comes as its direction. */
  lines(): AsyncIterable<string>;
  /** Adds to the narration. */
  tell(lines: Line[]): void;
  /** Shows the board. A screen that only scrolls prints it when `isWorthPrinting`. */
  show(picture: Picture, isWorthPrinting: boolean): void;
  /** Shows a longer text, such as the rules, until the next line is typed. */
  explain(lines: Line[]): void;
  /** Puts the terminal back as it was, with the last picture and these words left on it. */
  close(lastWords: Line[]): void;
}
