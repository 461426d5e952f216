import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "#cli/common/usage-error.js";
import type { Recorder } from "./recorder.js";

const LONGEST_LINE_UP = 60;

/** Where `--replays` saves a run's matches. */
export class ReplayFolder {
  readonly #path: string;
  readonly #taken = new Set<string>();

  constructor(path: string) {
    this.#path = path;
    this.#attempt(() => mkdirSync(path, { recursive: true }));
  }

  get count(): number {
    return this.#taken.size;
  }

  /** The name tells who played and who won, as in `ada-vs-bob-1000003-won-by-bob.json`. */
  save({ names, seed, outcomes }: { names: string[]; seed: number; outcomes: string[] }, recorder: Recorder): void {
    const winners = names.filter((_, team) => outcomes[team] === "win");
    const ending = winners.length > 0 ? `won-by-${fileWords(winners, "-and-")}` : outcomes[0];
    const plain = `${fileWords(names, "-vs-")}-${seed}-${ending}`;
    let name = plain;
    for (let number = 2; this.#taken.has(name.toLowerCase()); number++) name = `${plain}-${number}`;
    this.#taken.add(name.toLowerCase());
    this.#attempt(() => writeFileSync(join(this.#path, `${name}.json`), JSON.stringify(recorder)));
  }

  #attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new UsageError(`--replays: cannot write to ${this.#path} (${(error as Error).message}).`);
    }
  }
}

function fileWords(names: string[], between: string): string {
  const words = names.map((name) => name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_") ?? "bot").join(between);
  // A file's name is limited in bytes. A letter that is cut in half is dropped.
  return Buffer.from(words).toString("utf8", 0, LONGEST_LINE_UP).replaceAll("\ufffd", "");
}
