import { type Listener, SimulatedRoom } from "#shared/engine/testing/simulated-room.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import type { BenchSetup, BenchStatus } from "#shared/engine/protocol/workbench.js";
import { type Moment, momentsOf } from "#shared/engine/testing/history.js";
import type { RoomCommand, RoomRecord } from "#shared/engine/room/record.js";
import { nextTimer } from "#shared/engine/room/timers.js";
import type { RoomState, Action } from "#shared/engine/protocol/state.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { Table } from "#shared/engine/room/table.js";
import { mayAct } from "#shared/engine/room/seat-view.js";
import { lookUp } from "#shared/engine/core/text.js";
import type { MatchEvent } from "#shared/engine/driver/game.js";
import { GameFault } from "#shared/engine/driver/faults.js";
import { guardOf } from "#server/core/games/guard.js";
import type { LoadedGame } from "#server/core/games/load.js";
import { newId } from "#server/platform/ids.js";
import { TaskQueue } from "#server/platform/task-queue.js";
import { accepted, UsageError } from "#cli/common/usage-error.js";
import { fillSeats } from "#cli/common/fill-seats.js";
import { Timeline } from "./timeline.js";

const BOT_PAUSE_MS = 400;
const LIMIT_SECONDS = { rules: 2, bots: 60 };

/** An error's words, with the stack of its first cause, which is in the game's own code. */
export function described(thrown: unknown): BenchStatus["error"] {
  let root = (thrown as Error).cause;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  return { message: (thrown as Error).message, stack: (root instanceof Error && root.stack) || "" };
}

/** A match on a clock that can be held, with no store. Its work runs in order, and survives rules that throw or hang. */
export class Bench {
  game: LoadedGame;
  setup: BenchSetup;
  timeline!: Timeline;
  /** The versions of the export that it opened. */
  exported: Moment[] | null = null;
  /** By seat: the name of the bot that plays it. */
  readonly bots = new Map<string, string>();
  error: BenchStatus["error"] = null;
  notice: string | null = null;
  /** What the rules last failed at: a command, or with none a timer or a clock. */
  failed: { command: RoomCommand | null; at: number } | null = null;
  /** Called after each step, and after any other change. */
  onChange: () => void = () => undefined;
  readonly #queue = new TaskQueue();
  /** The real time less the match's. Null while the clock is held. */
  #offset: number | null = null;
  #now = 0;
  #room: SimulatedRoom | null = null;
  #botsAt = 0;

  constructor(game: LoadedGame, setup: BenchSetup) {
    this.game = game;
    this.setup = setup;
  }

  get record(): RoomRecord {
    return this.timeline.current.record;
  }

  get isHeld(): boolean {
    return this.#offset === null;
  }

  /** Until the next timer or the turn's clock runs out. */
  get waitMs(): number | null {
    const due = Math.min(this.record.state.turn?.deadline ?? Infinity, nextTimer(this.record.secret)?.due ?? Infinity);
    return due === Infinity ? null : Math.max(0, due - this.#time());
  }

  /** What viewers get: with its deadline in real time, or with no clock running while that is held. */
  shown(state: RoomState): RoomState {
    const { turn } = state;
    if (!turn || turn.deadline === null) return state;
    return {
      ...state,
      turn:
        this.#offset === null
          ? { ...turn, deadline: null, seconds: 0 }
          : { ...turn, deadline: turn.deadline + this.#offset },
    };
  }

  restart(setup: BenchSetup): Promise<unknown> {
    return this.#work(() => {
      this.timeline = new Timeline([this.#firstMoment(setup)]);
      [this.setup, this.exported, this.notice] = [setup, null, null];
      this.#goTo(0, false);
    }, false);
  }

  openExport(from: unknown): void {
    this.exported = momentsOf(this.game, from);
    this.timeline = new Timeline([...this.exported]);
    this.#goTo(Infinity, true);
  }

  /** Runs the match's commands again: under these rules, or else under the same. */
  rerun(game = this.game): Promise<unknown> {
    return this.#work(
      () => {
        this.game = game;
        const difference = this.timeline.rerun(game, this.exported ? undefined : this.#firstMoment(this.setup));
        this.notice = difference
          ? `Today's rules differ. ${difference.message}`
          : "Today's rules give every step the same outcome.";
        this.#goTo(this.timeline.current.version, this.isHeld);
      },
      false,
      LIMIT_SECONDS.bots,
    );
  }

  /** It holds the clock, or a timer would drop the steps after this one. */
  goTo(version: number): Promise<unknown> {
    return this.#work(() => this.#goTo(version, true), false);
  }

  hold(isHeld: boolean): Promise<unknown> {
    return this.#work(() => (this.#offset = isHeld ? null : Date.now() - this.#now));
  }

  skip(): Promise<unknown> {
    return this.#work(() => {
      const wait = this.waitMs ?? 0;
      if (this.#offset !== null) this.#offset -= wait;
      this.#pass(wait);
    });
  }

  async run(command: RoomCommand): Promise<Outcome<{ version: number }>> {
    const change = await this.#work(() => {
      this.failed = { command, at: this.#now };
      return this.#live().run(command);
    });
    if (!change) return refuse("INTERNAL", "The game failed to do that. The workbench says why.");
    return change.ok ? { ok: true, version: this.timeline.current.version } : change;
  }

  /** It looks at a copy, so that looking back along the timeline changes nothing. */
  legalActions(seatId: string): Promise<Action[]> {
    const ask = (): Action[] => new Table(this.game, this.record).legalActions(seatId);
    return this.#guarded(ask, LIMIT_SECONDS.rules).catch((error: unknown) => (this.fail(error), []));
  }

  /** Lets timers run out and bots move, as far as their time has come. */
  async tick(): Promise<void> {
    if (!this.isHeld && this.waitMs === 0) await this.#work(() => undefined);
    if (this.error || !this.timeline.isAtEnd || Date.now() < this.#botsAt) return;
    for (const [seatId, name] of this.bots) if (mayAct(this.record, seatId)) await this.#playBot(seatId, name);
  }

  fail(thrown: unknown): void {
    this.error = described(thrown);
    this.onChange();
  }

  async #playBot(seatId: string, name: string): Promise<void> {
    this.#botsAt = Date.now() + BOT_PAUSE_MS;
    const { game, record } = this;
    const think = (): Action | undefined => {
      const request = new Table(game, record).botRequest(seatId);
      return lookUp(game.bots, name)?.(botTurn(request)) ?? request.actions[0];
    };
    const choice = await this.#guarded(think, LIMIT_SECONDS.bots).catch((error: unknown) => this.fail(error));
    if (!choice || !mayAct(this.record, seatId)) return;
    const action = { event: choice.event, payload: choice.payload ?? {} };
    const outcome = await this.run({ type: "act", playerId: record.state.seats[seatId]?.playerId as string, action });
    if (!outcome.ok && !this.error)
      this.fail(new Error(`The move of the ${name} bot in ${seatId} was refused. ${outcome.message}`));
  }

  #time(): number {
    return this.#offset === null ? this.#now : Math.max(this.#now, Date.now() - this.#offset);
  }

  #pass(ms: number): void {
    this.#now += ms;
    this.failed = { command: null, at: this.#now };
    if (this.#room || this.waitMs === 0) this.#live().advance(this.#now - this.#live().now);
  }

  #goTo(version: number, isHeld: boolean): void {
    this.timeline.goTo(version);
    [this.#room, this.#now] = [null, this.timeline.current.at];
    this.#offset = isHeld ? null : Date.now() - this.#now;
  }

  #live(): SimulatedRoom {
    if (this.#room) return this.#room;
    const heard: Listener["heard"] = (events, record, command, at) => {
      this.timeline.add({ events, record, command, at });
      this.notice = null;
      this.onChange();
    };
    this.#room = SimulatedRoom.resume(this.game, this.record, this.timeline.current.at, { heard });
    this.#room.advance(this.#now - this.#room.now);
    return this.#room;
  }

  #firstMoment({ players, seed, options }: BenchSetup): Moment {
    const { game } = this;
    const { gameOptions } = accepted(Table.open(game, "", options)).table.record.secret;
    const seated = fillSeats(game.seating(gameOptions), players).map(({ side }, at) => ({
      side,
      name: `Player ${at + 1}`,
    }));
    let events: MatchEvent[] = [];
    const { room } = accepted(
      SimulatedRoom.start(game, { ...options, seed }, seated, { heard: (last) => void (events = last) }),
    );
    return { version: 0, at: 0, command: null, record: room.table.record, events };
  }

  #guarded<Value>(work: () => Value, handlerSeconds: number): Promise<Value> {
    return guardOf({ handlerSeconds })({ game: this.game.id, action: newId() }, work);
  }

  /** Gives undefined if the rules failed, which holds the clock. Unless `catchesUp`, the time that has passed is dropped. */
  #work<Value>(work: () => Value, catchesUp = true, limitSeconds = LIMIT_SECONDS.rules): Promise<Value | undefined> {
    return this.#queue.run(async () => {
      try {
        const value = await this.#guarded(() => {
          this.failed = null;
          if (catchesUp) this.#pass(this.#time() - this.#now);
          return work();
        }, limitSeconds);
        [this.error, this.failed] = [null, null];
        this.onChange();
        return value;
      } catch (error) {
        [this.#room, this.#offset] = [null, null];
        this.fail(
          error instanceof GameFault && error.cause instanceof UsageError ? new Error(error.cause.message) : error,
        );
        return undefined;
      }
    });
  }
}
