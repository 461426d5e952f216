import type { Answer, ChatMessage, Joined, Presence, RematchOffer } from "#shared/engine/protocol/messages.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import { type Diff, ECHO } from "#shared/engine/protocol/state.js";
import { type Outbox, newCommandId } from "./outbox.js";
import { type Predict, Predictions } from "./predictions.js";
import { Room, type RoomEvents, type RoomSource } from "./room.js";

const MOST_MESSAGES = 500;

export interface Connection {
  playerId: string;
  outbox: Outbox;
  forget(): void;
  /** A join that was under way as the room was left has made another copy, which would get no diffs. */
  left(): void;
}

/** Keeps a `Room` current from what the server sends. */
export class RoomCopy implements RoomSource<unknown> {
  readonly room: Room;
  joined: Joined;
  shown: Pick<Joined, "state" | "view">;
  presence: Presence | null = null;
  messages: readonly ChatMessage[] = [];
  rematchOffer: RematchOffer | null = null;
  closedReason: string | null = null;
  readonly #connection: Connection;
  readonly #predictions = new Predictions();
  #rejoining: Promise<void> | null = null;
  #emit!: <Name extends keyof RoomEvents>(name: Name, payload: RoomEvents[Name]) => void;

  constructor(roomId: string, joined: Joined, connection: Connection) {
    this.joined = joined;
    this.shown = { state: joined.state, view: joined.view };
    this.#connection = connection;
    this.room = new Room(roomId, this);
  }

  get playerId(): string {
    return this.#connection.playerId;
  }

  listen(emit: <Name extends keyof RoomEvents>(name: Name, payload: RoomEvents[Name]) => void): void {
    this.#emit = emit;
  }

  /** By the time that a success is answered, this copy shows it, even if the connection was lost in between. */
  send<Details>(event: string, payload: object, predict?: Predict): Promise<Answer<Details>> {
    const whole = Object.assign({}, payload, { roomId: this.room.id });
    return new Promise((resolve) => {
      const settle = (answer: Answer): void =>
        resolve(this.#rejoining?.then(() => answer as Answer<Details>) ?? (answer as Answer<Details>));
      if (predict && this.closedReason === null) this.#sendPredicted(event, whole, predict, settle);
      else this.#connection.outbox.send(event, whole, settle);
    });
  }

  /**
   * A prediction ends with its own diff, which names it. If that diff was lost with a connection, the answer to the resend
   * has its version, and comes before the state that the rejoin brings.
   */
  #sendPredicted(event: string, payload: object, predict: Predict, settle: (answer: Answer) => void): void {
    const commandId = ECHO + ((payload as { commandId?: string }).commandId ?? newCommandId());
    const answered = (answer: Answer): void => {
      settle(answer);
      const version = answer.ok ? (answer as Answer & { version: number }).version : 0;
      if (this.#predictions.endAt(commandId, version) && version <= this.joined.version) this.#show({ events: [] });
    };
    // If the store did take it, its diff will not say so.
    const doubt = (): void => void this.#predictions.endAt(commandId, this.joined.version + 1);
    this.#predictions.add(commandId, predict);
    this.#connection.outbox.send(event, { ...payload, commandId }, answered, doubt);
    this.#show({ events: [] });
  }

  #show(news: Pick<RoomEvents["change"], "events" | "isSnapshot">): void {
    const { version, state, view = null } = this.joined;
    const shown = (this.shown = this.#predictions.over({ state, view }, version));
    this.#emit("change", { version, ...shown, ...news });
  }

  leave(): Promise<Answer> {
    this.close("left");
    return new Promise((resolve) => {
      this.#connection.outbox.send("leaveRoom", { roomId: this.room.id }, (answer) => {
        this.#connection.left();
        resolve(answer);
      });
    });
  }

  rejoin(): void {
    this.#rejoining ??= new Promise((resolve) => {
      this.#connection.outbox.send("joinRoom", { roomId: this.room.id, as: "spectator" }, (answer) => {
        this.#rejoining = null;
        resolve();
        if (answer.ok) this.replace(answer as Answer & Joined);
        else if (answer.error.code !== "UNAVAILABLE")
          this.close(answer.error.code === "ROOM_NOT_FOUND" ? "expired" : "refused");
        else if (this.closedReason === null) this.rejoin();
      });
    });
  }

  replace({ version, state, view = null, loadout, isMyTurn }: Omit<Joined, "seatId">): void {
    if (this.closedReason !== null) return;
    this.joined = { seatId: null, version, state, view, loadout, isMyTurn };
    this.#show({ events: [], isSnapshot: true });
  }

  /** A `snapshot` that comes unasked does not say whether it holds the action that is under way. */
  replaceUnasked(snapshot: Omit<Joined, "seatId">): void {
    this.#predictions.endAt(this.#predictions.sent ?? "", 0);
    this.replace(snapshot);
  }

  apply({ version, patch, viewPatch, events, isMyTurn, commandId = "" }: Diff): void {
    this.#predictions.endAt(commandId, version);
    if (version !== this.joined.version + 1) return this.rejoin();
    const state = applyPatch(this.joined.state, patch);
    const view = viewPatch ? applyPatch(this.joined.view ?? null, viewPatch) : this.joined.view;
    this.joined.version = version;
    this.joined.state = state;
    this.joined.view = view;
    this.joined.isMyTurn = isMyTurn;
    this.#show({ events });
  }

  setPresence(presence: Presence): void {
    this.presence = presence;
    this.#emit("presence", presence);
  }

  addMessages(messages: ChatMessage[]): void {
    const known = new Set(this.messages.map(({ id }) => id));
    const fresh = messages.filter(({ id }) => !known.has(id));
    if (fresh.length === 0) return;
    this.messages = [...this.messages, ...fresh].sort((one, other) => one.at - other.at).slice(-MOST_MESSAGES);
    this.#emit("chat", fresh);
  }

  offerRematch(offer: RematchOffer): void {
    if (this.rematchOffer?.nextRoomId === offer.nextRoomId) return;
    this.rematchOffer = offer;
    this.#emit("rematchOffered", offer);
  }

  withdrawRematch(): void {
    if (this.rematchOffer === null) return;
    this.rematchOffer = null;
    this.#emit("rematchWithdrawn", { roomId: this.room.id });
  }

  close(reason: string): void {
    if (this.closedReason !== null) return;
    this.closedReason = reason;
    this.#connection.forget();
    this.#emit("closed", { reason });
  }
}
