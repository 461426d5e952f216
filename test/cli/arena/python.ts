import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";

/** The first `python3` that has these modules. That on PATH may not be the one that the system's packages are for. */
export function findPython(...modules: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/bin"];
  return folders
    .map((folder) => join(folder, "python3"))
    .find((path) => spawnSync(path, ["-c", `import ${["sys", ...modules].join()}`]).status === 0);
}
