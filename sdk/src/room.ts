import type { GameTypes, UntypedGame, Written } from "#shared/engine/protocol/game-types.js";
import type { Answer, ChatMessage, Presence, RematchOffer } from "#shared/engine/protocol/messages.js";
import {
  type Action,
  type BotLevel,
  type RoomState,
  mayMove,
  seatOf,
  bankLeft,
} from "#shared/engine/protocol/state.js";
import { type Answers, type Joined, RoomShorthands, type Stored } from "./built-in-games.js";
import type { GameId, GameOf, KnownGame } from "./known-games.js";
import type { Predict } from "./predictions.js";

/**
 * A room whose options, sides, actions, board, view and events are those of one game.
 *
 * @example
 * function draw(room: RoomOf<typeof myGame>) {}
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Unlike an alias, it fits where a `Room` is wanted.
export interface RoomOf<Game extends KnownGame> extends Room<GameOf<Game>["board"], GameOf<Game>> {}

type State<Board, Game extends GameTypes> = RoomState<Board> & { options: Game["shownOptions"] };
type Sent<Game extends GameTypes> = string extends Game["id"]
  ? { event: string; payload?: object }
  : Written<Game["action"]>;

type Predicting<Board, Game extends GameTypes> = { predict?(board: Board, view: Game["view"]): unknown };

/** What a room tells its listeners. */
export interface RoomEvents<Board = unknown, Game extends GameTypes = UntypedGame> {
  /**
   * The state moved on by one diff. With no `events`, it may instead have been replaced after a reconnect, which
   * `isSnapshot` says, or a prediction has been shown or taken back.
   */
  change: {
    version: number;
    state: State<Board, Game>;
    view: Game["view"] | null;
    events: Game["event"][];
    isSnapshot?: true;
  };
  presence: Presence;
  /** Messages not seen before. */
  chat: ChatMessage[];
  rematchOffered: RematchOffer;
  rematchWithdrawn: { roomId: string };
  closed: { reason: string };
}

/** A room's side of its connection. */
export interface RoomSource<Board> {
  readonly playerId: string;
  readonly joined: Joined<Board>;
  /** `joined`, with predictions. */
  readonly shown?: Pick<Joined<Board>, "state" | "view">;
  readonly presence: Presence | null;
  readonly messages: readonly ChatMessage[];
  readonly rematchOffer: RematchOffer | null;
  readonly closedReason: string | null;
  send<Details>(event: string, payload: object, predict?: Predict): Promise<Answer<Details>>;
  leave(): Promise<Answer>;
  listen(emit: <Name extends keyof RoomEvents>(name: Name, payload: RoomEvents<Board>[Name]) => void): void;
}

/** A live copy of a room, kept current across reconnects, and the commands that can be sent to it. */
export class Room<Board = unknown, Game extends GameTypes = UntypedGame> extends RoomShorthands<
  RoomEvents<Board, Game>,
  Game
> {
  readonly id: string;
  readonly #source: RoomSource<Board>;

  /** Rooms come from `Client.joinRoom`. */
  constructor(id: string, source: RoomSource<Board>) {
    super();
    this.id = id;
    this.#source = source;
    source.listen((name, payload) => this.emit(name, payload as RoomEvents<Board, Game>[typeof name]));
  }

  /** Never changed in place: each diff makes a new state, which shares the parts that stayed the same. */
  get state(): State<Board, Game> {
    return (this.#source.shown ?? this.#source.joined).state;
  }

  /** The server's state, without what `predict` has added to `state`. */
  get confirmed(): State<Board, Game> {
    return this.#source.joined.state;
  }

  get version(): number {
    return this.#source.joined.version;
  }

  /** Null for a spectator. */
  get seatId(): string | null {
    return seatOf(this.state, this.#source.playerId);
  }

  /** Whether this seat may act now, also in a secret turn. False while the match is paused, which `state.paused` says. */
  get isMyTurn(): boolean {
    const { seatId } = this;
    return seatId !== null && (this.#source.joined.isMyTurn ?? mayMove(this.state, seatId));
  }

  /** What a seat's chess clock shows at `now`, which is `client.serverNow()`. Null in a room with none. */
  bankLeft(seatId: string, now: number): number | null {
    return bankLeft(this.state, seatId, now);
  }

  /** What this seat alone sees. Null for a spectator, in the lobby, and in a game with no views. */
  get view(): Game["view"] | null {
    return (this.#source.shown ?? this.#source.joined).view ?? null;
  }

  /** What this seat had brought to the lobby when the room was last joined. */
  get loadout(): Game["loadout"] | null {
    return this.#source.joined.loadout ?? null;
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
  async until(condition: (state: State<Board, Game>) => boolean): Promise<State<Board, Game>> {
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

  /**
   * Sends an action, tied to the current turn so that a delayed copy can never land in a later one. With `anyTurn` it
   * is not, for a game whose turns pass faster than a message travels. A paused match answers `PAUSED`: act again
   * once `isMyTurn` is true.
   *
   * `predict` changes copies of the board and the view in place. They are shown at once, and it is run again over whatever
   * else arrives, until the server's state holds the action or it is refused.
   *
   * @example
   * await room.act({ event: "guess", payload: { number: 7 } });
   * await room.act({ event: "step" }, { predict: (board) => void board.steps++ });
   */
  act(action: Sent<Game> & { anyTurn?: boolean }, how?: Predicting<Board, Game>): Promise<Stored>;
  /** Sends an action. In this form it can be given to `map` or `forEach`. */
  act(action: Sent<Game> & { anyTurn?: boolean }): Promise<Stored>;
  act(action: Sent<Game> & { anyTurn?: boolean }, { predict }: Predicting<Board, Game> = {}): Promise<Stored> {
    return this.sendAction(action as Action, action.anyTurn, predict as Predict | undefined);
  }

  resign(): Promise<Stored> {
    return this.#source.send("resign", {});
  }

  /** Calls the match off, which is possible while `state.abortable` is true. */
  abort(): Promise<Stored> {
    return this.#source.send("abortMatch", {});
  }

  legalActions(): Promise<Answer<{ version: number; actions: Game["action"][] }>> {
    return this.#source.send("legalActions", {});
  }

  /** Takes a seat on a side, giving up the one held, if any. */
  switchSeat(as: Game["side"]): Promise<Answer<Answers["switchSeat"]>> {
    return this.#source.send("switchSeat", { as });
  }

  leaveSeat(): Promise<Stored> {
    return this.#source.send("leaveSeat", {});
  }

  ready(loadout?: Game["loadout"]): Promise<Stored> {
    return this.#source.send("ready", { loadout });
  }

  unready(): Promise<Stored> {
    return this.#source.send("unready", {});
  }

  addBot(as: Game["side"], level: BotLevel): Promise<Answer<Answers["addBot"]>> {
    return this.#source.send("addBot", { as, level });
  }

  removePlayer(seatId: string): Promise<Stored> {
    return this.#source.send("removePlayer", { seatId });
  }

  /** Undoes a removal. */
  readmitPlayer(playerId: string): Promise<Stored> {
    return this.#source.send("readmitPlayer", { playerId });
  }

  /** Changes the options named. Null puts one back to its default. */
  setOptions(options: Partial<Game["options"]>): Promise<Answer<Answers["setOptions"]>> {
    return this.#source.send("setOptions", { options });
  }

  /** Refused as `STALE_TURN` if the game has let more people hear this seat since the turn in which it was written. */
  chat(text: string, input: { turnNumber?: number } = {}): Promise<Answer> {
    const { turnNumber = this.seatId === null ? undefined : this.state.turn?.number } = input;
    return this.#source.send("chat", { text, turnNumber });
  }

  /** Offers or accepts a rematch, or another game with the same group. Answers the next room's id. */
  rematch<Id extends string>(game?: GameId<Id>): Promise<Answer<Answers["rematch"]>> {
    return this.#source.send("rematch", { game });
  }

  /** Stops following the room. It gives up no seat. */
  leave(): Promise<Answer> {
    return this.#source.leave();
  }

  protected sendAction(
    { event, payload }: Action<object | undefined>,
    anyTurn = false,
    predict?: Predict,
  ): Promise<Stored> {
    const turnNumber = anyTurn ? undefined : (this.state.turn?.number ?? 0);
    return this.#source.send(event, Object.assign({ turnNumber }, payload), predict);
  }
}
