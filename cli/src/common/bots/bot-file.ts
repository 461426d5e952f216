import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import { isPython } from "./programs/launch.js";

export const MODULE_ENDING = /\.[cm]?[jt]s$/i;
const EXPORTS = /(^|[;}])\s*export\b|\bmodule\.exports\b|\bexports\./m;
/** How a compiled program begins, in hex: ELF, and Mach-O for one processor or several. */
const COMPILED = /^(7f454c46|cffaedfe|cafebabe)/;

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** How a file is run as a bot, or why it cannot be. A file that was named by itself may be a module under any ending. */
export async function kindOfBot(path: string, wasNamed = false): Promise<Outcome<{ kind: "module" | "program" }>> {
  if (!isFile(path)) return refuse("UNREADABLE", "it is not a file, or is a link to nothing");
  const source = await readTextFile(path);
  const text = source.ok ? source.text : "";
  const isScript = text.startsWith("#!");
  if (MODULE_ENDING.test(path)) return { ok: true, kind: isScript && !EXPORTS.test(text) ? "program" : "module" };
  if (!isAllowed(path, constants.R_OK)) return refuse("UNREADABLE", "you are not allowed to read it");
  if (isScript || isPython(path)) return { ok: true, kind: "program" };
  if (wasNamed && EXPORTS.test(text)) return { ok: true, kind: "module" };
  if (source.ok || !isCompiled(path)) {
    return refuse("INVALID", "it is not a .js, .ts or .py file or a compiled program, and does not begin with #!");
  }
  if (isAllowed(path, constants.X_OK)) return { ok: true, kind: "program" };
  return refuse("INVALID", "it is a compiled program with no execute bit (chmod +x gives it one)");
}

function isCompiled(path: string): boolean {
  if (process.platform === "win32") return /\.exe$/i.test(path);
  // A Java class begins as a Mach-O file does.
  return !/\.class$/i.test(path) && COMPILED.test(readFileSync(path).toString("hex", 0, 4));
}

function isAllowed(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
