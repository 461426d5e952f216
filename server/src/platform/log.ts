import { type Logger, pino } from "pino";
import { plainLine } from "#shared/engine/core/text.js";
import { GameFault, GameUnavailable } from "#shared/engine/driver/faults.js";
import type { Settings } from "./settings.js";
import { NewerFormat } from "./store/format.js";
import { StoreUnavailable } from "./store/store.js";
import { newCache } from "./cache.js";

export type Log = Logger;

const REPEAT_AFTER_MS = 10_000;

/** JSON lines, or on a terminal just the messages. No payload, name or token is ever passed to it. */
export function openLog({ logLevel, logFormat = process.stdout.isTTY ? "text" : "json" }: Settings): Log {
  const options = { level: logLevel, formatters: { level: (level: string) => ({ level }) } };
  if (logFormat === "json") return pino(options, process.stdout);
  return pino(options, {
    write(line: string): void {
      const { level, msg, err } = JSON.parse(line) as { level: string; msg: string; err?: { stack?: string } };
      process.stdout.write(`${level === "info" ? "" : `${level}: `}${msg}${err?.stack ? `\n${err.stack}` : ""}\n`);
    },
  });
}

/** Logs faults. One that keeps happening, as in an outage, gets a line every ten seconds. */
export class FaultLog {
  readonly #log: Log;
  readonly #logged = newCache<true>(1000, REPEAT_AFTER_MS);

  constructor(log: Log) {
    this.#log = log;
  }

  storeFailed(error: NodeJS.ErrnoException): void {
    const message = `The store is unavailable: ${error.message || error.code}`;
    if (this.#isNews(message.replace(/\d+/g, ""))) this.#log.error(message);
  }

  /** A failure of the store has been logged where it happened. */
  report(error: unknown, job?: string): void {
    if (error instanceof GameFault) return this.#gameFailed(error);
    if (error instanceof StoreUnavailable || !this.#isNews(String(error))) return;
    if (error instanceof GameUnavailable) this.#log.warn(error.message);
    else if (error instanceof NewerFormat) this.#log.error(error.message);
    else
      this.#log.error(
        { err: error, job },
        job ? `The job ${job} failed, and is tried again.` : "Something went wrong inside the server.",
      );
  }

  #gameFailed({ message, cause, call }: GameFault): void {
    if (!this.#isNews(`${call?.roomId} ${call?.action} ${message}`)) return;
    const { game: _, ...where } = call ?? {};
    const known = Object.entries(where).filter(([, value]) => value !== null && value !== undefined);
    const place = known.map((field) => field.join(" ")).join(", ");
    const advice =
      call?.roomId === undefined ? "" : `. To see inside the match, run: duskhall admin export ${call.roomId}`;
    this.#log.error({ ...call, err: cause }, plainLine(place ? `${message} (${place})${advice}` : message));
  }

  #isNews(message: string): boolean {
    if (this.#logged.has(message)) return false;
    this.#logged.set(message, true);
    return true;
  }
}
