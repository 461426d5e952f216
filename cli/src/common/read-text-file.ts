import { readFile, stat } from "node:fs/promises";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";

const MOST_BYTES = 1_000_000;
const ENCODINGS = ["utf-8", "utf-16", "windows-1252"];
const CAUSES = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "you are not allowed to read it",
};

/** A small file that someone typed, whichever way their editor saved it, with `\n` ending its lines. */
export async function readTextFile(
  path: string,
  mostBytes = MOST_BYTES,
): Promise<Outcome<{ text: string; encoding: string }>> {
  const unreadable = (cause: string): Outcome<never> =>
    refuse("UNREADABLE", plainLine(`Cannot read ${path}: ${cause}.`));
  try {
    if ((await stat(path)).size > mostBytes) return unreadable(`it is larger than ${mostBytes / 1e6} MB`);
    const bytes = await readFile(path);
    const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: MOST_BYTES });
    if (encoding === null) return unreadable("it is not plain text");
    const text = iconv.decode(bytes, encoding);
    return { ok: true, encoding, text: text.replace(/\r\n?/g, "\n") };
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    return unreadable(lookUp(CAUSES, code) ?? message);
  }
}
