import { EventEmitter } from "node:events";
import { IncomingMessage, ServerResponse } from "node:http";
import type { Machine, World } from "./world.js";

/** What the wire knows of one connection. */
export interface Line {
  auth: any;
  address: string;
  playerId?: string;
  token?: string;
  deviceId?: string;
  /** The rooms that it surely follows, each with the time since when. */
  rooms: Map<string, number>;
  /** The latest of each event. */
  told: Record<string, any>;
  /** By `upTime`. */
  welcomedAt?: number;
  openedAt: number;
  closedAt?: number;
  cut(): void;
}

export interface Tap {
  knocked(line: Line): void;
  turnedAway(line: Line, code: string): void;
  sent(line: Line, event: string, payload: any): void;
  /** As the server sends it, whether or not it arrives. */
  answered(line: Line, event: string, payload: any, answer: any, sentAt: number): void;
  heard(line: Line, event: string, payload: any, text: string): void;
}

interface Listener {
  machine: Machine;
  app: (request: IncomingMessage, response: ServerResponse) => void;
  sockets?: EventEmitter & { admit: (socket: any, next: (error?: any) => void) => void };
}

/** Stands in for TCP and for Socket.IO's handshake, at both ends. The server's own framing and the SDK run as they are. */
export class Network {
  readonly lines = new Set<Line>();
  tap!: Tap;
  readonly #world: World;
  #listeners: Listener[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  /** The modules that a server gets. */
  serverSide(machine: Machine) {
    const listener = { machine } as Listener;
    const createServer = () => {
      const http = Object.assign(new EventEmitter(), {
        listen: () => {
          listener.app = (request, response) => http.emit("request", request, response);
          this.#listeners.push(listener);
          queueMicrotask(() => http.emit("listening"));
          return http;
        },
        address: () => ({ port: 3000 }),
        close: (done: () => void) => (
          (this.#listeners = this.#listeners.filter((other) => other !== listener)),
          done()
        ),
        closeAllConnections: () => undefined,
      });
      return http;
    };
    class Engine {
      close() {}
    }
    class Server extends EventEmitter {
      bind = () => this;
      use(admit: any) {
        listener.sockets = Object.assign(this, { admit });
      }
    }
    return { "node:http": { createServer }, "socket.io": { Server }, "engine.io": { Server: Engine } };
  }

  /** Its connections end. */
  died(machine: Machine) {
    this.#listeners = this.#listeners.filter((listener) => listener.machine !== machine);
    for (const line of this.lines) if ((line as any).machine === machine) line.cut();
  }

  /** The SDK's `io`. A URL's host is the address that the client comes from. */
  readonly io = (url: string, { auth }: { auth: (give: (auth: object) => void) => void }) => {
    const world = this.#world;
    const events = new EventEmitter();
    let send: (event: string, payload: any, ack: (answer: any) => void) => void = () => undefined;
    const retry = () =>
      world.at(world.now + world.between(100, 1500), null, () => client.active && !client.io.engine?.isUp && open());
    const open = () => {
      const listener = world.pick(this.#listeners);
      if (!listener) return void (events.emit("connect_error", new Error("refused")), retry());
      const engine = (client.io.engine = { readyState: "open", isUp: true, close: () => end(true) });
      const [up, down] = [this.#pipe(listener.machine), this.#pipe(null)];
      const asked = new Map<number, { event: string; payload: any; at: number; ack: (answer: any) => void }>();
      const line = {
        machine: listener.machine,
        auth: {},
        address: new URL(url).hostname,
        rooms: new Map(),
        told: {},
        openedAt: world.now,
        cut: () => (hangUp(), end(false)),
      } as Line;
      let [commands, isHungUp] = [0, false];
      const hangUp = () => void (isHungUp = true);
      const closeServerEnd = () => {
        if (conn.readyState === "closed") return;
        conn.readyState = "closed";
        conn.emit("close");
        socket.emit("disconnect");
      };
      const end = (isAtOnce: boolean) => {
        line.closedAt ??= world.now;
        this.lines.delete(line);
        up(closeServerEnd);
        const notice = () => {
          if (!engine.isUp) return;
          Object.assign(engine, { readyState: "closed", isUp: false });
          events.emit("disconnect");
          retry();
        };
        if (isAtOnce) notice();
        else down(notice);
      };
      const write = (packet: string) => {
        world.record(packet);
        const start = packet.indexOf("[");
        const [first, second] = JSON.parse(packet.slice(start));
        const question = asked.get(Number(packet.slice(1, start)));
        if (first === "welcome") Object.assign(line, { playerId: second.playerId, token: second.token });
        if (question) this.tap.answered(line, question.event, question.payload, first, question.at);
        this.tap.heard(line, question ? "ack" : first, second, packet);
        down(() => engine.isUp && !isHungUp && (question ? question.ack(first) : events.emit("any", first, second)));
      };
      const conn = Object.assign(new EventEmitter(), {
        readyState: "open",
        writeBuffer: [],
        transport: {},
        write,
        close: () => (closeServerEnd(), end(false)),
      });
      const request = { headers: {}, socket: { remoteAddress: line.address } };
      const socket = Object.assign(new EventEmitter(), {
        conn,
        request,
        handshake: { auth: {} },
        leave: () => undefined,
      });
      send = (event, payload, ack) => {
        const id = ++commands;
        asked.set(id, { event, payload, at: world.now, ack });
        this.tap.sent(line, event, payload);
        const packet = `2${id}${JSON.stringify([event, payload])}`;
        up(() => isHungUp || conn.readyState !== "open" || conn.emit("data", packet));
      };
      const admitted = (error?: any) => {
        if (error) this.tap.turnedAway(line, error.data.code);
        if (conn.readyState !== "open") return;
        if (!error) return void listener.sockets!.emit("connection", socket);
        down(() => engine.isUp && ((client.active = false), end(true), events.emit("connect_error", error)));
      };
      this.lines.add(line);
      auth((given) => {
        line.auth = socket.handshake.auth = JSON.parse(JSON.stringify(given));
        this.tap.knocked(line);
        up(() => listener.sockets!.admit(socket, admitted));
      });
    };
    const client = {
      active: false,
      io: { engine: null as { isUp: boolean; close(): void } | null },
      on: events.on.bind(events),
      onAny: (listener: any) => events.on("any", listener),
      emit: (event: string, payload: any, ack: any) => send(event, payload, ack),
      connect: () => ((client.active = true), retry()),
      disconnect: () => ((client.active = false), client.io.engine?.close()),
    };
    client.active = true;
    world.at(world.now + 1, null, () => client.active && open());
    return client;
  };

  /** Status 0 if no answer came. */
  request(method: string, url: string, token?: string, body?: object, address = "10.9.9.9") {
    const world = this.#world;
    const listener = world.pick(this.#listeners);
    return new Promise<{ status: number; body: any }>((resolve) => {
      world.at(world.now + (listener ? 10_000 : 100), null, () => resolve({ status: 0, body: null }));
      if (!listener) return;
      const request = new IncomingMessage({ remoteAddress: address } as any);
      Object.assign(request, {
        method,
        url: `/api${url}`,
        body,
        headers: token ? { authorization: `Bearer ${token}` } : {},
      });
      const response = new ServerResponse(request);
      response.end = ((bytes: Buffer) => {
        world.record(`${response.statusCode} ${bytes}`);
        const isJson = String(response.getHeader("content-type")).includes("json");
        this.#pipe(null)(() =>
          resolve({ status: response.statusCode, body: isJson ? JSON.parse(String(bytes)) : String(bytes) }),
        );
      }) as any;
      this.#pipe(listener.machine)(() => listener.app(request, response));
    });
  }

  /** What goes into it comes out in the same order. */
  #pipe(to: Machine | null) {
    const world = this.#world;
    let last = 0;
    return (deliver: () => unknown) =>
      void world.at((last = Math.max(last, world.now + world.between(1, world.chance(0.02) ? 400 : 20))), to, deliver);
  }
}
