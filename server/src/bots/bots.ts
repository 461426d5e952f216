import { extname } from "node:path";
import type { Piscina } from "piscina";
import type { LoadedGame } from "#server/games/load.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { BotRequest } from "#shared/engine/driver/bots.js";
import type { Log } from "#server/log.js";
import type { Metrics } from "#server/metrics.js";
import type { CachedRoom } from "#server/rooms/cached-room.js";
import { botsInTurn } from "#server/rooms/schedule.js";
import type { BotJob } from "./bot-thread.js";

/** Plays the bots' seats, with ordinary commands. It thinks outside the room's queue, and hard and outside bots in a thread. */
export class Bots {
  readonly #threads: number;
  readonly #log: Log;
  readonly #metrics: Metrics;
  #pool: Promise<Piscina<BotJob, Action | undefined>> | null = null;

  constructor(threads: number, log: Log, metrics: Metrics) {
    this.#threads = threads;
    this.#log = log;
    this.#metrics = metrics;
  }

  /** Moves once for each of the seats. False if the room took none of the moves. */
  async play(room: CachedRoom, seatIds: string[]): Promise<boolean> {
    let moved = false;
    for (const seatId of seatIds) {
      const turn = await room.inspect((table, version) =>
        botsInTurn(table.state).includes(seatId)
          ? { game: room.game as LoadedGame, version, request: table.botRequest(seatId) }
          : null,
      );
      if (!turn) continue;
      const { state, actions } = turn.request;
      const playerId = state.seats[seatId]?.playerId as string;
      // The key makes one move of two, should another process be thinking about the same position.
      const send = async (action?: Action): Promise<boolean> =>
        action !== undefined &&
        (
          await room.commit(
            { type: "act", playerId, action, turnNumber: state.turn?.number },
            `${playerId} ${turn.version}`,
          )
        ).ok;
      const [fallback] = actions;
      const choice = (await this.#choose(turn.game, turn.request)) ?? fallback;
      if ((await send(choice)) || (room.stored?.version === turn.version && (await send(fallback)))) moved = true;
    }
    return moved;
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #choose(game: LoadedGame, request: BotRequest): Promise<Action | undefined> {
    const level = request.state.seats[request.seatId]?.level ?? "normal";
    if (request.actions.length === 1) return undefined;
    try {
      if (game.isBuiltIn && level !== "hard") return game.bots[level]?.(botTurn(request));
      const stopClock = this.#metrics.botSeconds.startTimer();
      const action = await (await (this.#pool ??= this.#openPool())).run({ source: game.source, level, request });
      stopClock();
      return action;
    } catch (error) {
      if ((error as Error).message === "Terminating worker thread") throw error;
      this.#log.error({ err: error, game: game.id }, "A bot failed, and makes its first legal move instead.");
      return undefined;
    }
  }

  async #openPool(): Promise<Piscina<BotJob, Action | undefined>> {
    const { Piscina } = await import("piscina");
    return new Piscina({
      filename: new URL(`./bot-thread${extname(import.meta.url)}`, import.meta.url).href,
      minThreads: 0,
      maxThreads: this.#threads,
      idleTimeout: 60_000,
      niceIncrement: 10,
    });
  }
}
