import { plainLine } from "#shared/engine/core/text.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import type { Guest } from "#shared/engine/room/record.js";
import { plainName } from "#shared/engine/core/names.js";
import type { HostUser } from "#server/platform/settings.js";

/** A guest's id is hexadecimal, and a host's own may be nearly anything that is safe in a key, of the store or an object. */
export function isPlayerId(text: string): boolean {
  return /^(?!bot:)[^\s\p{C}"{}]{1,128}$/u.test(text) && !(text in Object.prototype);
}

/** One of the host's users, as a player. Throws for what is the host's mistake and not the visitor's. */
export function asPlayer({ id, name }: HostUser, giver = "authenticate"): Guest {
  const playerId = typeof id === "number" ? String(id) : id;
  if (typeof playerId !== "string" || !isPlayerId(playerId)) {
    throw new TypeError(
      `${giver} must give an id of up to 128 characters, with no space, quote or brace, that does not begin "bot:" and is not a name that every object has, such as "constructor".`,
    );
  }
  const shown = plainLine(plainName(String(name ?? "")).slice(0, LONGEST_NAME));
  if (shown === "") throw new TypeError(`${giver} must give a name.`);
  return { playerId, name: shown };
}
