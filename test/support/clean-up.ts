import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const chores: (() => unknown)[] = [];
const marks: number[] = [];

/** Has something undone when the test that made it ends, or if a `before` hook made it, when the file's suite does. */
export function onCleanUp(chore: () => unknown) {
  chores.push(chore);
}

export async function cleanUp(downTo = 0) {
  while (chores.length > downTo) await chores.pop()!();
}

/** Call first in a top-level `describe` that starts servers, clients or folders. */
export function cleansUp() {
  const mark = () => void marks.push(chores.length);
  const undo = () => cleanUp(marks.pop());
  before(mark);
  beforeEach(mark);
  afterEach(undo);
  after(undo);
}

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "duskhall-"));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
