import type { RoomCommand } from "#shared/engine/room/record.js";
import { GameFault } from "#shared/engine/driver/faults.js";
import { Table } from "#shared/engine/room/table.js";
import { seatsOnTurn } from "#shared/engine/room/seat-view.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";

const MOST_MOVES_TRIED = 20;

/**
 * Runs one of the server's commands on a copy of the room, and stores nothing. Gives the game's fault, if it has one.
 * A clock counts only if the seats could have answered it, so it is also a fault if each move open to one of them fails.
 */
export function faultInRehearsal(room: CachedRoom, command: RoomCommand, now: number): Promise<GameFault | null> {
  const rehearsal = room.ask(command.type, null, ({ game, record: { state, secret } }) => {
    const copy = (): Table => new Table(game, { state: { ...state, paused: null }, secret });
    for (const seatId of command.type === "timeOut" ? seatsOnTurn({ state, secret }) : []) tryMoves(copy, seatId, now);
    copy().run(command, now);
    return null;
  });
  return rehearsal.catch((error: unknown) => (error instanceof GameFault ? error : Promise.reject(error)));
}

function tryMoves(copy: () => Table, seatId: string, now: number): void {
  const actions = copy().legalActions(seatId).slice(0, MOST_MOVES_TRIED);
  for (const action of actions) {
    const table = copy();
    try {
      return void table.run({ type: "act", playerId: table.state.seats[seatId]?.playerId ?? "", action }, now);
    } catch (error) {
      if (action === actions.at(-1)) throw error;
    }
  }
}
