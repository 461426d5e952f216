import { readFile, stat } from "node:fs/promises";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";

const MOST_BYTES = 1_000_000;
const CAUSES = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "you are not allowed to read it",
};

/** A small file that someone typed, whichever way their editor saved it, with `\n` ending its lines. */
export async function readTextFile(path: string): Promise<Outcome<{ text: string }>> {
  const unreadable = (cause: string): Outcome<never> =>
    refuse("UNREADABLE", plainLine(`Cannot read ${path}: ${cause}.`));
  try {
    if ((await stat(path)).size > MOST_BYTES) return unreadable("it is larger than 1 MB");
    const text = decode(await readFile(path));
    if (text.includes("\0")) return unreadable("it is not plain text");
    return { ok: true, text: text.replace(/\r\n?/g, "\n") };
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    return unreadable(lookUp(CAUSES, code) ?? message);
  }
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // What older Windows editors call "ANSI". Streaming avoids a shortcut in which some Node versions read it as Latin-1.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}
