import { fieldsOf } from "#shared/engine/core/fields.js";
import type { Game } from "#shared/engine/driver/game.js";
import { CLOCK_OPTIONS } from "#shared/engine/room/options.js";
import { UsageError } from "./usage-error.js";

const ROOM_OPTIONS = [...CLOCK_OPTIONS, "private"];

/** The values of a flag that is repeated as `name=value`. */
export function pairs(flag: string, shape: string, texts: string[] = []): [string, string][] {
  return texts.map((text) => {
    const at = text.indexOf("=");
    if (at < 1) throw new UsageError(`${flag} takes ${shape}, not "${text}".`);
    return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  });
}

/** A room's options, from `--option` and from how many it is to seat. A name that the game lacks is refused. */
export function roomOptionsOf(
  game: Game,
  texts: string[] | undefined,
  seats: number | undefined,
): Record<string, unknown> {
  const given = Object.fromEntries(pairs("--option", "name=value", texts).map(([name, text]) => [name, valueOf(text)]));
  const names = Object.keys(fieldsOf(game.options));
  const unknown = Object.keys(given).find(
    (name) => given[name] !== null && ![...names, ...ROOM_OPTIONS, "seed"].includes(name),
  );
  if (unknown !== undefined) {
    const known = names.length === 0 ? "It has no options" : `Its options include ${names.join(", ")}`;
    throw new UsageError(`--option: a ${game.id} has no "${unknown}". ${known}.`);
  }
  return { ...(seats === undefined ? {} : game.optionsForGroup?.(seats)), ...given };
}

/** JSON where it parses, such as a number or a list, and otherwise the text itself. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
