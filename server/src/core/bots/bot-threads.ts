import type { Piscina } from "piscina";
import { z } from "zod";
import type { Action } from "#shared/engine/protocol/state.js";
import type { Log } from "#server/platform/log.js";
import type { Settings } from "#server/platform/settings.js";
import type { BotJob } from "./bot-thread.js";
import { threadModule } from "./thread-module.js";

/** Beyond `BOT_THREADS`, for other rooms' bots while one hangs. */
export const SPARE_THREADS = 2;
const THREAD_HEAP_MB = 512;
/** A built-in bot is slow only on a busy machine, and its move is then worth the wait. */
const BUILT_IN_SECONDS = 60;

const action = z.object({ event: z.string(), payload: z.record(z.string(), z.unknown()).default({}) });

/** The threads in which bots think. Whatever goes wrong in one only fails that thought. */
export class BotThreads {
  readonly #settings: Settings;
  readonly #log: Log;
  #pool: Promise<Piscina<BotJob, string | null>> | null = null;

  constructor(settings: Settings, log: Log) {
    this.#settings = settings;
    this.#log = log;
  }

  /** Rejects if the bot throws, thinks for too long or gives something that is no action, or if no thread can start. */
  async think(job: BotJob, mayHang: boolean): Promise<Action | undefined> {
    const seconds = Math.max(this.#settings.botThinkSeconds, mayHang ? 0 : BUILT_IN_SECONDS);
    const pool = await (this.#pool ??= this.#open());
    const signal = AbortSignal.timeout(Math.round(seconds * 1000));
    const json = await pool.run(job, { signal }).catch((error: unknown) => {
      throw signal.aborted ? new Error(`It thought for more than ${seconds} s (BOT_THINK_SECONDS).`) : error;
    });
    if (json === null) return undefined;
    const choice = action.safeParse(JSON.parse(json));
    if (!choice.success) throw new Error("It must return an action: {event, payload}.");
    return choice.data;
  }

  async close(): Promise<void> {
    await (await this.#pool?.catch(() => null))?.destroy();
  }

  async #open(): Promise<Piscina<BotJob, string | null>> {
    const { Piscina } = await import("piscina");
    const { url, execArgv } = threadModule("bot-thread", import.meta.url);
    const pool = new Piscina<BotJob, string | null>({
      filename: url.href,
      execArgv,
      minThreads: 0,
      maxThreads: this.#settings.botThreads + SPARE_THREADS,
      idleTimeout: 60_000,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
    });
    return pool.on("error", (error: unknown) => {
      this.#log.error({ err: error }, "A thread for bots failed.");
      // The pool would keep its jobs for a thread that never comes. Destroying it fails them.
      if (pool.threads.length > 0) return;
      this.#pool = null;
      void pool.destroy();
    });
  }
}
