import { extname } from "node:path";

/**
 * What a thread loads to run the module of this name, beside the module at `neighbour`. Run from source, a thread on
 * Node 20 does not inherit the loader that reads TypeScript, and must register its own.
 */
export function threadModule(name: string, neighbour: string): URL {
  const url = new URL(`./${name}${extname(neighbour)}`, neighbour);
  if (!url.pathname.endsWith(".ts")) return url;
  const [tsx, module] = [import.meta.resolve("tsx/esm/api"), url].map((each) => JSON.stringify(each));
  const source = `(await import(${tsx})).register(); export default (await import(${module})).default;`;
  return new URL(`data:text/javascript,${encodeURIComponent(source)}`);
}
