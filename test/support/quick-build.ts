import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import manifest from "../../package.json" with { type: "json" };

/** The source with its types stripped, laid out like the package. It starts several times faster than through tsx. */
export function quickBuild(root: string): string {
  const cache = join(root, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "duskhall-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ type: "module", imports: manifest.imports, exports: manifest.exports }),
  );
  buildSync({
    absWorkingDir: root,
    entryPoints: ["shared", "sdk", "server", "cli"].map((workspace) => `${workspace}/src/**/*.ts`),
    outdir: join(folder, "dist"),
    outbase: ".",
    target: "node20",
  });
  return join(folder, manifest.bin.duskhall);
}
