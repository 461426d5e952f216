import { readFileSync } from "node:fs";
import { UsageError } from "./usage-error.js";

/** A file's text, whether it was saved as UTF-8 or, as Windows tools do, as UTF-16 with a byte order mark. */
export function readText(path: string): string {
  const bytes = readFileSync(path);
  const mark = bytes.length < 2 ? 0 : bytes.readUInt16BE(0);
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/** What an `--army` file holds. The game checks it. */
export function readArmy(path: string): unknown {
  try {
    return JSON.parse(readText(path));
  } catch (error) {
    throw new UsageError(`--army: cannot read ${path}: ${(error as Error).message}`);
  }
}
