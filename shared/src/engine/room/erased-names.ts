import { wholeWords } from "#shared/engine/core/text.js";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { type Change, type RoomRecord, unchanged } from "./record.js";
import { heldSeat } from "./seats.js";

/**
 * What could as well be a word of the protocol or of a game, such as `replace`, `hero1` or `/board/turn`, or a mark or a
 * row of a map, such as `X` or `..E`.
 */
const CODE_WORD = /^(?:[a-z\d/][\w/~:-]*|[!-`{-~]+)$/;
const NAME_FIELD = /name$/i;

/**
 * A copy of some JSON with these names replaced: in sentences, and wherever one is a whole value or key. A name that
 * could be a code word is replaced as a whole only in a field called `name` or `...Name`, so that a player called
 * "hero" breaks no board. `kept` are other people's names, which may contain an erased one.
 */
export function withoutNames<Value>(value: Value, erased: string[], kept: string[]): Value {
  if (erased.length === 0) return value;
  const longestFirst = [...erased, ...kept]
    .filter((name) => name !== "")
    .sort((one, other) => other.length - one.length);
  const inSentence = wholeWords(longestFirst, "g");
  const replaceText = (text: string, field: string): string => {
    if (text.includes(" ")) return text.replace(inSentence, (name) => (erased.includes(name) ? ERASED_NAME : name));
    return erased.includes(text) && (NAME_FIELD.test(field) || !CODE_WORD.test(text)) ? ERASED_NAME : text;
  };
  const replaceSegment = (segment: string): string =>
    replaceText(segment.replaceAll("~1", "/").replaceAll("~0", "~"), "").replaceAll("~", "~0").replaceAll("/", "~1");
  const replace = (part: unknown, field: string): unknown => {
    if (typeof part === "string") return replaceText(part, field);
    if (Array.isArray(part)) return part.map((item) => replace(item, field));
    if (typeof part !== "object" || part === null) return part;
    const { op, path } = part as { op?: unknown; path?: unknown };
    const isPatchStep = typeof op === "string" && typeof path === "string";
    const fieldOf = (key: string): string => (isPatchStep && key === "value" ? path : key);
    const copy = Object.fromEntries(
      Object.entries(part).map(([key, item]) => [replaceText(key, ""), replace(item, fieldOf(key))]),
    );
    if (isPatchStep) copy.path = path.split("/").map(replaceSegment).join("/");
    return copy;
  };
  return replace(value, "") as Value;
}

/** Takes an erased player's name out of a room that is still going. */
export function eraseName(record: RoomRecord, playerId: string): Change {
  const { state } = record;
  if (state.phase === "finished") return unchanged(record);
  if (state.removed?.some((one) => one.playerId === playerId && one.name !== ERASED_NAME)) {
    const removed = state.removed.map((one) => (one.playerId === playerId ? { playerId, name: ERASED_NAME } : one));
    return { ok: true, record: { ...record, state: { ...state, removed } }, events: [] };
  }
  const name = heldSeat(state, playerId)?.[1].name ?? ERASED_NAME;
  if (name === ERASED_NAME) return unchanged(record);
  const others = Object.values(state.seats).map((seat) => seat.name);
  // Saved data is its own player's, and outlasts the room. A card in it may have the same name.
  const { saved } = record.secret;
  const renamed = withoutNames(record, [name], others);
  return { ok: true, record: saved ? { ...renamed, secret: { ...renamed.secret, saved } } : renamed, events: [] };
}
