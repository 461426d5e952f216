import { isUtf8 } from "node:buffer";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { readTextFile } from "#cli/common/read-text-file.js";
import { clearAwayAtExit } from "./watchdog.js";

/** How to start a program. */
export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Python then flushes each line, speaks UTF-8 in any locale, and orders its sets the same way in every run. */
const PYTHON_SETTINGS = { PYTHONUNBUFFERED: "1", PYTHONUTF8: "1", PYTHONHASHSEED: "0" };
const COMPILE = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const NAMES_ITS_ENCODING = /^(.*\n)?\s*#.*coding[:=]/;

export const isPython = (file: string): boolean => /\.py$/i.test(file);

/** The `#!` line is read here and not by the system, so that a script needs no execute bit and may come from Windows. */
export async function launchOf(file: string): Promise<Launch> {
  const cwd = dirname(file);
  const env: NodeJS.ProcessEnv = { ...process.env, ...PYTHON_SETTINGS };
  const source = await readTextFile(file);
  const [command, ...flags] = interpreterOf(file, source.ok ? source.text : "");
  if (command === undefined) return { command: file, args: [], cwd, env };
  if (!source.ok || isReadableAsSaved(file, source.text)) return { command, args: [...flags, file], cwd, env };
  env.PYTHONPATH = [cwd, env.PYTHONPATH].filter(Boolean).join(delimiter);
  return { command, args: [...flags, cleanCopy(file, source.text)], cwd, env };
}

/** What Python says of a file that it cannot compile, or null. Other programs show their faults at their first move. */
export function syntaxErrorOf({ command, args, cwd, env }: Launch): string[] | null {
  if (!/^python[\d.]*$/.test(basename(command))) return null;
  const { status, stderr } = spawnSync(command, ["-c", COMPILE, args.at(-1) as string], { cwd, env, encoding: "utf8" });
  if (!status) return null;
  return stderr.split("\n").filter((line) => line.trim() !== "" && !/^Traceback|"<string>"/.test(line));
}

function interpreterOf(file: string, text: string): string[] {
  const words = /^#!(.*)/.exec(text)?.[1]?.match(/\S+/g) ?? [];
  const isLookedUp = basename(words[0] ?? "") === "env" && !/^-|=/.test(words[1] ?? "-");
  const named = isLookedUp ? words.slice(1) : words;
  // The line may name a Python that only its author's computer has.
  return isPython(file) && !isInstalled(named[0]) ? ["python3"] : named;
}

function isInstalled(command: string | undefined): boolean {
  if (command === undefined) return false;
  if (command.includes("/")) return existsSync(command);
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, command)));
}

/** Python takes a byte-order mark and any line ending. A shell takes neither. */
function isReadableAsSaved(file: string, text: string): boolean {
  const bytes = readFileSync(file);
  if (!isPython(file)) return bytes.toString() === text;
  return isUtf8(bytes) || NAMES_ITS_ENCODING.test(bytes.toString());
}

function cleanCopy(file: string, text: string): string {
  const folder = mkdtempSync(join(tmpdir(), "duskhall-bot-"));
  clearAwayAtExit({ folder });
  const copy = join(folder, basename(file));
  writeFileSync(copy, text);
  return copy;
}
