import { type FSWatcher, readdirSync, watch } from "node:fs";
import { join } from "node:path";

const SOURCE_FILE = /^[^.].*\.([cm]?[jt]sx?|json)$/;
const SKIPPED_FOLDER = /^(\.|node_modules$)/;
const MOST_FOLDERS = 500;

/**
 * Tells of each change to a source file in these folders or below, until the returned function is called. Node's own
 * `recursive` would also watch all of node_modules.
 */
export function watchSources(roots: string[], changed: (name: string) => void): () => void {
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
  return () => watchers.forEach((watcher) => watcher.close());
}
