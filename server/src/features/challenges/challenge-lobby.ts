import { isDeepStrictEqual } from "node:util";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import { arranged } from "#shared/engine/room/attendance.js";
import { isSlow, settleOptions, CLOCK_OPTIONS } from "#shared/engine/room/options.js";
import type { Guest, RoomRecord } from "#shared/engine/room/record.js";
import { emptiestSide } from "#shared/engine/room/seats.js";
import { Table } from "#shared/engine/room/table.js";
import { fieldsOf } from "#shared/engine/core/fields.js";
import { randomBelow } from "#server/platform/ids.js";

type Party = Guest & { side?: string };

/** A lobby with the challenger as its host, and both players seated. Sides that were not asked for are drawn. */
export function challengeLobby(
  game: Game,
  from: Party,
  to: Party,
  options: Record<string, unknown>,
): Outcome<{ record: RoomRecord }> {
  const opened = Table.open(game, from.playerId, { ...options, private: options.private ?? true });
  if (!opened.ok) return opened;
  const { table } = opened;
  const main = Object.entries(table.state.capacity)
    .filter(([, seats]) => seats > 0)
    .slice(0, 2)
    .map(([side]) => side);
  const side = from.side ?? (main[randomBelow(main.length)] as string);
  const seated = table.run({ type: "sit", player: from, side }, 0);
  if (!seated.ok) return seated;
  const otherSide = to.side ?? main.find((other) => other !== side) ?? emptiestSide(table.state);
  if (!table.run({ type: "sit", player: to, side: otherSide }, 0).ok)
    return refuse("INVALID", "game: it has no seat for a second player");
  // Nobody is expected to be there when a slow match starts.
  return { ok: true, record: isSlow(table.state.options) ? table.record : arranged(table.record) };
}

/** The names of the options that change the game from its standard form, apart from the clock. */
export function customOptions(game: Game, options: Record<string, unknown>): string[] {
  const settled = settleOptions(game, {});
  const standard: Record<string, unknown> = settled.ok ? settled.state.options : { seeded: false };
  const isCommon = (name: string): boolean =>
    ["private", ...CLOCK_OPTIONS].includes(name) && !(name in fieldsOf(game.options));
  return Object.keys(options).filter((name) => !isCommon(name) && !isDeepStrictEqual(options[name], standard[name]));
}
