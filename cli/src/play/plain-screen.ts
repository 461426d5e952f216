import { type Interface, createInterface } from "node:readline";
import { type Line, render } from "./lines.js";
import type { Picture, Screen } from "./screen.js";

const ARROWS = { A: "up", B: "down", C: "right", D: "left" };
// eslint-disable-next-line no-control-regex
const ARROW_KEY = /\u001b[[O]([A-D])/g;

/** Prints line after line: for pipes, files, dumb terminals and screen readers. */
export class PlainScreen implements Screen {
  readonly isInteractive: boolean;
  readonly #input: NodeJS.ReadStream;
  readonly #output: NodeJS.WriteStream;
  #reader: Interface | null = null;

  constructor(input: NodeJS.ReadStream, output: NodeJS.WriteStream) {
    this.isInteractive = input.isTTY === true;
    this.#input = input;
    this.#output = output;
  }

  async *lines(): AsyncIterable<string> {
    this.#reader = createInterface({ input: this.#input, terminal: false, crlfDelay: Infinity });
    for await (const line of this.#reader) {
      yield* line.replace(ARROW_KEY, (_, key: keyof typeof ARROWS) => `\n${ARROWS[key]}\n`).split("\n");
    }
  }

  tell(lines: Line[]): void {
    const colour = this.#output.isTTY && this.#output.hasColors();
    this.#output.write(lines.map((line) => `${render(line, colour)}\n`).join(""));
  }

  show(picture: Picture, isWorthPrinting: boolean): void {
    if (isWorthPrinting) this.tell([[], ...picture({ columns: Infinity, rows: Infinity }), []]);
  }

  explain(lines: Line[]): void {
    this.tell(lines);
  }

  close(lastWords: Line[]): void {
    this.tell(lastWords);
    this.#reader?.close();
    // A pipe whose writer stays open would keep the process alive.
    if (this.#reader) this.#input.destroy();
  }
}
