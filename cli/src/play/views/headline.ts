import type { Commentary } from "#shared/engine/driver/commentary.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { type Line, styled } from "#cli/play/lines.js";

/** Who is winning, with each side's chance, or who won. Nothing for a game or a server that has no outlook. */
export function headline({ outlook, result, seats }: RoomState, commentary?: Commentary): Line[] {
  if (!outlook) return [];
  const chances = Object.entries(outlook.chances).map(([key, chance]) => {
    return `${commentary?.sides[key] ?? seats[key]?.name ?? key} ${Math.round(chance * 100)}%`;
  });
  return [[styled("bold", outlook.message), result ? "" : ` Chance: ${chances.join(", ")}.`]];
}
