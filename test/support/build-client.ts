import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

let building: Promise<string> | undefined;

/** The folder of the built browser game, for a server's `CLIENT_DIR`. It is built once a run. */
export async function buildClient(): Promise<string> {
  return process.env.TEST_CLIENT_DIR ?? (building ??= build());
}

/** For `--require`. Vite allows one build of a project at a time, so parallel workers share this one. */
export async function mochaGlobalSetup() {
  process.env.TEST_CLIENT_DIR = await build();
}

async function build() {
  const folder = mkdtempSync(join(tmpdir(), "duskhall-client-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const vite = join(ROOT, "node_modules/vite/bin/vite.js");
  await promisify(execFile)(process.execPath, [vite, "build", "client-demo", "--outDir", folder], { cwd: ROOT });
  return folder;
}
