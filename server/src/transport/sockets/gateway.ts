import { Server as Engine } from "engine.io";
import { type ExtendedError, Server, type Socket } from "socket.io";
import { type Refusal, refuse, type Outcome } from "#shared/engine/core/outcome.js";
import { PROTOCOL_VERSION } from "#shared/engine/protocol/state.js";
import { check } from "#shared/engine/core/check.js";
import { refusalFor } from "#server/core/failure.js";
import type { Limits } from "#server/core/limits/limits.js";
import { corsFor, isAllowedOrigin, trustedHeaders } from "#server/transport/origins.js";
import type { Identity } from "#server/core/players/players.js";
import { Notice } from "#server/core/rooms/viewer.js";
import { Session } from "#server/core/players/session.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import type { Core } from "#server/core/core.js";
import type { Handler, Parts } from "#server/core/feature.js";
import { clock } from "#server/platform/clock.js";
import { type NullFields, nullFieldsIn, readMessage } from "./message.js";
import { SocketLink } from "./link.js";
import { handlersOf, act, keyOf } from "./events.js";

/** A message up to this many times the limit is refused by name. One beyond that is not worth reading. */
const READ_UP_TO = 4;
const STOPPING = refuse(
  "UNAVAILABLE",
  "This server is stopping. Reconnect, and send it again with the same commandId.",
);
interface Connection {
  session: Session;
  link: SocketLink;
  /** By room. */
  queues: TaskQueues;
}

/** The Socket.IO side of the server: it lets players in, and hands their events to the handlers. */
export class Gateway {
  /** Takes the HTTP requests and upgrades of Socket.IO. */
  readonly engine: Engine;
  readonly #links = new Set<SocketLink>();
  readonly #io: Server;
  readonly #core: Core;
  readonly #limits: Limits;
  readonly #handlers: Map<unknown, Handler<unknown>>;
  readonly #nullFields: NullFields;
  readonly #greeted = new WeakSet<object>();
  #unanswered = 0;
  #onAllAnswered: (() => void) | null = null;
  #isStopping = false;

  constructor(core: Core, parts: Parts[]) {
    const { settings } = core;
    this.#core = core;
    this.#limits = core.limits;
    this.#handlers = handlersOf(parts, core.games);
    core.metrics.gauge("connections", "Open Socket.IO connections.", () => this.#links.size);
    this.#nullFields = nullFieldsIn(core.games);
    this.engine = new Engine({
      pingInterval: 20_000,
      maxHttpBufferSize: settings.maxMessageBytes * READ_UP_TO,
      // With credentials, as a load balancer keeps long polling on one process by a cookie.
      cors: corsFor(settings, { origin: true, credentials: true }),
      allowRequest: (request, decide) => {
        const refusal = this.#limits.spend("handshakes", this.#limits.addressOf(request));
        if (this.#isStopping) decide("This server is stopping.", false);
        else if (refusal) decide(refusal.message, false);
        else if (isAllowedOrigin(request, settings)) decide(null, true);
        else decide("This origin is not allowed. The host can add it to ALLOWED_ORIGINS.", false);
      },
    });
    this.#io = new Server({ serveClient: false, connectTimeout: 10_000 }).bind(this.engine);
    this.#io.use((socket, next) => void this.#admit(socket, next));
    this.#io.on("connection", (socket) => this.#open(socket));
  }

  /** Takes nothing new, and resolves once all that was taken has been answered. */
  async drain(): Promise<void> {
    this.#isStopping = true;
    if (this.#unanswered > 0) await new Promise<void>((resolve) => (this.#onAllAnswered = resolve));
  }

  /** Sends every client off to reconnect. */
  close(): void {
    for (const link of this.#links) link.close();
    this.engine.close();
  }

  async #receive({ session, link, queues }: Connection, json: string, ackId: string): Promise<void> {
    const { settings, metrics, report } = this.#core;
    const receivedAt = clock.elapsed();
    let isAnswered = false;
    const answer = (outcome: Outcome): void => {
      if (isAnswered) return;
      isAnswered = true;
      link.ack(ackId, JSON.stringify(outcome.ok ? outcome : { ok: false, error: { ...outcome, ok: undefined } }));
      metrics.answered(outcome.ok ? "ok" : outcome.code, (clock.elapsed() - receivedAt) / 1000);
    };
    const refusal = this.#isStopping ? STOPPING : this.#limits.spend("commands", session.playerId);
    const message = refusal ?? readMessage(json, settings, this.#nullFields);
    if (!message.ok) return answer(message);
    const { event, payload } = message;
    const handler = this.#handlers.get(event);
    const handle = (): Outcome | Promise<Outcome> => {
      const { playerId } = session;
      if (!handler) return act(this.#core, playerId, event, payload);
      const checked = check(handler.payload, payload);
      if (!checked.ok) return checked;
      const key = keyOf(playerId, (checked.value as { commandId?: string }).commandId);
      return handler.handle(checked.value, { session, playerId, key, answer });
    };
    // One connection's events about one room apply in order. An action takes its place in the room's own queue at once.
    const roomId = (payload as { roomId?: unknown } | null | undefined)?.roomId;
    const isQueued = typeof roomId === "string" && (handler !== undefined || queues.isBusy(roomId));
    this.#unanswered++;
    try {
      answer(await (isQueued ? queues.run(roomId, async () => handle()) : handle()));
    } catch (error) {
      report(error);
      answer(refusalFor(error));
    }
    if (--this.#unanswered === 0) this.#onAllAnswered?.();
  }

  async #admit(socket: Socket, next: (error?: ExtendedError) => void): Promise<void> {
    const { conn } = socket;
    this.#core.activity.touch();
    if (this.#greeted.has(conn)) return void conn.close();
    this.#greeted.add(conn);
    const turnAway = ({ ok: _, ...data }: Refusal): void => next(Object.assign(new Error(data.message), { data }));
    const address = this.#limits.addressOf(socket.request);
    const refusal = this.#limits.connect(address);
    if (refusal) return turnAway(refusal);
    if (conn.readyState === "closed") return this.#limits.disconnect(address);
    conn.once("close", this.#limits.disconnect.bind(this.#limits, address));
    try {
      const headers = trustedHeaders(socket.request, this.#core.settings);
      const identity = await this.#core.admission.identify({ auth: socket.handshake.auth, headers, address });
      if (!identity.ok) return turnAway(identity);
      await this.#core.budgets.arrived(identity.playerId, address);
      socket.data = { identity, address };
    } catch (error) {
      // A refusal would stop the client from trying again. A closed transport does not.
      this.#core.report(error);
      conn.close();
    }
    if (this.#isStopping) conn.close();
    next();
  }

  #open(socket: Socket): void {
    const { identity, address } = socket.data as { identity: Identity; address: string };
    const { store, settings, metrics, online, activity } = this.#core;
    socket.data = null;
    const link: SocketLink = new SocketLink(socket, settings.maxBufferedBytes, {
      received: (json, ackId) => void (session.isClosed || this.#receive(connection, json, ackId)),
      fellBehind: () => metrics.slowReaders.inc(),
    });
    const session = new Session(identity, address, link);
    const connection = { session, link, queues: new TaskQueues() };
    activity.connections = this.#links.add(link).size;
    socket.on("disconnect", () => {
      activity.touch();
      this.#links.delete(link);
      activity.connections = this.#links.size;
      online.disconnected(session);
    });
    const welcome = { protocol: PROTOCOL_VERSION, ...session.player, token: identity.token, serverTime: store.now() };
    session.notify(Notice.of("welcome", welcome), true);
    online.connected(session);
  }
}
