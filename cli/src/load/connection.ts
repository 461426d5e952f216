import { setTimeout as delay } from "node:timers/promises";
import type { Socket } from "socket.io-client";
import { socketAt } from "#sdk/transport.js";
import { newCommandId } from "#sdk/outbox.js";
import type { Answer, ErrorBody, Welcome } from "#shared/engine/protocol/messages.js";
import type { DelayKind, Meter } from "./meter.js";

const PATIENCE_MS = 10_000;
const TIDYING_MS = 3000;
const RETRY_MS = 1000;
const WORTH_RETRYING = ["RATE_LIMITED", "UNAVAILABLE", "NO_ANSWER", "DISCONNECTED"];
/** What the system says when this machine, and not the server, can open no more connections. */
const OUT_OF_SOCKETS = /\b(EMFILE|ENFILE|EADDRNOTAVAIL|ENOBUFS)\b/;

type ConnectError = Error & { data?: ErrorBody; description?: { message?: string } };

/** One guest's connection. It resends as the SDK does, but counts each refusal that the SDK would hide. */
export class Connection {
  readonly socket: Socket;
  readonly #meter: Meter;
  #isWelcomed = false;

  constructor(server: string, name: string, meter: Meter) {
    this.#meter = meter;
    const settings = { forceNew: true, autoConnect: false, reconnection: false, timeout: PATIENCE_MS };
    this.socket = socketAt(server, { ...settings, transports: ["websocket"], auth: { name } });
    this.socket.on("welcome", ({ token }: Welcome) => {
      this.socket.auth = { token };
      this.#isWelcomed = true;
      meter.addConnections(1);
    });
    this.socket.on("disconnect", (reason) => {
      if (!this.#isWelcomed) return;
      if (reason !== "io client disconnect") meter.fail("connection", { code: "DISCONNECTED", message: reason });
      this.#isWelcomed = false;
      meter.addConnections(-1);
    });
  }

  /** A definite answer, timed from the first attempt. Throws once `signal` has stopped the run. */
  async send<Details>(
    event: string,
    payload: object,
    signal: AbortSignal,
    kind: DelayKind = "other",
  ): Promise<Answer<Details>> {
    const command = { ...payload, commandId: newCommandId() };
    let sentAt: number | undefined;
    for (;;) {
      await this.#connect(signal);
      sentAt ??= performance.now();
      const answer = await this.#attempt<Details>(event, command, PATIENCE_MS);
      if (answer.ok) this.#meter.time(kind, performance.now() - sentAt);
      if (answer.ok || !WORTH_RETRYING.includes(answer.error.code)) return answer;
      if (answer.error.code !== "DISCONNECTED") this.#meter.fail(kind === "move" ? "move" : event, answer.error);
      await pause(answer.error, signal);
    }
  }

  /** For tidying up: tried once, and not measured. */
  async sendOnce(event: string, payload: object): Promise<void> {
    if (this.#isWelcomed) await this.#attempt(event, payload, TIDYING_MS);
  }

  close(): void {
    this.socket.disconnect();
  }

  async #attempt<Details>(event: string, payload: object, patienceMs: number): Promise<Answer<Details>> {
    try {
      return (await this.socket.timeout(patienceMs).emitWithAck(event, payload)) as Answer<Details>;
    } catch {
      const code = this.socket.connected ? "NO_ANSWER" : "DISCONNECTED";
      return { ok: false, error: { code, message: `No answer within ${patienceMs / 1000} s.` } };
    }
  }

  async #connect(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    while (!this.#isWelcomed) {
      const startedAt = performance.now();
      const error = await this.#handshake();
      if (error === null) return this.#meter.time("connect", performance.now() - startedAt);
      this.close();
      this.#meter.fail("connect", error);
      await pause(error, signal);
    }
  }

  #handshake(): Promise<ErrorBody | null> {
    const { socket } = this;
    return new Promise((resolve) => {
      const settle = (error: ErrorBody | null): void => {
        clearTimeout(timer);
        socket.off("welcome", welcomed).off("connect_error", refused).off("disconnect", dropped);
        resolve(error);
      };
      const welcomed = (): void => settle(null);
      const refused = (error: ConnectError): void => settle(causeOf(error));
      // This is how a server whose store is down turns a connection away.
      const dropped = (): void => settle({ code: "UNAVAILABLE", message: "The connection closed before the welcome." });
      const timer = setTimeout(() => settle({ code: "NO_ANSWER", message: "No welcome came." }), PATIENCE_MS);
      socket.on("welcome", welcomed).on("connect_error", refused).on("disconnect", dropped).connect();
    });
  }
}

function causeOf({ data, description, message }: ConnectError): ErrorBody {
  if (data?.code) return data;
  const cause = description?.message ?? message;
  if (OUT_OF_SOCKETS.test(cause)) return { code: "OUT_OF_SOCKETS", message: cause };
  return { code: /response: (40[03]|429)/.test(cause) ? "HANDSHAKE_REFUSED" : "UNREACHABLE", message: cause };
}

/** With a little chance added, so that those who were refused together do not come back together. */
function pause({ retryAfterMs = RETRY_MS }: ErrorBody, signal: AbortSignal): Promise<void> {
  return delay(retryAfterMs * (1 + Math.random() / 2), undefined, { signal });
}
