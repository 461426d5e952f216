import { type FSWatcher, existsSync, readdirSync, watch } from "node:fs";
import { dirname, extname, join } from "node:path";

/** Not JSON, which may be an export or a replay that is being saved there. */
const SOURCE_FILE = /^[^.].*\.[cm]?[jt]sx?$/;
const SKIPPED_FOLDER = /^(\.|node_modules$)/;
const MOST_FOLDERS = 500;

function stemOf(file: string): string {
  return SOURCE_FILE.test(`a${extname(file)}`) ? file.slice(0, -extname(file).length) : file;
}

/**
 * Tells of each change to a source file in these folders or below, or to one of `files`, until the returned function is
 * called. Node's own `recursive` would also watch all of node_modules.
 */
export function watchSources(roots: string[], changed: (name: string) => void, files: string[] = []): () => void {
  const watchers: FSWatcher[] = [];
  const folders = new Set(roots);
  for (const folder of folders) {
    if (watchers.length === MOST_FOLDERS) break;
    try {
      const watcher = watch(folder, (_event, name) => name !== null && SOURCE_FILE.test(name) && changed(name));
      watchers.push(watcher.on("error", () => watcher.close()));
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory() && !SKIPPED_FOLDER.test(entry.name)) folders.add(join(folder, entry.name));
      }
    } catch (error) {
      if (roots.includes(folder)) console.error(`${folder} cannot be watched: ${(error as Error).message}`);
    }
  }
  // Folders are watched, as an editor may save by replacing the file. An import may leave out or change the ending.
  const stems = new Set(files.flatMap((file) => [file, stemOf(file)]));
  for (const folder of new Set(files.map((file) => dirname(file)).filter((one) => existsSync(one)))) {
    const watcher = watch(folder, (_event, name) => name && stems.has(stemOf(join(folder, name))) && changed(name));
    watchers.push(watcher.on("error", () => watcher.close()));
  }
  return () => watchers.forEach((watcher) => watcher.close());
}
