import { type ManagerOptions, NodeWebSocket, type Socket, io } from "socket.io-client";
import type { Answer, ErrorBody } from "#shared/engine/protocol/messages.js";

/** How Socket.IO's protocol begins an event and an ack in the default namespace. */
const [EVENT, ACK] = ["42", "43"];

export interface TransportListener {
  /** What to say in the handshake of each connection. */
  auth(): object;
  heard(event: string, payload: unknown): void;
  lost(): void;
  failed(error: Error & { data?: ErrorBody }): void;
}

/** In a browser `NodeWebSocket` is the browser's own WebSocket. */
class DirectTransport extends NodeWebSocket {
  protected override onData(data: unknown): void {
    const isOurs = typeof data === "string" && (data.startsWith(EVENT) || data.startsWith(ACK));
    if (!isOurs) super.onData(data);
    else if (this.readyState === "open") (this.opts as { receive(packet: string): void }).receive(data);
  }

  sendNow(packet: string): void {
    if (this.readyState === "open") this.doWrite({ type: "message" }, packet);
  }
}

/**
 * A Socket.IO connection. The library does the handshake, the heartbeat and the reconnecting. Events and acks are taken
 * straight from its transport, because its layers of emitters cost a client more than all else that it does for a diff.
 */
export class Transport {
  readonly #socket: Socket;
  readonly #listener: TransportListener;
  readonly #awaited = new Map<number, (answer: Answer) => void>();
  #eventsSent = 0;

  constructor(url: string, listener: TransportListener) {
    this.#listener = listener;
    this.#socket = io(url, {
      transports: [DirectTransport],
      receive: (packet: string) => this.#receive(packet),
      forceNew: true,
      timeout: 5000,
      reconnectionDelay: 100,
      reconnectionDelayMax: 1500,
      auth: (give: (auth: object) => void) => give(listener.auth()),
    } as Partial<ManagerOptions>);
    this.#socket.on("connect_error", (error) => listener.failed(error));
    this.#socket.on("disconnect", () => {
      this.#awaited.clear();
      listener.lost();
    });
  }

  /** False once a server has refused or dismissed this client. Socket.IO then stops trying until `connect`. */
  get isTrying(): boolean {
    return this.#socket.active;
  }

  /** `json` is an array of the event's name and its payload. Only for a transport that has been welcomed. A lost one never answers. */
  send(json: string, answered: (answer: Answer) => void): void {
    const id = this.#eventsSent++;
    this.#awaited.set(id, answered);
    (this.#socket.io.engine.transport as DirectTransport).sendNow(`${EVENT}${id}${json}`);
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

  #receive(packet: string): void {
    if (!this.isTrying) return;
    const start = packet.indexOf("[");
    let body: unknown[];
    try {
      body = JSON.parse(packet.slice(start)) as unknown[];
    } catch {
      return this.replace();
    }
    try {
      if (packet.startsWith(EVENT)) return this.#listener.heard(body[0] as string, body[1]);
      const id = Number(packet.slice(ACK.length, start));
      const answered = this.#awaited.get(id);
      this.#awaited.delete(id);
      answered?.(body[0] as Answer);
    } catch (error) {
      // A listener's fault is still reported as uncaught, but not through the middle of the socket's parser.
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
