import { extname } from "node:path";

/**
 * How a thread runs the module of this name, beside the module at `neighbour`. Run from source, a thread on Node 20
 * does not inherit the loader that reads TypeScript, and must register its own.
 */
export function threadModule(name: string, neighbour: string): { url: URL; execArgv?: string[] } {
  const url = new URL(`./${name}${extname(neighbour)}`, neighbour);
  if (!url.pathname.endsWith(".ts")) return { url };
  const register = `(await import(${JSON.stringify(import.meta.resolve("tsx/esm/api"))})).register();`;
  return { url, execArgv: ["--import", `data:text/javascript,${encodeURIComponent(register)}`] };
}
