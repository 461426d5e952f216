import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { build } from "esbuild";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A change to the server's source, made as it is loaded. */
export interface Edit {
  file: string;
  find: string;
  replace: string;
}

/** Gives a program's exports, with module state of its own, these globals, and these modules in place of the real ones. */
export type Program = (globals: Record<string, unknown>, standIns: Record<string, unknown>) => any;

const GLOBALS = [
  "setTimeout",
  "setInterval",
  "clearTimeout",
  "clearInterval",
  "setImmediate",
  "performance",
  "Date",
  "fetch",
];
/** Modules that a machine has stand-ins for, and that are never loaded. */
const REPLACED = /^(socket\.io|engine\.io|pino$|piscina$|jiti$)|\/(redis|embedded)(\/\w+)?\.js$/;

/** Each process has classes of its own. V8 is slow with so many private names, so they become plain ones. */
const PRIVATE_NAME = /(?<=\.|^ +(?:(?:static|readonly|async|get|set) )*\*?)#(?=[a-z])/gm;

/** The real source as one function that can be run for each simulated process. */
export async function compile(entry: string, edits: Edit[] = []): Promise<Program> {
  const libraries = new Set<string>();
  const unused = new Set(edits);
  const { outputFiles } = await build({
    stdin: { contents: entry, resolveDir: ROOT, loader: "ts" },
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    sourcemap: "inline",
    sourceRoot: pathToFileURL(ROOT).href,
    supported: { "dynamic-import": false },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
    define: {
      "import.meta.resolve": "String",
      "import.meta.url": JSON.stringify(pathToFileURL(join(ROOT, "server/src/transport/http/pages.ts")).href),
    },
    plugins: [
      {
        name: "simulation",
        setup(bundler) {
          bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
            if (REPLACED.test(path)) return { path: path.replace(/^.*\/(?=redis\/|embedded\/)/, ""), external: true };
            const own = /^#(server|sdk)\/(.*)/.exec(path);
            const file = own
              ? join(ROOT, own[1]!, "src", own[2]!)
              : path.startsWith(".")
                ? join(dirname(importer), path)
                : null;
            // The store's errors are told by their class, so there is one copy of them.
            const library =
              file === null
                ? path
                : file.endsWith("platform/store/store.js")
                  ? "#server/platform/store/store.js"
                  : null;
            if (library === null) return { path: file!.replace(/\.js$/, ".ts") };
            libraries.add(library);
            return { path: library, external: true };
          });
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
            let contents = readFileSync(path, "utf8");
            for (const edit of edits.filter(({ file }) => file === relative(join(ROOT, "server/src"), path))) {
              if (contents.includes(edit.find)) unused.delete(edit);
              contents = contents.replace(edit.find, () => edit.replace);
            }
            return { contents: contents.replace(PRIVATE_NAME, "$$"), loader: "ts" };
          });
        },
      },
    ],
  });
  for (const { file, find } of unused) throw new Error(`${file} no longer has: ${find}`);
  const real = new Map<string, object>();
  for (const name of [...libraries].sort()) real.set(name, { ...(await import(name)), __esModule: true });
  const run = compileFunction(outputFiles[0]!.text, ["module", "require", ...GLOBALS], {
    filename: join(ROOT, "simulated.js"),
  });
  return (globals, standIns) => {
    const module = { exports: {} };
    const require = (name: string) => ({ ...real.get(name), ...(standIns[name] as object), __esModule: true });
    run(module, require, ...GLOBALS.map((name) => globals[name]));
    return module.exports;
  };
}
