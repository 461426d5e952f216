type Fields = Record<string, unknown>;
type Source = Fields | null | undefined;

const DEEPEST = 64;

/** Knows where it is only once it has been thrown all the way up, so that the way down costs nothing. */
class NotJson extends Error {
  readonly path: string[] = [];
}

/**
 * A frozen copy of a value from a game, which shares with `before` each part that is equal and in the same place. So
 * the patch between the two is short, and depends on their values alone: it cannot hint at how a secret was touched.
 * Throws for what is not plain JSON, saying where. A field that is undefined counts as left out.
 * `source` is what `before` was made from. A frozen part that is still there need not be compared again.
 */
export function asJson<Value>(what: string, value: Value, before?: unknown, source?: unknown): Value {
  try {
    return copy(value, before, source, 0) as Value;
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    const place = [what, ...error.path.reverse().slice(0, 8)].join(".");
    throw new TypeError(`${place} is ${error.message}, which is not JSON.`, { cause: error });
  }
}

function copy(value: unknown, before: unknown, source: unknown, depth: number): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  // JSON has no -0.
  if (typeof value === "number" && Number.isFinite(value)) return value || 0;
  if (typeof value !== "object")
    throw new NotJson(typeof value === "number" || value === undefined ? String(value) : `a ${typeof value}`);
  if (value === before) return value;
  // One that is not frozen may have been changed in place.
  if (value === source) return Object.isFrozen(value) ? before : copy(value, before, undefined, depth);
  if (depth > DEEPEST) throw new NotJson("nested without end");
  if (Array.isArray(value)) return copyList(value, Array.isArray(before) ? before : null, source as Source, depth);
  if (!isPlain(value)) throw new NotJson(`a ${value.constructor?.name ?? "class's instance"}`);
  return copyFields(value, isPlain(before) ? before : null, source as Source, depth);
}

function copyAt(key: string | number, value: unknown, before: unknown, source: Source, depth: number): unknown {
  if (value === before && value !== undefined) return value;
  try {
    return copy(value, before, before === undefined ? undefined : source?.[key], depth + 1);
  } catch (error) {
    if (error instanceof NotJson) error.path.push(String(key));
    throw error;
  }
}

// Most of a state is as it was, so nothing is made until a difference is found.
// Frozen arrays are spread, because `slice` and `map` are slow on them.

function copyList(list: unknown[], before: unknown[] | null, source: Source, depth: number): unknown {
  let items: unknown[] | null = before?.length === list.length ? null : [];
  for (let at = 0; at < list.length; at++) {
    const old = before?.[at];
    const item = copyAt(at, list[at], old, source, depth);
    if (item !== old) items ??= [...(before as unknown[])];
    if (items) items[at] = item;
  }
  return items ? Object.freeze(items) : before;
}

function copyFields(fields: Fields, before: Fields | null, source: Source, depth: number): unknown {
  let changed: Map<string, unknown> | undefined;
  let unchanged = 0;
  for (const key in fields) {
    const value = fields[key];
    if (value === undefined) continue;
    let old = before?.[key];
    // What is inherited is an object or a function. Asking costs too much to do it for every number.
    if ((typeof old === "object" || typeof old === "function") && !Object.hasOwn(before as Fields, key))
      old = undefined;
    const copied = value === old ? old : copyAt(key, value, old, source, depth);
    if (copied === old) unchanged++;
    else (changed ??= new Map()).set(key, copied);
  }
  if (before !== null && !changed && unchanged === Object.keys(before).length) return before;
  // A spread, unlike an assignment, takes a key named `__proto__` as any other.
  const copied = { ...fields };
  for (const key in copied) {
    if (copied[key] === undefined) delete copied[key];
    else copied[key] = changed?.has(key) ? changed.get(key) : before?.[key];
  }
  return Object.freeze(copied);
}

/** A copy of some JSON that may be changed. It takes a fraction of the time that `structuredClone` does. */
export function plainCopy<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [...value];
    for (let at = 0; at < items.length; at++) if (typeof items[at] === "object") items[at] = plainCopy(items[at]);
    return items as Value;
  }
  let copied: Fields = {};
  for (const key in value) {
    if (key === "__proto__") copied = { ...copied, [key]: plainCopy(value[key]) };
    else copied[key] = plainCopy(value[key]);
  }
  return copied as Value;
}

/** For a value that is known to be JSON. Parts that are frozen already are taken to be so throughout. */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Whether an object is this value, or a part of it. */
export function holds(value: unknown, part: object, depth = 0): boolean {
  if (typeof value !== "object" || value === null || depth > DEEPEST) return false;
  return value === part || Object.values(value).some((child) => holds(child, part, depth + 1));
}

export function isPlain(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
