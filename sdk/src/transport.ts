import { type Socket, io } from "socket.io-client";
import type { Answer, ErrorBody } from "#shared/engine/protocol/messages.js";

export interface TransportListener {
  /** What to say in the handshake of each connection. */
  auth(): Promise<object>;
  heard(event: string, payload: unknown): void;
  lost(): void;
  failed(error: Error & { data?: ErrorBody }): void;
}

/** A listener's fault is still reported as uncaught, but not from the middle of the library's work. */
function shielded(listen: () => void): void {
  try {
    listen();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

/** Socket.IO would take the path of a URL for a namespace. Here it is where the hall is on its site. */
export function socketAt(url: string, options: Parameters<typeof io>[1]): Socket {
  const [, site = "", path = "", query = ""] = /^((?:\w*:?\/\/)?[^/?#]*)([^?#]*?)\/*([?#].*)?$/.exec(url) ?? [];
  return io(`${site}/${query}`, { ...options, path: `${path}/socket.io` });
}

/** A Socket.IO connection that reconnects. Events and answers are handed on in the order in which they were sent. */
export class Transport {
  readonly #socket: Socket;

  constructor(url: string, listener: TransportListener) {
    this.#socket = socketAt(url, {
      transports: ["websocket"],
      forceNew: true,
      timeout: 5000,
      reconnectionDelay: 100,
      reconnectionDelayMax: 1500,
      auth: (give) => void this.#introduce(listener, give),
    });
    this.#socket.onAny((event: string, payload: unknown) => shielded(() => listener.heard(event, payload)));
    this.#socket.on("connect_error", (error) => listener.failed(error));
    this.#socket.on("disconnect", () => {
      // The library would send these on the next connection, when the outbox may have given them up.
      this.#socket.sendBuffer = [];
      listener.lost();
    });
  }

  /** False once a server has refused or dismissed this client. Socket.IO then stops trying until `connect`. */
  get isTrying(): boolean {
    return this.#socket.active;
  }

  /** Only for a connection that has been welcomed. A lost one never answers. */
  send(event: string, payload: object, answered: (answer: Answer) => void): void {
    try {
      this.#socket.emit(event, payload, (answer: Answer) => shielded(() => answered(answer)));
    } catch (error) {
      // Socket.IO keeps some names, such as `disconnect`, for itself.
      answered({ ok: false, error: { code: "INVALID", message: `event: ${(error as Error).message}` } });
    }
  }

  connect(): void {
    this.#socket.connect();
  }

  /** Gives this connection up for dead, and makes another. */
  replace(): void {
    this.#socket.io.engine.close();
  }

  close(): void {
    this.#socket.disconnect();
  }

  /** The connection may have been closed or replaced by the time that `auth` answers. */
  async #introduce(listener: TransportListener, give: (auth: object) => void): Promise<void> {
    const { engine } = this.#socket.io;
    const isWanted = (): boolean => this.isTrying && engine === this.#socket.io.engine && engine.readyState === "open";
    try {
      const auth = await listener.auth();
      if (isWanted()) give(auth);
    } catch (error) {
      if (!isWanted()) return;
      this.close();
      const message = `The auth function failed: ${error instanceof Error ? error.message : String(error)}`;
      listener.failed(Object.assign(new Error(message), { data: { code: "UNAVAILABLE", message } }));
    }
  }
}
