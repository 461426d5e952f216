import type { Outcome } from "#shared/engine/core/outcome.js";
import type { Game, MatchEvent } from "#shared/engine/driver/game.js";
import type { Action, RoomState } from "#shared/engine/protocol/state.js";
import type { Change, RoomCommand, RoomRecord } from "#shared/engine/room/record.js";
import { Table, storedVersion } from "#shared/engine/room/table.js";
import { nextTimer } from "#shared/engine/room/timers.js";
import { seatsOnTurn, mayAct } from "#shared/engine/room/seat-view.js";
import type { Moment } from "./history.js";

/** How much of the fake clock it takes for all who may act to make one move each. */
const MOVE_MS = 100;

export interface Player {
  side: string;
  name: string;
  loadout?: unknown;
  saved?: unknown;
}

export interface Listener {
  /** Every event, the private ones too, the room after them, and the command that was run at that time. */
  heard(events: MatchEvent[], record: RoomRecord, command: RoomCommand, at: number): void;
  /** What to carry on from after each change, if not the record as it is in memory. */
  stored?(record: RoomRecord): RoomRecord;
}

/** The command with which the player of this number, from 0, sits down. */
export function sitting({ side, name, saved }: Player, at: number): RoomCommand {
  const loan = saved === undefined ? undefined : { revision: null, data: saved };
  return { type: "sit", player: { playerId: `player${at}`, name }, side, loan };
}

/** A match with no server, on a fake clock that starts at 0. The arena and the test kit both play on it. */
export class SimulatedRoom {
  readonly #listener: Listener;
  #table: Table;
  #now = 0;

  private constructor(table: Table, listener: Listener) {
    this.#table = table;
    this.#listener = listener;
  }

  /** Seats the players and starts their match. `marks` are what the server would add to its state. */
  static start(
    game: Game,
    options: Record<string, unknown>,
    players: Player[],
    listener: Listener,
    marks: Partial<RoomState> = {},
  ): Outcome<{ room: SimulatedRoom }> {
    const opened = Table.open({ ...game, allowSeed: true }, "player0", options);
    if (!opened.ok) return opened;
    const room = new SimulatedRoom(
      new Table(game, { state: { ...opened.table.state, ...marks }, secret: opened.table.record.secret }),
      listener,
    );
    const commands = [
      ...players.map((player, at) => sitting(player, at)),
      ...players.map(({ loadout }, at): RoomCommand => ({ type: "ready", playerId: `player${at}`, loadout })),
    ];
    for (const command of commands) {
      const change = room.run(command);
      if (!change.ok) return change;
    }
    if (room.state.phase !== "lobby") return { ok: true, room };
    return { ok: false, code: "INVALID", message: `${game.title} cannot start with so few players.` };
  }

  /** Carries on from a room as it was at the time `at`, under today's version of its game and with no pause. */
  static resume(game: Game, record: RoomRecord, at: number, listener: Listener): SimulatedRoom {
    const room = new SimulatedRoom(new Table(game, record), listener);
    room.#now = at;
    if (record.state.paused) room.run({ type: "resume" });
    if (record.state.turn && storedVersion(game, record) < (game.version ?? 1)) room.run({ type: "migrate" });
    return room;
  }

  /** When the next timer or the turn's clock runs out. */
  get nextDue(): number | null {
    return this.#nextDue()?.at ?? null;
  }

  get table(): Table {
    return this.#table;
  }

  get state(): RoomState {
    return this.#table.state;
  }

  get now(): number {
    return this.#now;
  }

  run(command: RoomCommand): Change {
    const change = this.#table.run(command, this.#now);
    if (!change.ok) return change;
    if (this.#listener.stored) this.restore(this.#table.game, this.#listener.stored(change.record));
    this.#listener.heard(change.seatEvents ?? change.events, change.record, command, this.#now);
    return change;
  }

  act(seatId: string, action: Action): Change {
    return this.run({ type: "act", playerId: this.state.seats[seatId]?.playerId ?? "", action });
  }

  /** Carries on from a record, as a server that has just started does. */
  restore(game: Game, record: RoomRecord): void {
    this.#table = new Table(game, record);
  }

  /** Takes steps that have been run elsewhere. */
  follow(moments: Moment[]): void {
    for (const { record, events, command, at } of moments) {
      this.restore(this.#table.game, record);
      this.#now = at;
      this.#listener.heard(events, record, command as RoomCommand, at);
    }
  }

  /** Lets time pass. Timers and the turn clock run out on the way, each at its own moment. */
  advance(ms: number): void {
    const end = this.#now + ms;

    for (let next = this.#nextDue(); next !== null && next.at <= end; next = this.#nextDue()) {
      this.#now = Math.max(this.#now, next.at);
      this.run(next.command);
    }
    this.#now = end;
  }

  /**
   * Names each seat that should move next, until the match is over, nothing more can happen, or `mostSteps` are used.
   * Those who may act together go one after another. When none of them moves, the clock skips to whatever is due.
   */
  *seatsToMove(mostSteps: number): Generator<string> {
    let steps = 0;
    while (this.state.turn !== null) {
      const before = this.#table.record;
      for (const seatId of seatsOnTurn(before)) {
        if (!mayAct(this.#table.record, seatId)) continue;
        if (++steps > mostSteps) return;
        yield seatId;
      }
      const next = this.#nextDue();
      if (this.#table.record !== before) this.advance(MOVE_MS);
      else if (next !== null && ++steps <= mostSteps) this.advance(next.at - this.#now);
      else return;
    }
  }

  #nextDue(): { at: number; command: RoomCommand } | null {
    const { turn } = this.state;
    const timer = nextTimer(this.#table.record.secret);
    if (timer && timer.due <= (turn?.deadline ?? Infinity)) return { at: timer.due, command: { type: "fire" } };
    if (turn === null || turn.deadline === null) return null;
    return { at: turn.deadline, command: { type: "timeOut", turnNumber: turn.number } };
  }
}
