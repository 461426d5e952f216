import type { Answer, ChatMessage, Presence, RematchOffer } from "#shared/engine/protocol/messages.js";
import { type Action, type BotLevel, type GameEvent, type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import type { Answers, ArmyList, Joined } from "./built-in-games.js";
import { Emitter } from "./emitter.js";

/** What a room tells its listeners. */
export interface RoomEvents<Board = unknown> {
  /** The state moved on by one diff, or was replaced after a reconnect, in which case `events` is empty. */
  change: { version: number; state: RoomState<Board>; view: unknown; events: GameEvent[] };
  presence: Presence;
  /** Messages not seen before. */
  chat: ChatMessage[];
  rematchOffered: RematchOffer;
  closed: { reason: string };
}

/** The answer to an action. */
export type Stored = Answer<{ version: number }>;

/** A room's side of its connection. */
export interface RoomSource<Board> {
  readonly playerId: string;
  readonly joined: Joined<Board>;
  readonly presence: Presence | null;
  readonly messages: readonly ChatMessage[];
  readonly rematchOffer: RematchOffer | null;
  readonly closedReason: string | null;
  send<Details>(event: string, payload: object): Promise<Answer<Details>>;
  leave(): Promise<Answer>;
  listen(emit: <Name extends keyof RoomEvents>(name: Name, payload: RoomEvents<Board>[Name]) => void): void;
}

/** A live copy of a room, kept current across reconnects, and the commands that can be sent to it. */
export class Room<Board = unknown> extends Emitter<RoomEvents<Board>> {
  readonly id: string;
  readonly #source: RoomSource<Board>;

  /** Rooms come from `Client.joinRoom`. */
  constructor(id: string, source: RoomSource<Board>) {
    super();
    this.id = id;
    this.#source = source;
    source.listen((name, payload) => this.emit(name, payload));
  }

  /** Never changed in place: each diff makes a new state, which shares the parts that stayed the same. */
  get state(): RoomState<Board> {
    return this.#source.joined.state;
  }

  get version(): number {
    return this.#source.joined.version;
  }

  /** Null for a spectator. */
  get seatId(): string | null {
    return seatOf(this.state, this.#source.playerId);
  }

  get isMyTurn(): boolean {
    const { seatId } = this;
    return seatId !== null && this.state.turn?.seatIds.includes(seatId) === true;
  }

  /** What this seat alone sees. Null for a spectator, in the lobby, and in a game with no views. */
  get view(): unknown {
    return this.#source.joined.view ?? null;
  }

  /** What this seat had brought to the lobby when the room was last joined. */
  get loadout(): unknown {
    return this.#source.joined.loadout ?? null;
  }

  /** The army that this seat had brought to the lobby when the room was last joined. */
  get army(): ArmyList | null {
    return this.loadout as ArmyList | null;
  }

  get presence(): Presence | null {
    return this.#source.presence;
  }

  /** The chat so far, oldest first. */
  get messages(): readonly ChatMessage[] {
    return this.#source.messages;
  }

  get rematchOffer(): RematchOffer | null {
    return this.#source.rematchOffer;
  }

  /** Why this copy is no longer kept current, or null while it is. */
  get closedReason(): string | null {
    return this.#source.closedReason;
  }

  /** The state, as soon as it meets a condition. Rejects if the room closes first. */
  async until(condition: (state: RoomState<Board>) => boolean): Promise<RoomState<Board>> {
    if (condition(this.state)) return this.state;
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error(`The room was closed: ${this.closedReason}`));
      if (this.closedReason !== null) return fail();
      const stopFailing = this.on("closed", fail);
      const stop = this.on("change", ({ state }) => {
        if (!condition(state)) return;
        stop();
        stopFailing();
        resolve(state);
      });
    });
  }

  /** Sends an action, tied to the current turn so that a delayed copy can never land in a later one. */
  act({ event, payload }: Action<object>): Promise<Stored> {
    return this.#source.send(event, Object.assign({ turnNumber: this.state.turn?.number ?? 0 }, payload));
  }

  attack(payload: { targetId: string; spellId?: string; unitId?: string }): Promise<Stored> {
    return this.act({ event: "attack", payload });
  }

  learnSpell(payload: { spellId: string; unitId?: string }): Promise<Stored> {
    return this.act({ event: "learnSpell", payload });
  }

  move(payload: { direction: string } | { unitId: string; to: { row: number; col: number } }): Promise<Stored> {
    return this.act({ event: "move", payload });
  }

  pass(): Promise<Stored> {
    return this.act({ event: "pass", payload: {} });
  }

  resign(): Promise<Stored> {
    return this.#source.send("resign", {});
  }

  legalActions(): Promise<Answer<Answers["legalActions"]>> {
    return this.#source.send("legalActions", {});
  }

  /** Takes a seat on a side, giving up the one held, if any. */
  switchSeat(as: string): Promise<Answer<Answers["switchSeat"]>> {
    return this.#source.send("switchSeat", { as });
  }

  leaveSeat(): Promise<Stored> {
    return this.#source.send("leaveSeat", {});
  }

  ready(loadout?: unknown): Promise<Stored> {
    return this.#source.send("ready", { loadout });
  }

  unready(): Promise<Stored> {
    return this.#source.send("unready", {});
  }

  addBot(as: string, level: BotLevel): Promise<Answer<Answers["addBot"]>> {
    return this.#source.send("addBot", { as, level });
  }

  removePlayer(seatId: string): Promise<Stored> {
    return this.#source.send("removePlayer", { seatId });
  }

  /** Changes the options named. Null puts one back to its default. */
  setOptions(options: Record<string, unknown>): Promise<Stored> {
    return this.#source.send("setOptions", { options });
  }

  chat(text: string): Promise<Answer> {
    return this.#source.send("chat", { text });
  }

  /** Offers or accepts a rematch, or another game with the same group. Answers the next room's id. */
  rematch(game?: string): Promise<Answer<Answers["rematch"]>> {
    return this.#source.send("rematch", { game });
  }

  /** Stops following the room. It gives up no seat. */
  leave(): Promise<Answer> {
    return this.#source.leave();
  }
}
