import { check } from "#shared/engine/core/check.js";
import type { BotRequest } from "#shared/engine/driver/bots.js";
import type { Game, Match, Surroundings } from "#shared/engine/driver/game.js";
import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { SecretRandom } from "#shared/engine/chance/secret-random.js";
import { lookUp } from "#shared/engine/core/text.js";
import { GameFault, GameUnavailable } from "#shared/engine/driver/faults.js";
import { type Action, type GameEvent, type RoomState, seatOf, type Pause } from "#shared/engine/protocol/state.js";
import { abort, abortByClock, beforeFirstMoves, withAnytimeAction, withWithdrawals } from "./aborting.js";
import { afterPlay } from "./after-play.js";
import { halt, intervene, afterAllOutages } from "./interventions.js";
import { isReadyToStart, runInLobby } from "./lobby.js";
import { settleOptions } from "./options.js";
import {
  type Change,
  type RoomCommand,
  type RoomRecord,
  type LobbyCommand,
  type PlayCommand,
  unchanged,
  type Outage,
  type Loan,
  type Guest,
} from "./record.js";
import { viewOf, mayAct, seatsOnTurn } from "./seat-view.js";
import { NOT_SEATED, seatsInOrder } from "./seats.js";
import { afterFiring, nextTimer } from "./timers.js";
import { noShows, withNoShows } from "./tournament-lobby.js";
import { pauseSentence } from "./result-words.js";
import { withLoan, withoutLoans, withSavedOf, asIfUnplayed } from "./loans.js";
import { withBanks, playedMs } from "./clocks.js";
import { withOpenSeats, seatLatecomer } from "./open-seats.js";
import { timeOut } from "./time-out.js";

const AT_ONCE_MS = 1;
const MOST_TIMERS_AT_ONCE = 500;
/** A player can still come back to a paused match, or give it up. */
const WHILE_PAUSED: RoomCommand["type"][] = ["sit", "leaveSeat", "readmit", "resign", "forfeit", "abort"];

/**
 * A room's rules, from its lobby to its result, for any game. It keeps no time and stores nothing: the server, the
 * arena and the terminal each hand it commands, and do what they will with the records that come out.
 */
export class Table {
  readonly game: Game;
  #record: RoomRecord;
  #match: Match | null = null;
  #seats: { of: object; loadouts: object; seats: Surroundings["seats"] } | null = null;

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
        ...(game.basedOn && { basedOn: game.basedOn }),
        hostId,
        hostReady: false,
        phase: "lobby",
        ...settled.state,
        quickMatch: false,
        seats: {},
        turn: null,
        result: null,
        outlook: null,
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

  /**
   * Carries out a command at the moment `now`, in epoch milliseconds. A refusal changes nothing. The match's time has
   * stood still during `outages`.
   */
  run(command: RoomCommand, now: number, outages?: Outage[]): Change {
    const before = this.#record;
    try {
      if (outages) this.#record = afterAllOutages(before, outages);
      if ("loan" in command && command.loan)
        this.#borrow("player" in command ? command.player.playerId : command.playerId, command.loan);
      const change = this.#changeFor(command, now);
      this.#record = change.ok ? change.record : before;
      return change;
    } catch (error) {
      this.#record = before;
      throw this.#faultOf(error);
    }
  }

  /** The moves open to a seat now: none outside its turn. */
  legalActions(seatId: string): Action[] {
    try {
      return mayAct(this.#record, seatId) ? this.#live(0).legalActions(seatId) : [];
    } catch (error) {
      throw this.#faultOf(error);
    }
  }

  /** Carries on from a match's secret that has been edited, as a test or an author may do. */
  rearrange(match: unknown, now: number): Change {
    const record = { ...this.#record, secret: { ...this.#record.secret, match } };
    this.#match = null;
    const change = afterPlay(this.game, this.#live(now, record), record, [], now);
    this.#record = change.record;
    return change;
  }

  /** The seed is a one-way image of the room's key, so it tells a bot nothing of the rolls to come. */
  botRequest(seatId: string): BotRequest {
    const { state, secret } = this.#record;
    const actions = this.legalActions(seatId);
    const move = this.#match?.movesMade?.() ?? state.turn?.number;
    const dice = SecretRandom.fromSeed(`${String(secret.givenOptions.seed ?? secret.key)}:bot:${seatId}:${move}`);
    return { state, view: viewOf(this.#record, seatId), seatId, actions, seed: dice.below(2 ** 31) };
  }

  /** A game that threw may have got halfway, so its match is restored from the record before it is used again. */
  #faultOf(error: unknown): Error {
    this.#match = null;
    return error instanceof GameUnavailable ? error : new GameFault(this.game.id, error);
  }

  /** Data that no longer fits the game keeps out its owner alone, and not everyone who sits down with them. */
  #borrow(playerId: string, loan: Loan): void {
    this.game.readSaved?.(loan.data);
    this.#record = withLoan(this.#record, playerId, loan);
  }

  #changeFor(command: RoomCommand, now: number): Change {
    const { paused, phase } = this.state;
    // While it is paused, the match's own time stands still.
    const matchTime = paused?.since ?? now;
    if (command.type === "halt" && command.cashOut && phase === "playing") {
      const match = this.#live(matchTime);
      match.cashOut?.();
      this.#record = withSavedOf(match, this.#record);
    }
    const intervention = intervene(this.#record, command, now);
    if (intervention) {
      this.#match = null;
      return intervention;
    }
    if (paused && !(phase === "lobby" ? ["sit"] : WHILE_PAUSED).includes(command.type))
      return refuseWhilePaused(paused);
    return this.#play(command as LobbyCommand | PlayCommand, matchTime);
  }

  #play(command: LobbyCommand | PlayCommand, now: number): Change {
    const { state } = this;
    switch (command.type) {
      case "act":
        return this.#act(command.playerId, command.action, command.turnNumber, now);
      case "resign":
        return this.#withdraw(command.playerId, "resignation", command.turnNumber, now);
      case "forfeit":
        return this.#withdraw(command.playerId, "forfeit", undefined, now);
      case "abort":
        return this.#refuseTurn() ?? abort(this.#record, command.playerId);
      case "timeOut":
        return this.#refuseTurn(command.turnNumber) ?? this.#timeOut(command.deadline, now);
      case "presence":
        return this.#refuseTurn() ?? this.#presence(command.seatId, command.isOnline, now);
      case "fire":
        return this.#fire(now);
      case "migrate":
        if (storedVersion(this.game, this.#record) >= (this.game.version ?? 1)) return unchanged(this.#record);
        return this.#refuseTurn() ?? afterPlay(this.game, this.#live(now), this.#record, [], now);
      case "sit":
        if (!state.turn || !state.joinable || seatOf(state, command.player.playerId) !== null) break;
        return state.paused ? refuseWhilePaused(state.paused) : this.#join(command.player, command.side, now);
      case "leaveSeat":
        if (state.turn && this.game.has?.leave) return this.#leave(command.playerId, now);
    }
    const absent = noShows(this.#record, command, now);
    if (absent.length > 0) return this.#startWithout(absent, command, now);
    const change = runInLobby(this.game, this.#record, command, now);
    if (!change.ok || !isReadyToStart(this.game, change.record)) return change;
    return { ...this.#start(change.record, change.events, now), seatId: change.seatId };
  }

  #live(now: number, record = this.#record): Match {
    const { state, secret } = record;
    this.#match ??= this.game.restore(state.board, secret.match, secret.gameOptions);
    this.#match.enter?.(surroundingsOf(record, this.#seatsIn(record), now));
    return this.#match;
  }

  /** Most commands leave the seats as they are. */
  #seatsIn(record: RoomRecord): Surroundings["seats"] {
    const { state, secret } = record;
    if (this.#seats?.of !== state.seats || this.#seats.loadouts !== secret.loadouts)
      this.#seats = { of: state.seats, loadouts: secret.loadouts, seats: seatsOf(record) };
    return this.#seats.seats;
  }

  #start(lobby: RoomRecord, earlier: GameEvent[], now: number): Change & { ok: true } {
    const record = beforeFirstMoves(this.game, withBanks({ ...lobby, state: withOpenSeats(this.game, lobby.state) }));
    const { gameOptions, givenOptions, key } = record.secret;
    const { seed } = givenOptions;
    const { match, events } = this.game.start({
      ...surroundingsOf(record, seatsOf(record), now),
      options: gameOptions,
      random: typeof seed === "number" ? SecretRandom.fromSeed(seed) : new SecretRandom({ key, position: 0 }),
    });
    this.#match = match;
    const started = { type: "started", message: "The match begins." };
    return afterPlay(this.game, match, record, [...earlier, started, ...events], now);
  }

  /** A no-show loses like anyone who forfeits, so the room has a result and a replay. */
  #startWithout(absent: string[], command: LobbyCommand, now: number): Change {
    const [seatId = "", ...others] = absent;
    const started = this.#start(withNoShows(this.#record, absent, command), [], now);
    if (started.record.state.result) return started;
    if (others.length > 0)
      return halt(asIfUnplayed(started.record), "aborted", "Nobody came, so the match is called off.");
    const noShow = { type: "noShow", seatId, message: `${this.state.seats[seatId]?.name} is not here to play.` };
    const match = this.#live(now, started.record);
    const outcome = match.withdraw(seatId, "forfeit", true);
    const events = [...(started.seatEvents ?? started.events), noShow, ...(outcome.ok ? outcome.events : [])];
    const change = afterPlay(this.game, match, started.record, events, now);
    // Their saved data was never lent, so what the other won or lost would come from nowhere.
    return {
      ...change,
      record: change.record.state.result ? asIfUnplayed(change.record) : withoutLoans(change.record),
    };
  }

  #refuseTurn(turnNumber?: number): Refusal | null {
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
    if (!isOutOfTurn && !seatsOnTurn(this.#record).includes(seatId))
      return refuse("NOT_YOUR_TURN", "It is not your turn.");

    const match = this.#live(now);
    const outcome = match.act(seatId, { event, payload: checked.value });
    if (!outcome.ok) return outcome;
    return isOutOfTurn
      ? afterPlay(game, match, withAnytimeAction(game, this.#record, seatId), outcome.events, now)
      : afterPlay(game, match, this.#record, outcome.events, now, seatId);
  }

  #withdraw(playerId: string, reason: "resignation" | "forfeit", turnNumber: number | undefined, now: number): Change {
    const seatId = seatOf(this.state, playerId);
    if (seatId === null) return NOT_SEATED;
    const refusal = this.#refuseTurn(turnNumber);
    if (refusal) return refusal;
    const match = this.#live(now);
    const outcome = match.withdraw(seatId, reason);
    return outcome.ok
      ? afterPlay(this.game, match, withWithdrawals(this.#record, [seatId]), outcome.events, now)
      : outcome;
  }

  #join(player: Guest, side: string, now: number): Change {
    const seated = seatLatecomer(this.#record, player, side);
    if (!seated.ok) return seated;
    const { record, events, seatId } = seated;
    const match = this.#live(now, record);
    const outcome = match.join?.(seatId as string) ?? refuse("WRONG_PHASE", "The match has already started.");
    return outcome.ok
      ? { ...afterPlay(this.game, match, record, [...events, ...outcome.events], now), seatId }
      : outcome;
  }

  #leave(playerId: string, now: number): Change {
    const seatId = seatOf(this.state, playerId);
    if (seatId === null) return NOT_SEATED;
    const { leavable, rated, tournament } = this.state;
    if (!leavable) {
      const code = tournament ? "TOURNAMENT_ROOM" : rated ? "RATED_ROOM" : "WRONG_PHASE";
      return refuse(code, "This match is for those who began it. You can still resign.");
    }
    const match = this.#live(now);
    return afterPlay(this.game, match, this.#record, match.leave?.(seatId) ?? [], now);
  }

  #presence(seatId: string, isOnline: boolean, now: number): Change {
    const { state, secret } = this.#record;
    const others = secret.offline?.filter((id) => id !== seatId) ?? [];
    if (!state.seats[seatId] || isOnline !== (secret.offline?.includes(seatId) ?? false))
      return unchanged(this.#record);
    const match = this.#live(now);
    const record = { state, secret: { ...secret, offline: isOnline ? others : [...others, seatId] } };
    return afterPlay(this.game, match, record, match.presence?.(seatId, isOnline) ?? [], now);
  }

  #timeOut(deadline: number | undefined, now: number): Change {
    if (deadline !== undefined && deadline !== this.state.turn?.deadline)
      return refuse("STALE_TURN", "The clock has been extended.");
    const match = this.#live(now);
    const aborted = abortByClock(this.#record);
    if (aborted) return aborted;
    const { record, events } = timeOut(match, this.#record);
    return afterPlay(this.game, match, record, events, now);
  }

  #fire(now: number): Change {
    const { state, secret } = this.#record;
    const next = nextTimer(secret);
    if (next === null || next.due > now) return refuse("STALE_TURN", "No timer is due.");
    const { timers, matchTime } = afterFiring(secret.timers ?? {}, next.name, now);
    const match = this.#live(matchTime);
    const events = match.fire?.(next.name) ?? [];
    const timersAtOnce = next.due - next.since <= AT_ONCE_MS ? (secret.timersAtOnce ?? 0) + 1 : undefined;
    const change = afterPlay(
      this.game,
      match,
      { state, secret: { ...secret, timers, timersAtOnce } },
      events,
      matchTime,
    );
    const following = nextTimer(change.record.secret);
    if ((timersAtOnce ?? 0) > MOST_TIMERS_AT_ONCE && following && following.due - following.since <= AT_ONCE_MS) {
      throw new Error(`The timer "${following.name}" keeps starting again with no wait.`);
    }
    return change;
  }
}

function seatsOf({ state, secret }: RoomRecord): Surroundings["seats"] {
  return seatsInOrder(state).map(([seatId, { name, side, playerId }]) => {
    return { seatId, name, side, playerId, loadout: secret.loadouts[seatId] ?? null };
  });
}

function surroundingsOf({ state, secret }: RoomRecord, seats: Surroundings["seats"], now: number): Surroundings {
  return {
    now: playedMs(secret, now),
    seats,
    saved: secret.saved ?? {},
    isDaily: state.daily !== undefined,
    isLeavable: state.leavable === true,
  };
}

export function refuseWhilePaused(paused: Pause): Refusal {
  return refuse("PAUSED", pauseSentence(paused));
}

/** The version of its game that stored a match. A lobby suits any. */
export function storedVersion(game: Game, { secret }: RoomRecord): number {
  return secret.match === null ? 1 : (game.versionOf?.(secret.match) ?? 1);
}
