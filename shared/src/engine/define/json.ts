type Fields = Record<string, unknown>;

const DEEPEST = 64;

/** Knows where it is only once it has been thrown all the way up, so that the way down costs nothing. */
class NotJson extends Error {
  readonly path: string[] = [];
}

/**
 * A frozen copy of a value from a game, which shares with `before` each part that is equal and in the same place. So
 * the patch between the two is short, and depends on their values alone: it cannot hint at how a secret was touched.
 * Throws for what is not plain JSON, saying where. A field that is undefined counts as left out.
 */
export function asJson<Value>(what: string, value: Value, before?: unknown): Value {
  try {
    return copy(value, before, 0) as Value;
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    const place = [what, ...error.path.reverse().slice(0, 8)].join(".");
    throw new TypeError(`${place} is ${error.message}, which is not JSON.`, { cause: error });
  }
}

function copy(value: unknown, before: unknown, depth: number): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  // JSON has no -0.
  if (typeof value === "number" && Number.isFinite(value)) return value || 0;
  if (typeof value !== "object")
    throw new NotJson(typeof value === "number" || value === undefined ? String(value) : `a ${typeof value}`);
  if (value === before) return value;
  if (depth > DEEPEST) throw new NotJson("nested without end");
  if (Array.isArray(value)) return copyList(value, Array.isArray(before) ? before : null, depth);
  if (!isPlain(value)) throw new NotJson(`a ${value.constructor?.name ?? "class's instance"}`);
  return copyFields(value, isPlain(before) ? before : null, depth);
}

function copyAt(key: string | number, value: unknown, before: unknown, depth: number): unknown {
  try {
    return copy(value, before, depth + 1);
  } catch (error) {
    if (error instanceof NotJson) error.path.push(String(key));
    throw error;
  }
}

function copyList(list: unknown[], before: unknown[] | null, depth: number): unknown {
  const items = [];
  let isSame = list.length === before?.length;
  for (let at = 0; at < list.length; at++) {
    items.push(copyAt(at, list[at], before?.[at], depth));
    isSame &&= items[at] === before?.[at];
  }
  return isSame ? before : Object.freeze(items);
}

function copyFields(fields: Fields, before: Fields | null, depth: number): unknown {
  const entries: [string, unknown][] = [];
  let isSame = before !== null;
  for (const key of Object.keys(fields)) {
    if (fields[key] === undefined) continue;
    const old = before !== null && Object.hasOwn(before, key) ? before[key] : undefined;
    const value = copyAt(key, fields[key], old, depth);
    entries.push([key, value]);
    isSame &&= value === old;
  }
  return isSame && entries.length === Object.keys(before as Fields).length
    ? before
    : Object.freeze(Object.fromEntries(entries));
}

function isPlain(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
