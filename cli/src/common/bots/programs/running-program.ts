import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { endProcesses, memoryOf } from "./process-family.js";
import type { Launch } from "./launch.js";
import { clearAwayAtExit } from "./watchdog.js";

const LONGEST_LINE = 100_000;
/** After a program has ended, its pipes stay open only if a process that got away holds them. */
const LAST_OUTPUT_MS = 1000;

export interface ProgramListener {
  output(line: string): void;
  errorOutput(line: string): void;
  /** Comes after the last of its output. */
  ended(code: number | null, signal: string | null): void;
}

/** One run of a program, in a process group of its own, spoken to in lines. */
export class RunningProgram {
  /** Null once it runs, or why it could not be started. */
  readonly started: Promise<NodeJS.ErrnoException | null>;
  readonly #child: ChildProcessWithoutNullStreams;
  #cancelClearing: (() => void) | null = null;

  constructor({ command, args, cwd, env }: Launch, listener: ProgramListener) {
    const child = spawn(command, args, { cwd, env, detached: process.platform !== "win32", windowsHide: true });
    this.#child = child;
    this.started = new Promise((resolve) => child.on("spawn", () => resolve(null)).on("error", resolve));
    if (child.pid === undefined) return;
    this.#cancelClearing = clearAwayAtExit({ pid: child.pid });
    // A write fails if the program has ended, which `ended` tells.
    child.stdin.on("error", () => {});
    onLines(child.stdout, listener.output);
    onLines(child.stderr, listener.errorOutput);
    child.on("exit", () => this.stop());
    child.on("close", listener.ended);
  }

  /** In megabytes. */
  async memory(): Promise<number> {
    return this.#cancelClearing === null ? 0 : memoryOf(this.#child.pid as number);
  }

  write(line: string): void {
    this.#child.stdin.write(`${line}\n`);
  }

  stop(): void {
    if (this.#cancelClearing === null) return;
    const { pid, stdin, stdout, stderr } = this.#child;
    endProcesses(pid as number);
    this.#cancelClearing();
    this.#cancelClearing = null;
    setTimeout(() => [stdin, stdout, stderr].forEach((pipe) => pipe.destroy()), LAST_OUTPUT_MS).unref();
  }
}

/** Unlike `readline`, it keeps only the start of a line that never ends. */
function onLines(stream: Readable, hear: (line: string) => void): void {
  let rest = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = (rest + chunk).split("\n");
    rest = (lines.pop() as string).slice(0, LONGEST_LINE);
    for (const line of lines) hear(line);
  });
  stream.on("end", () => rest !== "" && hear(rest));
}
