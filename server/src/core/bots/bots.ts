import { type BotRequest, botTurn } from "#shared/engine/driver/bots.js";
import { GameFault, GameUnavailable } from "#shared/engine/driver/faults.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { LoadedGame } from "#server/core/games/load.js";
import type { Log } from "#server/platform/log.js";
import type { Metrics } from "#server/platform/metrics.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";
import { botsInTurn } from "#server/core/rooms/meter.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import type { Settings } from "#server/platform/settings.js";
import type { RoomLogs } from "#server/platform/store/store.js";
import { FairQueue } from "#server/platform/fair-queue.js";
import { clock } from "#server/platform/clock.js";
import { BotThreads, SPARE_THREADS } from "./bot-threads.js";

/** How long cheap bots may keep the main thread from players and clocks. */
const SLICE_MS = 4;
/** A ticking room is a new position many times a second. Bots that could not move there try again after this long. */
const REST_MS = 1000;
/** After so many failures running, a room's bots are no longer asked. */
const MOST_FAILURES = 3;

interface BotContext {
  settings: Settings;
  logs: RoomLogs;
  log: Log;
  metrics: Metrics;
  now(): number;
  inBackground(work: Promise<unknown>): void;
}

/** The moves to try, the best first, and the room that they were chosen in. */
interface Thought {
  stored: StoredRoom;
  actions: Action[];
}

/** What is noted of a room whose bots cannot move at this version. */
export function stuckMark({ version }: StoredRoom): string {
  return `stuck ${version}`;
}

/**
 * Plays the bots' seats, with ordinary commands. Hard and outside bots think in threads, and the cheap built-in ones in
 * slices of the main thread. Either way, rooms' owners get equal shares of the time.
 */
export class Bots {
  readonly #context: BotContext;
  readonly #threads: BotThreads;
  readonly #inThreads: FairQueue;
  readonly #onMainThread = new FairQueue(1);
  readonly #playing = new Set<string>();
  readonly #stuckAt = new WeakMap<CachedRoom, number>();
  readonly #failures = new WeakMap<CachedRoom, number>();
  #sliceEndsAt = 0;
  #isClosed = false;

  constructor(context: BotContext) {
    this.#context = context;
    this.#threads = new BotThreads(context.settings, context.log);
    this.#inThreads = new FairQueue(context.settings.botThreads, SPARE_THREADS);
  }

  /** Has each bot in turn move once, in the background, unless they are at it already. */
  cue(room: CachedRoom): void {
    if (!room.canPlay || this.#playing.has(room.id) || this.isResting(room)) return;
    this.#playing.add(room.id);
    this.#context.inBackground(this.#play(room, room.stored as StoredRoom));
  }

  /** Whether the room ticks, and its bots have just been unable to move. */
  isResting(room: CachedRoom): boolean {
    const isTicking = room.stored?.record.secret.timers !== undefined;
    return isTicking && clock.elapsed() - (this.#stuckAt.get(room) ?? -Infinity) < REST_MS;
  }

  /** What a game's `hint` would play. The thought counts against the share of whoever asks. */
  hint(
    asker: { playerId: string; address: string },
    game: LoadedGame,
    request: BotRequest,
  ): Promise<Action | undefined> {
    return this.#inThreads.run(asker, () => this.#inThread(game, null, request));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#threads.close();
  }

  async #play(room: CachedRoom, stored: StoredRoom): Promise<void> {
    const { logs, now } = this.#context;
    const moves: boolean[] = [];
    try {
      for (const seatId of botsInTurn(stored.record)) moves.push(await this.#move(room, seatId));
    } finally {
      this.#playing.delete(room.id);
    }
    const latest = room.stored;
    if (this.#isClosed || !latest || (moves.at(-1) && latest.meter.botsSince.version === latest.version)) return;
    const failures = this.#failures.get(room) ?? 0;
    const isStuck = latest.version === stored.version && (failures === 0 || failures >= MOST_FAILURES);
    const isSameTurn = latest.record.state.turn?.number === stored.record.state.turn?.number;
    if (isSameTurn && !moves.includes(true)) this.#stuckAt.set(room, clock.elapsed());
    // Unless they are stuck, they are looked at again: a cue that came while they were thinking was dropped.
    await logs.postpone(room.id, latest.head, now(), isStuck ? stuckMark(latest) : "");
  }

  /** False if the room took no move. */
  async #move(room: CachedRoom, seatId: string): Promise<boolean> {
    const thought = await this.#thinkInTurn(room, seatId);
    if (!thought) return false;
    const { state } = thought.stored.record;
    const playerId = state.seats[seatId]?.playerId as string;
    // This makes one move of two, should another process be thinking about the same position.
    const isSamePosition = ({ meter }: StoredRoom): boolean =>
      meter.botsSince.version === thought.stored.meter.botsSince.version;
    for (const action of thought.actions) {
      if (this.#isClosed) break;
      try {
        const outcome = await room.commit(
          { type: "act", playerId, action, turnNumber: state.turn?.number },
          null,
          isSamePosition,
        );
        if (outcome.ok || outcome.code === "STALE_TURN") return outcome.ok;
      } catch (error) {
        this.#gameFailed(error);
      }
    }
    return false;
  }

  #thinkInTurn(room: CachedRoom, seatId: string): Promise<Thought | null> {
    const { stored, game } = room;
    if (!stored || !game) return Promise.resolve(null);
    const { hostId, seats } = stored.record.state;
    const owner = stored.owner ?? { playerId: hostId };
    if (game.isBuiltIn && seats[seatId]?.level !== "hard") {
      const choose = (request: BotRequest): Promise<Action | undefined> =>
        room.ask("bots", seatId, () => game.bots[levelOf(request)]?.(botTurn(request)));
      return this.#onMainThread.run(owner, () => this.#think(room, seatId, choose));
    }
    const stopClock = this.#context.metrics.botSeconds.startTimer();
    const choose = (request: BotRequest): Promise<Action | undefined> =>
      this.#inThread(game, levelOf(request), request, request.state.turn?.deadline ?? Infinity);
    return this.#inThreads.run(owner, () => this.#think(room, seatId, choose)).finally(stopClock);
  }

  /** A search gets half of the time that there is, so that slow rules make it weaker and not late. */
  #inThread(
    game: LoadedGame,
    level: string | null,
    request: BotRequest,
    deadline = Infinity,
  ): Promise<Action | undefined> {
    const { settings, now } = this.#context;
    const mostMs = Math.min(settings.botThinkSeconds * 1000, deadline - now()) / 2;
    return this.#threads.think({ source: game.source, level, request, mostMs }, !game.isBuiltIn);
  }

  /** Looks at the room only now, since it may have moved on during the wait. */
  async #think(
    room: CachedRoom,
    seatId: string,
    choose: (request: BotRequest) => Promise<Action | undefined>,
  ): Promise<Thought | null> {
    if (clock.elapsed() > this.#sliceEndsAt) {
      await new Promise(setImmediate);
      this.#sliceEndsAt = clock.elapsed() + SLICE_MS;
    }
    const { stored } = room;
    if (this.#isClosed || !stored || !botsInTurn(stored.record).includes(seatId)) return null;
    let request;
    try {
      request = await room.ask("legalActions", seatId, (table) => table.botRequest(seatId));
    } catch (error) {
      this.#gameFailed(error);
      return null;
    }
    const failures = this.#failures.get(room) ?? 0;
    const fallback = request.actions.slice(0, 1);
    if (request.actions.length === 1 || failures >= MOST_FAILURES) return { stored, actions: fallback };
    try {
      const choice = await choose(request);
      this.#failures.delete(room);
      return { stored, actions: choice ? [choice, ...fallback] : fallback };
    } catch (error) {
      if (this.#isClosed) return null;
      const { id } = room.game as LoadedGame;
      this.#failures.set(room, failures + 1);
      this.#context.log.error(
        { err: error, game: id, roomId: room.id, seatId, action: "bots", version: stored.version },
        `A bot of "${id}" failed in the room ${room.id}, and makes its first legal move if it has one.`,
      );
      return { stored, actions: fallback };
    }
  }

  /** A game that fails at a bot's move leaves the bot without that move. Any other error is thrown on. */
  #gameFailed(error: unknown): void {
    if (!(error instanceof GameFault || error instanceof GameUnavailable)) throw error;
    this.#context.inBackground(Promise.reject(error));
  }
}

function levelOf({ state, seatId }: BotRequest): string {
  return state.seats[seatId]?.level ?? "normal";
}
