import type { Game } from "#shared/engine/driver/game.js";
import { Table } from "#shared/engine/room/table.js";

/** The outcome, which must be a success. */
export function must<T extends { ok: boolean }>(outcome: T): T & { ok: true } {
  if (!outcome.ok) throw new Error(`Refused: ${JSON.stringify(outcome)}`);
  return outcome as T & { ok: true };
}

/** A match under way with no server. Each player's id and name is their seat's id: `hero1`, `enemy1`, `explorer2`. */
export function startTable(game: Game, sides: string[], options = {}, loadouts: Record<string, unknown> = {}) {
  const seatIds = sides.map((side, index) => side + sides.slice(0, index + 1).filter((other) => other === side).length);
  const { table } = must(Table.open(game, seatIds[0]!, options));
  seatIds.forEach((id, index) => {
    must(table.run({ type: "sit", player: { playerId: id, name: id }, side: sides[index]! }, 0));
  });
  for (const id of seatIds) must(table.run({ type: "ready", playerId: id, loadout: loadouts[id] }, 0));
  return table;
}
