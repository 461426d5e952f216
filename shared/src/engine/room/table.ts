import { check } from "#shared/engine/core/check.js";
import type { BotRequest } from "#shared/engine/driver/bots.js";
import type { Game, Match } from "#shared/engine/driver/game.js";
import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { SecretRandom } from "#shared/engine/chance/secret-random.js";
import { lookUp } from "#shared/engine/core/text.js";
import { MISSED_TURNS_TO_FORFEIT } from "#shared/engine/protocol/limits.js";
import {
  type Action,
  type GameEvent,
  type RoomState,
  type Seat,
  type Turn,
  seatOf,
} from "#shared/engine/protocol/state.js";
import { isReadyToStart, runInLobby } from "./lobby.js";
import { settleOptions } from "./options.js";
import type { Change, RoomCommand, RoomRecord } from "./record.js";
import { NOT_SEATED, seatsInOrder } from "./seats.js";

/**
 * A room's rules, from its lobby to its result, for any game. It keeps no time and stores nothing: the server, the
 * arena and the terminal each hand it commands, and do what they will with the records that come out.
 */
export class Table {
  readonly game: Game;
  #record: RoomRecord;
  #match: Match | null = null;

  constructor(game: Game, record: RoomRecord) {
    this.game = game;
    this.#record = record;
  }

  /** An empty lobby. */
  static open(game: Game, hostId: string, options: Record<string, unknown> = {}): Outcome<{ table: Table }> {
    const settled = settleOptions(game, options);
    if (!settled.ok) return settled;
    const table = new Table(game, {
      state: {
        game: game.id,
        hostId,
        hostReady: false,
        phase: "lobby",
        ...settled.state,
        rated: false,
        quickMatch: false,
        seats: {},
        turn: null,
        result: null,
        board: null,
      },
      secret: {
        ...settled.secret,
        key: new SecretRandom().save().key,
        loadouts: {},
        removed: [],
        repaidUntil: 0,
        match: null,
      },
    });
    return { ok: true, table };
  }

  get record(): RoomRecord {
    return this.#record;
  }

  get state(): RoomState {
    return this.#record.state;
  }

  /** Carries out a command at the moment `now`, in epoch milliseconds. A refusal changes nothing. */
  run(command: RoomCommand, now: number): Change {
    try {
      const change = this.#changeFor(command, now);
      if (change.ok) this.#record = change.record;
      return change;
    } catch (error) {
      // A game that threw may have got halfway, so its match is restored from the record before it is used again.
      this.#match = null;
      throw error;
    }
  }

  /** The moves open to a seat now: none outside its turn. */
  legalActions(seatId: string): Action[] {
    return this.state.turn?.seatIds.includes(seatId) ? this.#live().legalActions(seatId) : [];
  }

  /** The seed is a one-way image of the room's key, so it tells a bot nothing of the rolls to come. */
  botRequest(seatId: string): BotRequest {
    const { state, secret } = this.#record;
    const source = `${String(secret.givenOptions.seed ?? secret.key)}:bot:${seatId}:${state.turn?.number}`;
    return { state, seatId, actions: this.legalActions(seatId), seed: SecretRandom.fromSeed(source).below(2 ** 31) };
  }

  #changeFor(command: RoomCommand, now: number): Change {
    switch (command.type) {
      case "act":
        return this.#act(command.playerId, command.action, command.turnNumber, now);
      case "resign":
        return this.#resign(command.playerId, command.turnNumber, now);
      case "timeOut":
        return this.#refuseTurn(command.turnNumber) ?? this.#timeOut(command.deadline, now);
      case "extendClock":
        return this.#refuseTurn(command.turnNumber) ?? this.#extendClock(command.deadline, command.repaidUntil);
      default: {
        const change = runInLobby(this.game, this.#record, command);
        if (!change.ok || !isReadyToStart(this.game, change.record)) return change;
        return { ...this.#start(change.record, change.events, now), seatId: change.seatId };
      }
    }
  }

  #live(): Match {
    const { state, secret } = this.#record;
    return (this.#match ??= this.game.restore(state.board, secret.match, secret.gameOptions));
  }

  #start(record: RoomRecord, earlier: GameEvent[], now: number): Change & { ok: true } {
    const { state, secret } = record;
    const { seed } = secret.givenOptions;
    const { match, events } = this.game.start({
      options: secret.gameOptions,
      seats: seatsInOrder(state).map(([seatId, { name, side }]) => {
        return { seatId, name, side, loadout: secret.loadouts[seatId] ?? null };
      }),
      random:
        typeof seed === "number" ? SecretRandom.fromSeed(seed) : new SecretRandom({ key: secret.key, position: 0 }),
    });
    this.#match = match;
    const started = { type: "started", message: "The match begins." };
    return this.#afterPlay(record, state.seats, [...earlier, started, ...events], now);
  }

  #refuseTurn(turnNumber: number | undefined): Refusal | null {
    const { phase, turn } = this.state;
    if (turn === null) {
      return refuse("WRONG_PHASE", phase === "lobby" ? "The match has not started yet." : "The match is over.");
    }
    if (turnNumber === undefined || turnNumber === turn.number) return null;
    return refuse("STALE_TURN", `That was meant for turn ${turnNumber}, and this is turn ${turn.number}.`);
  }

  #act(playerId: string, { event, payload }: Action, turnNumber: number | undefined, now: number): Change {
    const { game, state } = this;
    const schema = lookUp(game.actions, event);
    if (!schema)
      return refuse("INVALID", `event: the actions of a ${game.id} are ${Object.keys(game.actions).join(", ")}`);
    const checked = check(schema, payload);
    if (!checked.ok) return checked;
    const seatId = seatOf(state, playerId);
    if (seatId === null) return NOT_SEATED;
    const isOutOfTurn = game.outOfTurnActions?.includes(event) === true;
    const barred = state.board === null ? null : game.barred?.(state.board, seatId, event);
    const refusal = barred ?? this.#refuseTurn(isOutOfTurn ? undefined : turnNumber);
    if (refusal) return refusal;
    if (!isOutOfTurn && !state.turn?.seatIds.includes(seatId)) return refuse("NOT_YOUR_TURN", "It is not your turn.");

    const outcome = this.#live().act(seatId, { event, payload: checked.value });
    if (!outcome.ok) return outcome;
    const seat = state.seats[seatId] as Seat;
    const seats = seat.missed === 0 || isOutOfTurn ? state.seats : { ...state.seats, [seatId]: { ...seat, missed: 0 } };
    return this.#afterPlay(this.#record, seats, outcome.events, now);
  }

  #resign(playerId: string, turnNumber: number | undefined, now: number): Change {
    const seatId = seatOf(this.state, playerId);
    if (seatId === null) return NOT_SEATED;
    const outcome = this.#refuseTurn(turnNumber) ?? this.#live().withdraw(seatId, "resignation");
    return outcome.ok ? this.#afterPlay(this.#record, this.state.seats, outcome.events, now) : outcome;
  }

  #timeOut(deadline: number | undefined, now: number): Change {
    const match = this.#live();
    const turn = this.state.turn as Turn;
    if (deadline !== undefined && deadline !== turn.deadline)
      return refuse("STALE_TURN", "The clock has been extended.");
    const seats = { ...this.state.seats };
    const events: GameEvent[] = [];
    for (const seatId of turn.seatIds) {
      const seat = seats[seatId] as Seat;
      const missed = seat.missed + 1;
      seats[seatId] = { ...seat, missed };
      events.push({ type: "timedOut", seatId, missed, message: `${seat.name} runs out of time.` });
      if (missed < MISSED_TURNS_TO_FORFEIT || match.result() !== null) continue;
      const outcome = match.withdraw(seatId, "forfeit");
      if (outcome.ok) events.push(...outcome.events);
    }
    if (match.turn()?.number === turn.number) events.push(...match.timeOut());
    return this.#afterPlay(this.#record, seats, events, now);
  }

  #extendClock(deadline: number, repaidUntil: number): Change {
    const { state, secret } = this.#record;
    return {
      ok: true,
      record: { state: { ...state, turn: { ...(state.turn as Turn), deadline } }, secret: { ...secret, repaidUntil } },
      events: [{ type: "clockExtended", message: "The server was away, and the lost time is back on the clock." }],
    };
  }

  #afterPlay(before: RoomRecord, seats: RoomState["seats"], events: GameEvent[], now: number): Change & { ok: true } {
    const match = this.#live();
    const result = match.result();
    const next = result === null ? match.turn() : null;
    const { turn: last, options } = before.state;
    const freshDeadline = options.turnSeconds === 0 ? null : now + Math.round(options.turnSeconds * 1000);
    const turn = next && {
      number: next.number,
      seatIds: next.seatIds,
      deadline: next.number === last?.number ? last.deadline : freshDeadline,
    };
    const phase = result === null ? "playing" : "finished";
    const { game, hostId, hostReady, capacity, rated, quickMatch } = before.state;
    const board = match.board();
    // Spelt out, because a spread here is among the dearest steps of a command.
    const state: RoomState = {
      game,
      hostId,
      hostReady,
      phase,
      options,
      capacity,
      rated,
      quickMatch,
      seats,
      turn,
      result,
      board,
    };
    const kept = match.secret();
    const secret = kept === before.secret.match ? before.secret : { ...before.secret, match: kept };
    return { ok: true, record: { state, secret }, events };
  }
}
