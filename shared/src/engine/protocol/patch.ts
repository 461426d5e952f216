import type { PatchOperation } from "./state.js";

type JsonObject = Record<string, unknown>;

/** The patched value. `before` is left as it was, and shares with the result whatever did not change. */
export function applyPatch<Value>(before: Value, patch: PatchOperation[]): Value {
  const copies: unknown[] = [];
  let value: unknown = before;
  for (const operation of patch) value = applyAt(value, operation, 0, copies, 0);
  return value as Value;
}

/**
 * Copies the way down. `at` is how much of the path has been walked to get to `node`. `copies` has the last copy made
 * at each depth, which is ours to change again.
 */
function applyAt(node: unknown, operation: PatchOperation, at: number, copies: unknown[], depth: number): unknown {
  const { op, path } = operation;
  if (at === path.length) return op === "remove" ? undefined : operation.value;
  const slash = path.indexOf("/", at + 1);
  const end = slash < 0 ? path.length : slash;
  const step = path.slice(at + 1, end);
  if (node !== copies[depth]) copies[depth] = Array.isArray(node) ? node.slice() : { ...(node as JsonObject) };
  const copy = copies[depth] as JsonObject | unknown[];
  if (Array.isArray(copy)) {
    const index = Number(step);
    if (slash >= 0 || op === "replace") copy[index] = applyAt(copy[index], operation, end, copies, depth + 1);
    else if (op === "add") copy.splice(index, 0, operation.value);
    else copy.splice(index, 1);
    return copy;
  }
  const key = step.includes("~") ? step.replaceAll("~1", "/").replaceAll("~0", "~") : step;
  if (slash < 0 && op === "remove") delete copy[key];
  else {
    const value = applyAt(copy[key], operation, end, copies, depth + 1);
    // Assigning to a new `__proto__` would set the prototype. Computed in a literal, it is a key like any other.
    if (key === "__proto__") return (copies[depth] = { ...copy, [key]: value });
    copy[key] = value;
  }
  return copy;
}

/**
 * The JSON Patch from one value to the next. Parts that the two share by reference are never visited, and the patch
 * points into `after` without copying, so neither may be changed afterwards.
 */
export function patchBetween(before: unknown, after: unknown): PatchOperation[] {
  const patch: PatchOperation[] = [];
  if (before !== after) compare(before, after, "", patch);
  return patch;
}

function compare(before: unknown, after: unknown, path: string, patch: PatchOperation[]): void {
  if (Array.isArray(before) && Array.isArray(after)) compareArrays(before, after, path, patch);
  else if (isObject(before) && isObject(after) && !isAllNew(before, after)) compareObjects(before, after, path, patch);
  else patch.push({ op: "replace", path, value: after });
}

/** A flat object whose every field differs, such as a room's `turn`, is shorter sent whole. */
function isAllNew(before: JsonObject, after: JsonObject): boolean {
  let fields = 0;
  for (const key in after) {
    const value = after[key];
    const isFlat = Array.isArray(value) ? value.length <= 1 && typeof value[0] !== "object" : !isObject(value);
    if (!isFlat || value === before[key]) return false;
    fields++;
  }
  return fields > 1;
}

/** Every object inherits keys such as `constructor`. Asking whether a key is its own is slow, so only changed ones are asked. */
function compareObjects(before: JsonObject, after: JsonObject, path: string, patch: PatchOperation[]): void {
  for (const key in after) {
    const value = after[key];
    const old = before[key];
    if (old === value || value === undefined) continue;
    if (old === undefined || !Object.hasOwn(before, key)) patch.push({ op: "add", path: child(path, key), value });
    else compare(old, value, child(path, key), patch);
  }
  for (const key in before) {
    const value = after[key];
    const old = before[key];
    if (old === value || old === undefined) continue;
    if (value === undefined || !Object.hasOwn(after, key)) patch.push({ op: "remove", path: child(path, key) });
  }
}

/** Matching the tails first turns the insertion or removal of a run into just that, not a rewrite of all after it. */
function compareArrays(before: unknown[], after: unknown[], path: string, patch: PatchOperation[]): void {
  let oldEnd = before.length;
  let newEnd = after.length;
  while (oldEnd > 0 && newEnd > 0 && before[oldEnd - 1] === after[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  const common = Math.min(oldEnd, newEnd);
  for (let index = 0; index < common; index++) {
    const old = before[index];
    const value = after[index];
    if (old === value) continue;
    // Another thing in the same place is shorter sent whole than field by field.
    if (isObject(old) && isObject(value) && old.id !== value.id) {
      patch.push({ op: "replace", path: `${path}/${index}`, value });
    } else compare(old, value, `${path}/${index}`, patch);
  }
  for (let index = common; index < newEnd; index++) {
    patch.push({ op: "add", path: `${path}/${index}`, value: after[index] });
  }
  for (let index = oldEnd - 1; index >= common; index--) patch.push({ op: "remove", path: `${path}/${index}` });
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function child(path: string, key: string): string {
  const plain = !key.includes("/") && !key.includes("~");
  return `${path}/${plain ? key : key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}
