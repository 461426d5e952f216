import type { Refusal } from "#shared/engine/core/outcome.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { heldSeat, people } from "#shared/engine/room/seats.js";
import type { Rooms } from "#server/core/rooms/rooms.js";
import type { Ports } from "#server/core/ports.js";

interface MaintenanceContext {
  rooms: Rooms;
  ports: Ports;
}

/** Keeps open lobbies from starting while the host has stopped new matches. */
export class Maintenance {
  readonly #context: MaintenanceContext;

  constructor(context: MaintenanceContext) {
    this.#context = context;
  }

  /** Someone who is ready already is not refused, as theirs may be a command that has come twice. */
  async refuseReady(roomId: string, playerId: string): Promise<Refusal | null> {
    const state = await this.#heldLobby(roomId);
    if (!state || (heldSeat(state, playerId)?.[1].ready ?? (playerId !== state.hostId || state.hostReady))) return null;
    return this.#context.ports.refuseNewMatch();
  }

  /** A bot is always ready, so it could start the match. */
  async refuseBot(roomId: string, key: string | null): Promise<Refusal | null> {
    const { rooms, ports } = this.#context;
    if (!(await this.#heldLobby(roomId))) return null;
    return key !== null && rooms.get(roomId).hasApplied(key) ? null : ports.refuseNewMatch();
  }

  /** A seat that is emptied can leave a lobby with everyone ready, so nobody stays ready through that. */
  async beforeSeatsChange(roomId: string, askerId: string): Promise<void> {
    const state = await this.#heldLobby(roomId);
    if (!state || (askerId !== state.hostId && !heldSeat(state, askerId))) return;
    const ready = people(state).flatMap((seat) => (seat.ready ? seat.playerId : []));
    for (const playerId of state.hostReady ? [...ready, state.hostId] : ready)
      await this.#context.rooms.get(roomId).commit({ type: "unready", playerId }, null);
  }

  /** A lobby with a countdown may still start, or its players would be counted as not having come. */
  async #heldLobby(roomId: string): Promise<RoomState | null> {
    const { rooms, ports } = this.#context;
    const state = ports.refuseNewMatch() && (await rooms.current(roomId))?.record.state;
    return state?.phase === "lobby" && !state.lobby?.readyBy ? state : null;
  }
}
