import { createHash } from "node:crypto";
import { StoreUnavailable } from "#server/store/store.js";
import type { RedisClient } from "./connect.js";

/** Short enough for a client to hear `UNAVAILABLE` within 3 s. */
const PATIENCE_MS = 2000;

export type Argument = string | number | Buffer;
export type Script<Reply> = (keys: string[], args: Argument[]) => Promise<Reply>;

/** The command connection, with a bound on every wait. A call that timed out can still run later. */
export class RedisConnection {
  readonly client: RedisClient;
  /** How often a call has failed, or a node of a cluster has gone. */
  mishaps = 0;
  readonly #onError: (error: Error) => void;
  readonly #waiting = new Set<() => void>();

  constructor(client: RedisClient, onError: (error: Error) => void) {
    this.client = client;
    this.#onError = onError;
    client.on("error", onError);
    client.on("-node", () => this.mishaps++);
    client.on("ready", () => {
      for (const send of this.#waiting) send();
      this.#waiting.clear();
    });
  }

  call<Reply>(command: (client: RedisClient) => Promise<Reply>): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const fail = (cause: Error): void => {
        clearTimeout(timer);
        this.#waiting.delete(send);
        const error = new StoreUnavailable(cause.message.startsWith("OOM") ? "Redis is out of memory" : cause.message);
        this.mishaps++;
        this.#onError(error);
        reject(error);
      };
      const send = (): void => {
        command(this.client).then((reply) => {
          clearTimeout(timer);
          resolve(reply);
        }, fail);
      };
      const timer = setTimeout(() => fail(new Error("Redis did not answer in time")), PATIENCE_MS);
      if (this.client.status === "ready") send();
      else this.#waiting.add(send);
    });
  }

  /** A Lua script, loaded again whenever Redis has forgotten it. */
  script<Reply>(lua: string): Script<Reply> {
    const name = `script${createHash("sha1").update(lua).digest("hex")}`;
    this.client.defineCommand(name, { lua });
    const scripts = this.client as unknown as Record<string, (...args: unknown[]) => Promise<Reply>>;
    const run = (scripts[name] as (...args: unknown[]) => Promise<Reply>).bind(this.client);
    return (keys, args) => this.call(() => run(keys.length, keys, args));
  }
}
