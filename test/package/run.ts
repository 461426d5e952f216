import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** What a shell line prints. Rejects if it fails. */
export async function run(cwd: string, line: string) {
  // What npm tells its own scripts about this project must not reach the other projects.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  );
  const { stdout } = await promisify(execFile)("bash", ["-c", line], {
    cwd,
    env: { ...env, npm_config_prefer_offline: "true" },
  }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}
