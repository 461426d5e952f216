import type { Settings } from "#server/settings.js";
import { RateLimit, type TooFast } from "./rate-limit.js";

const COMMAND_BURST_SECONDS = 5;
const CHAT_BURST = 5;
const FORGET_EVERY_MS = 10_000;

type Kind = "commands" | "chat" | "connections" | "rooms";

/** The rate limits, counted by each process for itself. Chat stays limited even with `RATE_LIMITS=off`. */
export class Limits {
  readonly #settings: Settings;
  readonly #rates: Record<Kind, RateLimit>;
  readonly #open = new Map<string, number>();
  readonly #timer: NodeJS.Timeout;

  constructor(settings: Settings) {
    const { commandsPerSecond, chatMessagesPerMinute, connectionsPerMinute, roomsPerMinute } = settings;
    this.#settings = settings;
    this.#rates = {
      commands: new RateLimit("commands", commandsPerSecond, commandsPerSecond * COMMAND_BURST_SECONDS),
      chat: new RateLimit("chat messages", chatMessagesPerMinute / 60, Math.max(CHAT_BURST, chatMessagesPerMinute / 4)),
      connections: new RateLimit("new connections from your address", connectionsPerMinute / 60, connectionsPerMinute),
      rooms: new RateLimit("new rooms from your address", roomsPerMinute / 60, roomsPerMinute),
    };
    const forget = (): void => Object.values(this.#rates).forEach((rate) => rate.forgetRested());
    this.#timer = setInterval(forget, FORGET_EVERY_MS).unref();
  }

  spend(kind: Kind, key: string): TooFast | null {
    return this.#settings.rateLimits || kind === "chat" ? this.#rates[kind].spend(key) : null;
  }

  /** Counts a connection in. Unless it is refused, `disconnect` must follow. */
  connect(address: string): TooFast | null {
    const { rateLimits, maxConnectionsPerAddress: limit } = this.#settings;
    const open = this.#open.get(address) ?? 0;
    if (rateLimits && open >= limit) {
      const message = `Your address has its limit of ${limit} connections open.`;
      return { ok: false, code: "RATE_LIMITED", message, retryAfterMs: 5000 };
    }
    const refusal = this.spend("connections", address);
    if (!refusal) this.#open.set(address, open + 1);
    return refusal;
  }

  disconnect(address: string): void {
    const open = (this.#open.get(address) ?? 1) - 1;
    if (open === 0) this.#open.delete(address);
    else this.#open.set(address, open);
  }

  close(): void {
    clearInterval(this.#timer);
  }
}
