// Builds dist/: the Node code with tsc, and the browser game with Vite. With --if-stale, only when a source is newer.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(join(dirname(fileURLToPath(import.meta.url)), ".."));

const SOURCES = ["shared", "sdk", "server", "cli", "client-demo"];
const BUILT_LAST = "dist/client/index.html";
const TSC = "node_modules/typescript/bin/tsc";
const VITE = "node_modules/vite/bin/vite.js";

function isStale() {
  if (!existsSync(BUILT_LAST) || !existsSync("dist/cli/src/main.js")) return true;
  const builtAt = statSync(BUILT_LAST).mtimeMs;
  const files = SOURCES.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  return files.some((file) => !file.includes("node_modules") && statSync(file).mtimeMs > builtAt);
}

function run(...args) {
  // `npm pack` prints the tarball's name on stdout, and scripts read it from there.
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const isOptional = process.argv.includes("--if-stale");
if (!existsSync(TSC) || !existsSync(VITE)) {
  // An install without the development dependencies runs what was built before it.
  if (isOptional && existsSync(BUILT_LAST)) process.exit(0);
  console.error("Building needs the development dependencies. Run: npm ci --include=dev");
  process.exit(1);
}
if (!isOptional || isStale()) {
  rmSync("dist", { recursive: true, force: true });
  run(TSC, "-p", "tsconfig.build.json");
  chmodSync("dist/cli/src/main.js", 0o755);
  run(VITE, "build", "--config", "client-demo/vite.workbench.config.ts", "--logLevel", "warn");
  run(VITE, "build", "client-demo", "--logLevel", "warn");
}
