import { looksLikeAny, nameKeys } from "#shared/engine/core/names.js";
import { plainLine } from "#shared/engine/core/text.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import type { Guest } from "./record.js";

const BOT_NAMES = [...BOT_LEVELS, "random"].map((level) => `${level} bot`);

/** "Ada (2)", with the name cut short if the two would be too long. */
export function withNote(name: string, note: string | number): string {
  const ending = ` (${note})`;
  return plainLine(name.slice(0, LONGEST_NAME - ending.length)) + ending;
}

/** Whether the name looks like "Hard bot" or "Hard bot 2". */
export function isBotName(name: string): boolean {
  return (
    looksLikeAny(name.normalize("NFKC").replace(/[\p{N}\s\p{Cf}]{1,8}$/u, ""), BOT_NAMES) ||
    looksLikeAny(name, BOT_NAMES)
  );
}

/** The name under which a person appears among these others, so that nobody can take them for one of those, or for a bot. */
export function distinctName({ playerId, name }: Guest, present: Guest[]): string {
  const others = new Set(present.flatMap((other) => (other.playerId === playerId ? [] : other.name)));
  const taken = new Set([...others].flatMap(nameKeys));
  let distinct = isBotName(name) ? withNote(name, "guest") : name;
  for (let number = 2; nameKeys(distinct).some((key) => taken.has(key)); number++) distinct = withNote(name, number);
  return distinct;
}
