import type { EventName, RequestOf, ServerEvents } from "#shared/engine/protocol/events.js";
import type { Answer, ErrorBody, Welcome } from "#shared/engine/protocol/messages.js";
import type { RoomListPage, RoomListQuery } from "#shared/engine/protocol/room-lists.js";
import { Account } from "./account.js";
import { type Answers, ClientShorthands, type Joined } from "./built-in-games.js";
import { ChallengeList, Challenges } from "./challenges.js";
import type { ClientEvents, ClientOptions, ClientStatus } from "./client-types.js";
import { FollowedRooms, type Heard } from "./followed-rooms.js";
import type { GameId, GameOf, KnownGame, OptionsFor, SideFor, StringUnlessGame } from "./known-games.js";
import { Tournaments } from "./tournaments.js";
import { Transport } from "./transport.js";
import { Moderation } from "./moderation.js";
import { Outbox } from "./outbox.js";
import type { Room, RoomOf } from "./room.js";
import { RoomLists } from "./room-lists.js";
import { Search, type Searching } from "./search.js";
import { ServerClock } from "./server-clock.js";

/** Refusals that another attempt would only repeat. */
const FINAL_REFUSALS = ["BAD_TOKEN", "BAD_LOGIN", "BANNED", "MEMBERS_ONLY", "INVALID"];

type Created = Promise<Answer<Answers["createRoom"]>>;

/** A connection to a server as one player. It reconnects, rejoins its rooms and resends what was not answered. */
export class Client extends ClientShorthands<ClientEvents> {
  readonly #transport: Transport;
  readonly #outbox: Outbox;
  readonly #lists: RoomLists;
  readonly #search = new Search(this.send.bind(this), (search) => this.emit("searchChanged", { search }));
  readonly #challenges = new ChallengeList(this, (challenges) => this.emit("challengesChanged", { challenges }));
  readonly challenges = new Challenges(this, this.#challenges);
  readonly account = new Account({ send: this.send.bind(this), useToken: (token) => this.#useToken(token) });
  readonly tournaments: Tournaments;
  readonly moderation = new Moderation(this.send.bind(this));
  /** A welcome brings the time. */
  readonly #clock = new ServerClock(() => this.#status === "online" && this.#transport.replace());
  readonly #rooms: FollowedRooms;
  #identity: { playerId: string; name?: string; token?: string; login?: ClientOptions["login"] };
  #status: ClientStatus = "connecting";
  #retryTimer?: ReturnType<typeof setTimeout>;

  /** Starts connecting at once. Commands sent meanwhile wait for the connection. */
  constructor(url: string, { name, token, login, auth }: ClientOptions = {}) {
    super();
    this.#identity = { playerId: "", name, token, login };
    this.#transport = new Transport(url, {
      auth: async () => ({
        ...(this.#identity.token ? { token: this.#identity.token } : (this.#identity.login ?? { name })),
        ...(typeof auth === "function" ? await auth() : auth),
      }),
      heard: (event, payload) => this.#hear({ event, payload } as Heard),
      lost: () => this.#onDisconnect(),
      failed: (error) => this.#onConnectError(error),
    });
    this.#outbox = new Outbox(this.#transport, (refused) => this.emit("resending", refused));
    this.#rooms = new FollowedRooms(this.#outbox);
    this.tournaments = new Tournaments(this, url);
    this.#lists = new RoomLists(this.#outbox);
  }

  get status(): ClientStatus {
    return this.#status;
  }

  /** Empty until the first welcome. */
  get playerId(): string {
    return this.#identity.playerId;
  }

  get name(): string {
    return this.#identity.name ?? "";
  }

  /** The player's secret. Keep it, to be the same player next time. */
  get token(): string {
    return this.#identity.token ?? "";
  }

  /** The player's search for a quick match, on whichever connection it began. */
  get search(): ServerEvents["searchChanged"]["search"] {
    return this.#search.status;
  }

  /** The time on the server's clock, to hold a turn's `deadline` against. */
  serverNow(): number {
    return this.#clock.now();
  }

  /** Sends any event under a `commandId`, and keeps resending it until there is a definite answer. Never rejects. */
  send<Name extends EventName>(event: Name, payload?: RequestOf<Name>): Promise<Answer<Answers[Name]>>;
  send<Details = Record<string, unknown>>(event: string, payload?: object): Promise<Answer<Details>>;
  send(event: string, payload: object = {}): Promise<Answer> {
    return new Promise((resolve) => this.#outbox.send(event, { ...payload }, resolve));
  }

  /**
   * Makes a room with this player as its host, not yet seated.
   *
   * @example
   * await client.createRoom("duel", { health: 50 });
   * await client.createRoom<typeof guess>("guess", { top: 100 });
   */
  createRoom<Game extends KnownGame = never>(
    game: NoInfer<GameOf<Game>["id"]>,
    options?: NoInfer<GameOf<Game>["options"]>,
  ): Created;
  createRoom<Id extends string, const Options extends object>(
    game: GameId<Id>,
    options?: OptionsFor<Id, Options>,
  ): Created;
  createRoom(game: string, options?: object): Created {
    return this.send("createRoom", { game, options });
  }

  /**
   * Follows a room, and takes a seat unless `as` is `spectator`. Whoever holds a seat gets it back either way. The type
   * argument is a built-in game's id, `typeof myGame`, or just a board.
   *
   * @example
   * const joined = await client.joinRoom<"duel">(roomId, "hero");
   */
  joinRoom<Game extends KnownGame = never>(
    roomId: [Game] extends [never] ? never : string,
    as?: NoInfer<GameOf<Game>["side"]> | "spectator",
  ): Promise<Answer<{ room: RoomOf<Game> }>>;
  joinRoom<Board = unknown>(roomId: string, as?: StringUnlessGame<Board>): Promise<Answer<{ room: Room<Board> }>>;
  joinRoom(roomId: string, as = "spectator"): Promise<Answer<{ room: unknown }>> {
    return new Promise((resolve) => {
      this.#outbox.send("joinRoom", { roomId, as }, (answer) => {
        resolve(
          answer.ok ? { ok: true, room: this.#rooms.follow(roomId, this.playerId, answer as Answer & Joined) } : answer,
        );
      });
    });
  }

  /**
   * Gives a page of the public rooms, and gives it again whenever it has changed, across reconnects. Returns a
   * function that stops that.
   *
   * @example
   * const stop = client.watchRooms({ phase: "lobby" }, ({ rooms }) => console.log(`${rooms.length} are open`));
   */
  watchRooms(
    query: RoomListQuery,
    onPage: (page: RoomListPage) => void,
    onError?: (error: ErrorBody) => void,
  ): () => void {
    return this.#lists.watch(query, onPage, onError);
  }

  /** Looks for a match until the `matched` event or `cancelQuickMatch`, across reconnects. */
  quickMatch<Game extends KnownGame = never>(
    game: NoInfer<GameOf<Game>["id"]>,
    as?: NoInfer<GameOf<Game>["side"]>,
  ): Searching;
  quickMatch<Id extends string, Side extends string>(game: GameId<Id>, as?: SideFor<Id, Side>): Searching;
  quickMatch(game: string, as?: string): Searching {
    return this.#search.begin(game, as);
  }

  cancelQuickMatch(): Promise<Answer> {
    return this.#search.cancel();
  }

  async rename(name: string): Promise<Answer<Answers["rename"]>> {
    const answer = await this.send("rename", { name });
    if (answer.ok) this.#identity.name = answer.name;
    return answer;
  }

  /** Disconnects for good. Seats are kept, and unanswered commands get `UNAVAILABLE`. */
  close(): void {
    this.#setStatus("closed");
    clearTimeout(this.#retryTimer);
    this.#transport.close();
    this.#rooms.close();
    this.#outbox.close();
    this.#challenges.close();
  }

  #hear(heard: Heard): void {
    const { event, payload } = heard;
    switch (event) {
      case "roomList":
        return this.#lists.changed(payload);
      case "renamed":
        this.#identity.name = payload.name;
        return this.emit("renamed", payload);
      case "hallChanged":
        return this.emit("hallChanged", payload);
      case "notesChanged":
        return this.emit("notesChanged", payload);
      case "myRoom":
        return this.emit("myRoom", payload);
      case "signedOut":
        this.close();
        return this.emit("connectError", payload);
      case "welcome":
        return this.#onWelcome(payload);
      case "searchChanged":
        return this.#search.changed(payload.search);
      case "challengesChanged":
        return this.#challenges.replace(payload.challenges);
      case "matched":
        if (payload.tournamentId === undefined) this.#search.matched();
        return this.emit("matched", payload);
      default:
        return this.#rooms.hear(heard);
    }
  }

  #onWelcome(welcome: Welcome): void {
    const isReconnect = this.#status === "reconnecting";
    this.#identity = { playerId: welcome.playerId, name: welcome.name, token: welcome.token };
    this.#clock.set(welcome.serverTime);
    this.#outbox.resume();
    this.#rooms.reconnected();
    this.#lists.reconnected();
    this.#challenges.replace([]);
    if (isReconnect) void this.#search.reconnected();
    this.#setStatus("online");
    if (this.#status === "online") this.emit("welcome", welcome);
  }

  #useToken(token: string): void {
    this.#identity.token = token;
    this.#outbox.pause();
    this.#transport.replace();
  }

  #onDisconnect(): void {
    if (this.#status === "closed") return;
    this.#outbox.pause();
    if (this.#status === "online") this.#setStatus("reconnecting");
    if (!this.#transport.isTrying) this.#connectAfter(1000);
  }

  #onConnectError({ data, message }: Error & { data?: ErrorBody }): void {
    const error = data?.code ? data : { code: "UNAVAILABLE", message: `The server could not be reached (${message}).` };
    // Trying a password again by itself would use up the player's guesses.
    const isGuessRefused = error.code === "RATE_LIMITED" && this.#identity.login !== undefined;
    if (FINAL_REFUSALS.includes(error.code) || isGuessRefused) this.close();
    else if (!this.#transport.isTrying) this.#connectAfter(error.retryAfterMs ?? 1000);
    this.emit("connectError", error);
  }

  #connectAfter(wait: number): void {
    clearTimeout(this.#retryTimer);
    // A listener may have closed the client a moment ago.
    if (this.#status === "closed") return;
    this.#retryTimer = setTimeout(() => this.#transport.connect(), wait);
  }

  #setStatus(status: ClientStatus): void {
    if (this.#status === status || this.#status === "closed") return;
    this.#status = status;
    this.emit("status", status);
  }
}
