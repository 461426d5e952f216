import { on } from "node:events";
import { constants } from "node:os";
import { type Interface, type Key, createInterface } from "node:readline";
import { type Line, render, styled, wrapped } from "./lines.js";
import type { Picture, Screen } from "./screen.js";

const ARROW_KEYS = ["left", "right", "up", "down"];
const SPARE_SCREEN = "\u001b[?1049h";
const USUAL_SCREEN = "\u001b[?1049l";
const HOME = "\u001b[H";
const CLEAR_LINE = "\u001b[K";
const LEAST_NARRATION = 4;
const KEPT_NARRATION = 200;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Keeps the board in one place, with the latest narration and a prompt below it. */
export class RedrawnScreen implements Screen {
  readonly isInteractive = true;
  readonly #output: NodeJS.WriteStream;
  readonly #reader: Interface;
  readonly #typed: AsyncIterable<unknown[]>;
  readonly #clock = setInterval(() => this.#redraw(), 1000);
  #picture: Picture = () => [];
  #explanation: Line[] | null = null;
  #narration: Line[] = [];
  #drawn = "";
  #isOpen = true;
  #isReading = true;

  constructor(input: NodeJS.ReadStream, output: NodeJS.WriteStream) {
    this.#output = output;
    output.write(SPARE_SCREEN);
    this.#reader = createInterface({ input, output, historySize: 0, prompt: "> " });
    this.#typed = on(this.#reader, "line", { close: ["close"] });
    this.#reader.on("close", () => (this.#isReading = false));
    // In raw mode Ctrl-C is only a key.
    this.#reader.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
    this.#reader.on("line", () => {
      this.#explanation = null;
      this.#drawn = "";
      this.#redraw();
    });
    input.on("keypress", (_text: string, key?: Key) => {
      const direction = ARROW_KEYS.find((name) => name === key?.name);
      if (direction && this.#reader.line === "") this.#reader.emit("line", direction);
    });
    output.on("resize", () => this.#redraw());
    for (const signal of SIGNALS) process.once(signal, () => process.exit(128 + constants.signals[signal]));
    process.once("exit", () => this.close([]));
  }

  async *lines(): AsyncIterable<string> {
    for await (const [line] of this.#typed) yield line as string;
  }

  tell(lines: Line[]): void {
    // As one paragraph, all that a move brought about fits below the board of a small terminal.
    const paragraph = lines.flatMap((line, index) => (index === 0 ? line : [" ", ...line]));
    if (paragraph.length > 0) this.#narration = [...this.#narration, paragraph].slice(-KEPT_NARRATION);
    this.#redraw();
  }

  show(picture: Picture): void {
    this.#picture = picture;
    this.#redraw();
  }

  explain(lines: Line[]): void {
    this.#explanation = [...lines, [], [styled("dim", "Press Enter to go back.")]];
    this.#redraw();
  }

  close(lastWords: Line[]): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#explanation = null;
    clearInterval(this.#clock);
    this.#reader.close();
    const lines = [...this.#frame(), ...lastWords];
    this.#output.write(USUAL_SCREEN + lines.map((line) => `${this.#render(line)}\n`).join(""));
  }

  #frame(): Line[] {
    // A terminal that does not know its size says 0.
    const [columns, rows] = [(this.#output.columns || 80) - 1, (this.#output.rows || 24) - 1];
    const fitted = (lines: Line[]): Line[] => lines.flatMap((line) => wrapped(line, columns));
    if (this.#explanation) return fitted(this.#explanation).slice(-rows);
    const board = fitted(this.#picture({ columns, rows: rows - LEAST_NARRATION }));
    if (board.length + LEAST_NARRATION < rows) board.push([]);
    const narration = fitted(this.#narration.slice(-rows)).slice(-Math.max(1, rows - board.length));
    // A frame taller than the terminal would scroll, and be drawn over itself.
    return [...board, ...narration].slice(-rows);
  }

  #redraw(): void {
    if (!this.#isReading) return;
    const text = this.#frame()
      .map((line) => `${this.#render(line)}${CLEAR_LINE}\n`)
      .join("");
    if (text === this.#drawn) return;
    this.#drawn = text;
    // The prompt first moves up by as many rows as the typed line has wrapped, and then clears all below it.
    this.#output.write(HOME + text + "\n".repeat(this.#reader.getCursorPos().rows));
    this.#reader.prompt(true);
  }

  #render(line: Line): string {
    return render(line, this.#output.hasColors());
  }
}
