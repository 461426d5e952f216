import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Where a player's token is kept: one file for each server and name, so that two people can share a computer. */
export function tokenPath(server: string, name = ""): string {
  const folder = process.env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  const digest = createHash("sha256").update(`${server}\n${name}`).digest("hex").slice(0, 24);
  return join(folder, "duskhall", `${digest}.token`);
}

export async function loadToken(path: string): Promise<string | undefined> {
  return (await readFile(path, "utf8").catch(() => "")).trim() || undefined;
}

/** Whether it could be kept. */
export async function saveToken(path: string, token: string): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, `${token}\n`, { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}
