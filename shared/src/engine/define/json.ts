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
  if (value === before && value !== undefined) return value;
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
    const old = before?.[at];
    const item = copyAt(at, list[at], old, depth);
    items.push(item);
    isSame &&= item === old;
  }
  return isSame ? before : Object.freeze(items);
}

function copyFields(fields: Fields, before: Fields | null, depth: number): unknown {
  // A spread, unlike an assignment, takes a key named `__proto__` as any other.
  const copied = { ...fields };
  let unchanged = 0;
  let count = 0;
  for (const key in copied) {
    const value = copied[key];
    if (value === undefined) {
      delete copied[key];
      continue;
    }
    const old = before !== null && Object.hasOwn(before, key) ? before[key] : undefined;
    if (value === old || (copied[key] = copyAt(key, value, old, depth)) === old) unchanged++;
    count++;
  }
  return before !== null && unchanged === count && count === Object.keys(before).length
    ? before
    : Object.freeze(copied);
}

function isPlain(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
