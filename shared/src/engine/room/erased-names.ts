import { wholeWords } from "#shared/engine/core/text.js";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { type Change, type RoomRecord, unchanged } from "./record.js";
import { heldSeat, withSeat } from "./seats.js";

/**
 * What could as well be a word of the protocol or of a game, such as `replace`, `hero1` or `/board/turn`, or a mark or a
 * row of a map, such as `X` or `..E`.
 */
const CODE_WORD = /^(?:[a-z\d/][\w/~:-]*|[!-`{-~]+)$/;
const NAME_FIELD = /name$/i;
const SENTENCE = / .*[.!?]$/;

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
  const { state, secret } = record;
  if (state.phase === "finished") return unchanged(record);
  if (state.removed?.some((one) => one.playerId === playerId && one.name !== ERASED_NAME)) {
    const removed = state.removed.map((one) => (one.playerId === playerId ? { playerId, name: ERASED_NAME } : one));
    return { ok: true, record: { ...record, state: { ...state, removed } }, events: [] };
  }
  const [seatId, seat] = heldSeat(state, playerId) ?? [];
  if (seatId === undefined || !seat || seat.name === ERASED_NAME) return unchanged(record);
  const { name } = seat;
  const { match, views, leavers = [] } = secret;
  const { board, outlook, ...hidden } = withoutPerson(record, name, {
    board: state.board,
    outlook: state.outlook,
    match,
    views,
  });
  // Whatever is left of the name is hidden once the match is over, as a leaver's is.
  const formerNames = state.phase === "playing" && { leavers: [...leavers, { playerId, name }] };
  const renamed = { state: { ...state, board, outlook }, secret: { ...secret, ...hidden, ...formerNames } };
  return { ok: true, record: withSeat(renamed, seatId, { ...seat, name: ERASED_NAME }), events: [] };
}

/**
 * A game's data, on which it must still run, without one player's name. Beside sentences, that is replaced only in a
 * place that holds other people's names too and nothing else, such as `players.*.name`. So a player called "Wolf" changes no role.
 */
function withoutPerson<Data>({ state, secret }: RoomRecord, erased: string, data: Data): Data {
  const people = [...Object.values(state.seats), ...(secret.leavers ?? [])];
  const names = [...new Set([...people.map(({ name }) => name), ERASED_NAME])];
  const ids = [...Object.keys(state.seats), ...Object.keys(state.capacity), ...people.map(({ playerId }) => playerId)];
  const anyone = new Set([...ids, ...names]);

  const found = new Map<string, Set<string>>();
  mapTexts(data, "", anyone, (text, place) => {
    found.set(place, (found.get(place) ?? new Set<string>()).add(text));
    return text;
  });
  const holdsNames = (place: string): boolean => {
    const texts = [...(found.get(place) ?? [])];
    // A host's users may have their names as their ids.
    if (place.endsWith(".playerId")) return false;
    return texts.length >= Math.min(2, people.length) && texts.every((text) => names.includes(text));
  };
  return mapTexts(data, "", anyone, (text, place) => {
    if (text === erased) return holdsNames(place) ? ERASED_NAME : text;
    const isSentence = SENTENCE.test(text) || /\.(status|message)$/.test(place);
    return isSentence ? withoutNames(text, [erased], names) : text;
  }) as Data;
}

/** Changes every string and key in some JSON. A place is a path, in which an index or a key among `anyone` is `*`. */
function mapTexts(
  value: unknown,
  place: string,
  anyone: Set<string>,
  change: (text: string, place: string) => string,
): unknown {
  if (typeof value === "string") return change(value, place);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, `${place}.*`, anyone, change));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    change(key, `${place} keys`),
    mapTexts(item, `${place}.${anyone.has(key) ? "*" : key}`, anyone, change),
  ]);
  return Object.fromEntries(entries);
}
