import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onCleanUp, tempFolder } from "../../support/clean-up.js";
import { DUSKHALL, ROOT } from "../../support/server.js";

/** Runs Node to its end. */
export async function node(...args: string[]) {
  const child = spawn(process.execPath, args, { cwd: ROOT });
  onCleanUp(() => child.kill("SIGKILL"));
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

export const duskhall = (...args: string[]) => node(...DUSKHALL, ...args);

/** A new folder with these files in it. */
export function folderOf(files: Record<string, string | Buffer>) {
  const folder = tempFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
