import { isUtf8 } from "node:buffer";
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readTextFile } from "#cli/common/read-text-file.js";
import { clearAwayAtExit } from "./watchdog.js";

/** How to start a program. */
export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** For Python: the arguments with which it only compiles the file. */
  checkArgs?: string[];
}

/** Python then flushes each line, speaks UTF-8 in any locale, and orders its sets the same way in every run. */
const PYTHON_SETTINGS = { PYTHONUNBUFFERED: "1", PYTHONUTF8: "1", PYTHONHASHSEED: "0" };
/** On Windows, `python3` may be a stub that only points to the Store. */
const PYTHONS = ["python3", "python", "py"];
const COMPILE = `import sys
_, path, encoding = sys.argv
source = open(path, "rb").read()
if encoding: source = source.decode(encoding, "replace").lstrip("\\ufeff")
code = compile(source, path, "exec")`;
/** Runs a file that Python cannot decode by itself, under its own name and with its own folder to import from. */
const RUN = `${COMPILE}
import linecache, os, traceback, types
sys.excepthook = lambda kind, error, trace: traceback.print_exception(kind, error, trace.tb_next)
linecache.cache[path] = (len(source), None, source.splitlines(True), path)
sys.argv, sys.path[0] = [path], os.path.dirname(path)
main = sys.modules["__main__"] = types.ModuleType("__main__")
main.__file__ = path
exec(code, main.__dict__)`;
const NAMES_ANOTHER_ENCODING = /^(.*\n)?\s*#.*coding[:=]\s*(?!\s|utf-?8)/i;
const SHELL = /^(ba|da|k|z)?sh$/;

export const isPython = (file: string): boolean => /\.py$/i.test(file);

/** The `#!` line is read here and not by the system, so that a script needs no execute bit and may come from Windows. */
export async function launchOf(file: string): Promise<Launch> {
  const place = { cwd: dirname(file), env: { ...process.env, ...PYTHON_SETTINGS } };
  const source = await readTextFile(file);
  const [command, ...flags] = interpreterOf(file, source.ok ? source.text : "");
  if (command === undefined) return { ...place, command: file, args: [] };
  const run = (...args: string[]): Launch => ({ ...place, command, args: [...flags, ...args] });
  if (!source.ok) return run(file);

  const bytes = readFileSync(file);
  if (namesPython(command)) {
    const encoding = isUtf8(bytes) || NAMES_ANOTHER_ENCODING.test(bytes.toString()) ? "" : source.encoding;
    return { ...(encoding ? run("-c", RUN, file, encoding) : run(file)), checkArgs: ["-c", COMPILE, file, encoding] };
  }
  if (bytes.toString() === source.text) return run(file);
  // A shell takes no byte-order mark and no other line ending. The argument after its text is its `$0`.
  if (SHELL.test(basename(command))) return run("-c", source.text, file);
  return run(bytes.toString().replaceAll("\r\n", "\n") === source.text ? file : cleanCopy(file, source.text));
}

/** What Python says of a file that it cannot compile, or null. Other programs show their faults at their first move. */
export function syntaxErrorOf({ command, checkArgs, cwd, env }: Launch): string[] | null {
  if (!checkArgs) return null;
  const { status, stderr } = spawnSync(command, checkArgs, { cwd, env, encoding: "utf8" });
  if (!status) return null;
  return stderr
    .split("\n")
    .filter((line) => line.trim() !== "" && !/^Traceback|"<string>"|code = compile|^\s*~+\^+$/.test(line));
}

function namesPython(command: string): boolean {
  return /^(python[\d.]*|py)(\.exe)?$/i.test(basename(command));
}

function interpreterOf(file: string, text: string): string[] {
  const words = /^#!(.*)/.exec(text)?.[1]?.match(/\S+/g) ?? [];
  const isLookedUp = basename(words[0] ?? "") === "env" && !/^-|=/.test(words[1] ?? "-");
  const named = isLookedUp ? words.slice(1) : words;
  const [command = ""] = named;
  if (!isPython(file) && !namesPython(command)) return named;
  // The line may name a Python that only its author's computer has.
  if (command && (namesPython(command) ? runs(command, "pass") : exitOf(command, "--version") !== null)) return named;
  return [PYTHONS.find((python) => runs(python, "import sys; sys.exit(sys.version_info < (3,))")) ?? "python3"];
}

function runs(python: string, code: string): boolean {
  return exitOf(python, "-c", code) === 0;
}

/** Null if there is no such program. */
function exitOf(command: string, ...args: string[]): number | null {
  return spawnSync(command, args, { stdio: "ignore", windowsHide: true }).status;
}

/** A hidden one beside the file, so that the program finds what else is in its folder. If none can be made, the file. */
function cleanCopy(file: string, text: string): string {
  const copy = join(dirname(file), `.${randomUUID()}-${basename(file)}`);
  clearAwayAtExit({ path: copy });
  try {
    writeFileSync(copy, text);
    return copy;
  } catch {
    return file;
  }
}
