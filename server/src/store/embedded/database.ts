import { accessSync, constants, mkdirSync, realpathSync } from "node:fs";
import { type Database, type Key, type RootDatabase, open } from "lmdb";
import { StartupError } from "../../startup-error.js";
import { StoreUnavailable } from "../store.js";

const openHere = new Set<string>();

/** An LMDB folder that this process alone has open. */
export class EmbeddedDatabase {
  readonly folder: string;
  readonly #root: RootDatabase;
  readonly #onError: (error: Error) => void;
  #lastFailure: StoreUnavailable | null = null;

  constructor(dataDir: string, onError: (error: Error) => void) {
    this.#onError = onError;
    try {
      mkdirSync(dataDir, { recursive: true });
      accessSync(dataDir, constants.W_OK);
      this.folder = realpathSync(dataDir);
      if (openHere.has(this.folder)) throw inUse(this.folder);
      // Without `overlappingSync` a commit resolves only once it is flushed, and no reader sees it sooner.
      this.#root = open({ path: this.folder, noSubdir: false, overlappingSync: false, maxDbs: 16 });
    } catch (error) {
      if (error instanceof StartupError) throw error;
      throw new StartupError(`Cannot write to the data folder ${dataDir} (DATA_DIR): ${(error as Error).message}`);
    }
    if (this.#hasOtherReader()) {
      void this.#root.close();
      throw inUse(this.folder);
    }
    openHere.add(this.folder);
  }

  table<Value, Id extends Key>(name: string, encoding: "string" | "json" | "binary"): Database<Value, Id> {
    return this.#root.openDB<Value, Id>({ name, encoding });
  }

  /** Runs `change` in a transaction, which it shares with the others of this turn of the event loop. */
  async write<Result>(change: () => Result): Promise<Result> {
    try {
      const result = await this.#root.transaction(change);
      this.#lastFailure = null;
      return result;
    } catch (failure) {
      const { commitError } = failure as { commitError?: Promise<never> };
      const cause = (await commitError?.catch((reason: unknown) => reason)) ?? failure;
      const error = new StoreUnavailable(`Cannot write to ${this.folder}: ${(cause as Error).message}`);
      this.#onError(error);
      throw (this.#lastFailure = error);
    }
  }

  /** Rejects while writes are failing. The servers' heartbeat is a write, so there is always a recent one. */
  async check(): Promise<void> {
    if (this.#lastFailure) throw this.#lastFailure;
  }

  async close(): Promise<void> {
    await this.#root.close();
    openHere.delete(this.folder);
  }

  /** LMDB lists each process that has read, under a lock that the system releases however that process ends. */
  #hasOtherReader(): boolean {
    this.#root.doesExist("");
    this.#root.readerCheck();
    const processIds = this.#root.readerList().match(/^\s*\d+/gm) ?? [];
    return processIds.some((id) => Number(id) !== process.pid);
  }
}

function inUse(folder: string): StartupError {
  return new StartupError(
    `Another server is using the data folder ${folder}. Give this one its own DATA_DIR, or share a Redis with REDIS_URL.`,
  );
}
