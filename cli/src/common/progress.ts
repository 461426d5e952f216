const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\u001b[K";

/** A progress bar on a terminal's last line. On anything but a terminal it draws nothing. */
export class Progress {
  readonly #stream: NodeJS.WriteStream;
  readonly #label: (done: number, total: number) => string;
  #total = 0;
  #done = 0;
  #startedAt = 0;
  #drawnAt = 0;

  constructor(stream: NodeJS.WriteStream, label = (done: number, total: number) => `${done}/${total} matches`) {
    this.#stream = stream;
    this.#label = label;
  }

  start(total: number): void {
    this.#total = total;
    this.#done = 0;
    this.#startedAt = Date.now();
    this.#draw();
  }

  step(): void {
    this.reach(this.#done + 1);
  }

  reach(done: number): void {
    this.#done = done;
    if (Date.now() - this.#drawnAt >= REDRAW_MS) this.#draw();
  }

  /** Prints a line above the bar. */
  print(line: string): void {
    this.clear();
    this.#stream.write(`${line}\n`);
    this.#draw();
  }

  clear(): void {
    if (this.#stream.isTTY) this.#stream.write(CLEAR_LINE);
  }

  #draw(): void {
    this.#drawnAt = Date.now();
    if (!this.#stream.isTTY) return;
    const [done, total] = [this.#done, this.#total];
    const filled = Math.floor((BAR_WIDTH * done) / total);
    const seconds = Math.ceil((((this.#drawnAt - this.#startedAt) / 1000) * (total - done)) / done);
    const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    const line = `${bar} ${this.#label(done, total)}${done > 0 ? `, ${seconds} s left` : ""}`;
    this.#stream.write(CLEAR_LINE + line.slice(0, (this.#stream.columns || 80) - 1));
  }
}
