// A lint rule. The libraries for this pass over imports of types, or look only at files.
import { readFileSync, readdirSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import ts from "typescript";

/** The folder of each `#name/`. */
export const WORKSPACES = { shared: "shared", sdk: "sdk", server: "server", client: "client-demo", cli: "cli" };

const ROOT = join(import.meta.dirname, "..");

function pathOf(file) {
  return relative(ROOT, file).replaceAll(sep, "/");
}

/** An import as a step between two neighbours: the files or folders at which its two paths part. */
function stepOf(from, specifier) {
  const [, name, rest] = /^#(\w+)\/(.*)/.exec(specifier) ?? [];
  if (!name && !specifier.startsWith(".")) return null;
  const to = name ? `${WORKSPACES[name]}/src/${rest}` : posix.join(posix.dirname(from), specifier);
  const paths = [from, to].map((path) => path.replace(/\.(js|tsx?)$/, ".ts").split("/"));
  const depth = paths[0].findIndex((part, at) => part !== paths[1][at]);
  return depth < 0 ? null : paths.map((parts) => parts.slice(0, depth + 1).join("/"));
}

function allSteps() {
  const steps = new Map();
  for (const folder of Object.values(WORKSPACES).map((workspace) => join(ROOT, workspace, "src"))) {
    for (const name of readdirSync(folder, { recursive: true }).filter((file) => /\.tsx?$/.test(file))) {
      const file = join(folder, name);
      for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
        const [from, to] = stepOf(pathOf(file), fileName) ?? [];
        if (from) steps.set(from, (steps.get(from) ?? new Set()).add(to));
      }
    }
  }
  return steps;
}

let steps;

function routeBetween(start, goal) {
  const routes = new Map([[start, [start]]]);
  for (const [place, route] of routes) {
    for (const next of (steps ??= allSteps()).get(place) ?? [])
      if (!routes.has(next)) routes.set(next, [...route, next]);
  }
  return routes.get(goal);
}

/** No circle of imports between files, or between folders. */
export const noCircles = {
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"({ source }) {
      const step = typeof source?.value === "string" && stepOf(pathOf(context.filename), source.value);
      const back = step && routeBetween(step[1], step[0]);
      if (back) context.report({ node: source, message: `An import circle: ${[step[0], ...back].join(" > ")}` });
    },
  }),
};
