import { GameFault } from "#shared/engine/driver/faults.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { seatsOnTurn } from "#shared/engine/room/seat-view.js";
import { DefinitionError } from "./check-definition.js";

/**
 * Starts a match with the default options, to find at once what would fail in the first real one. Throws a
 * `DefinitionError`. A game with an option that has no default cannot be tried.
 */
export function tryGame(game: Game): void {
  if (!game.options.safeParse({}).success) {
    if (game.quickMatch) throw new DefinitionError(game.id, "quickMatch: it needs a default for every option.");
    return;
  }
  try {
    const { capacity, minimum = capacity } = startMatch(game).state;
    checkQuickMatch(game, minimum, capacity);
  } catch (error) {
    if (error instanceof DefinitionError) throw error;
    const cause = error instanceof GameFault ? error.cause : error;
    throw new DefinitionError(
      game.id,
      `A trial match failed: ${cause instanceof Error ? cause.message : String(cause)}`,
    );
  }
}

function startMatch(game: Game): Table {
  const opened = Table.open({ ...game, allowSeed: true }, "0", { seed: 1 });
  if (!opened.ok) throw new DefinitionError(game.id, opened.message);
  const { table } = opened;
  const sides = Object.entries(table.state.capacity).flatMap(([side, seats]) => Array<string>(seats).fill(side));
  if (sides.length === 0) throw new DefinitionError(game.id, "seats: there must be at least one.");
  const commands: RoomCommand[] = [
    ...sides.map(
      (side, at) => ({ type: "sit", player: { playerId: `${at}`, name: `Player ${at + 1}` }, side }) as const,
    ),
    ...sides.map((_, at) => ({ type: "ready", playerId: `${at}` }) as const),
  ];
  for (const command of commands) table.run(command, 0);
  for (const { event } of seatsOnTurn(table.record).flatMap((seatId) => table.legalActions(seatId))) {
    if (!(event in game.actions))
      throw new DefinitionError(game.id, `legalActions: ${event} is not one of the actions.`);
  }
  return table;
}

function checkQuickMatch(
  { id, quickMatch }: Game,
  minimum: Record<string, number>,
  capacity: Record<string, number>,
): void {
  if (!quickMatch) return;
  for (const side of new Set([...Object.keys(capacity), ...quickMatch.sides])) {
    const filled = quickMatch.sides.filter((other) => other === side).length;
    if (filled >= (minimum[side] ?? 0) && filled <= (capacity[side] ?? 0)) continue;
    throw new DefinitionError(id, `quickMatch.sides: a match cannot start with ${filled} on the side ${side}.`);
  }
}
