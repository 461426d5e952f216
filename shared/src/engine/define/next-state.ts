import { asJson, isPlain, holds } from "./json.js";

/**
 * The state that a handler has left: the one that it changed in place, or a whole new one that it returned. An arrow
 * function may also return a part of the state by accident, as `(state) => state.deck.pop()` does.
 */
export function stateAfter(what: string, before: unknown, changed: unknown, returned: unknown): unknown {
  if (returned instanceof Promise) {
    returned.catch(() => undefined);
    throw new TypeError(`${what} is async. A handler must finish at once.`);
  }
  const state = asJson("state", changed, before);
  const isLikeState = Array.isArray(before) ? Array.isArray(returned) && state === before : isPlain(returned);
  if (!isLikeState || holds(changed, returned as object)) return state;
  if (Array.isArray(before) || Object.keys(changed as object).every((key) => key in (returned as object)))
    return asJson("state", returned, before);
  if (state !== before) return state;
  throw new TypeError(`${what} returned a part of a state. Change the state in place, or return all of it.`);
}
