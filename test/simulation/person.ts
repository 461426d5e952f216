import type { Network } from "./network.js";
import { HOBBIES, SECOND_THOUGHTS, WISHES, alike, subscriptionOf } from "./wishes.js";
import type { World } from "./world.js";

export const WRONG_PASSWORD = "never anyone's password";

/** What everybody knows, and how they behave just now. */
export class Town {
  readonly people: Person[] = [];
  readonly rooms: { roomId: string; game: string }[] = [];
  readonly tournaments: { tournamentId: string; makerId: string }[] = [];
  readonly entrants = new Map<string, string[]>();
  /** While `playing`, people finish what they are in and begin nothing. While `still`, they only look. */
  mood: "busy" | "playing" | "still" | "away" = "busy";
  readonly world: World;
  readonly network: Network;
  readonly Client: any;
  /** Each event as often as it is wished for. Every town has its own tastes. */
  readonly wishes: string[];
  /** One for each few neighbours. */
  readonly hobbies: string[][];
  readonly slowShare: number;
  #marks = 0;

  constructor(world: World, network: Network, Client: any) {
    [this.world, this.network, this.Client] = [world, network, Client];
    this.hobbies = Array.from({ length: 6 }, () => world.pick(HOBBIES));
    this.slowShare = world.pick([0.1, 0.3, 0.5]);
    this.wishes = Object.entries(WISHES).flatMap(([event, [weight]]) =>
      Array(Math.ceil(weight * world.pick([5, 10, 10, 10, 30]))).fill(event),
    );
  }

  /** A text that nobody else will send, which names the kind of record in which it should be kept. */
  mark(kind: string) {
    return `m${++this.#marks}${kind}`;
  }
}

/** Someone with the real SDK, who sends twice, opens more tabs, and walks away. */
export class Person {
  readonly town: Town;
  readonly world: World;
  playerId = "";
  tokens: string[] = [];
  login: { username: string; recoveryCode?: string } | null = null;
  password = "the first password";
  devices: string[] = [];
  armies: string[] = [];
  blocked: string[] = [];
  noteIds: string[] = [];
  listId?: string;
  lastHeard?: { roomId: string; playerId: string; id: string };
  tabs: any[] = [];
  /** Such a person is seldom ready in time, and lets slow games wait. */
  readonly #isTardy: boolean;
  /** Such a person begins each visit with the daily. */
  readonly #keepsStreak: boolean;
  #oldPassword = WRONG_PASSWORD;
  #repliedAt = 0;
  readonly #address: string;
  readonly #rooms = new Set<any>();
  readonly #busy = new WeakSet<object>();

  constructor(town: Town, address: string) {
    [this.town, this.world, this.#address] = [town, town.world, address];
    this.#isTardy = town.world.chance(0.12);
    this.#keepsStreak = town.world.chance(0.2);
    town.people.push(this);
  }

  get tab() {
    return this.tabs[0];
  }

  followed() {
    for (const room of this.#rooms) if (room.closedReason !== null) this.#rooms.delete(room);
    return [...this.#rooms];
  }

  /** Mostly a neighbour, so that the same people keep meeting. */
  someone() {
    const { people } = this.town;
    const near = people[(people.indexOf(this) + people.length + this.world.pick([-2, -1, 1, 2])) % people.length]!;
    const seated = this.followed().flatMap(({ state }) => Object.values<any>(state.seats).filter(({ bot }) => !bot));
    const rivals = [...this.town.entrants.values()].findLast((entrants) => entrants.includes(this.playerId)) ?? [];
    return (
      (this.world.chance(0.25) && this.lastHeard?.playerId) ||
      (this.world.chance(0.2) && this.world.pick(rivals)) ||
      (this.world.chance(0.3) && this.world.pick(seated)?.playerId) ||
      (this.world.chance(0.8) ? near : this.world.pick(people)).playerId
    );
  }

  guess() {
    return this.world.chance(0.2) ? this.world.pick([WRONG_PASSWORD, this.#oldPassword]) : this.password;
  }

  leave() {
    for (const tab of this.tabs.splice(0)) tab.close();
  }

  async live() {
    const { world, town } = this;
    if (this.#keepsStreak)
      world.at(world.now + 5000, null, () => this.tab && this.#soon(this.tab, "startDaily", () => ({ game: "solo" })));
    for (;;) {
      await world.sleep(town.mood === "away" ? 30_000 : world.between(100, 1200));
      if (town.mood === "away") return;
      this.tabs = this.tabs.filter(({ status }) => status !== "closed");
      if (town.mood === "still") continue;
      if (!this.tab || (town.mood === "busy" && this.tabs.length < 2 && world.chance(0.02))) this.#open();
      if (this.tab.status !== "online") continue;
      for (const room of this.followed()) if (!this.#busy.has(room)) void this.#attend(room);
      if (town.mood !== "busy" || !world.chance(0.5)) continue;
      const hobby = town.hobbies[Math.floor(town.people.indexOf(this) / 6)]!;
      const event = world.pick(world.chance(0.35) ? hobby : town.wishes);
      const payload = WISHES[event as "chat"][1](this.#modelFor(event));
      if (!payload) continue;
      void this.#send(world.pick(this.tabs), event, payload);
      const twin = world.chance(/^(save|block|subscribe)/.test(event) ? 0.4 : 0.06) && WISHES[event as "chat"][1](this);
      if (twin) void this.#send(this.tabs.at(-1), event, twin);
      if (world.chance(0.01)) this.#overAndOver(event);
      if (world.chance(0.003) && !/Push/.test(event)) this.#crowd(25, event, payload);
      if (this.login && world.chance(0.002)) this.#burgle(this.login.username);
      if (world.chance(/^(register|rematch|joinRoom)$/.test(event) ? 0.5 : 0.03)) this.#atOnce(event, payload);
      if (!world.chance(event === "acceptChallenge" || event === "quickMatch" ? 0.08 : 0.005)) continue;
      await world.sleep(world.between(0, event === "quickMatch" ? 1500 : 80));
      this.leave();
      await world.sleep(world.between(1000, 30_000));
    }
  }

  /** Now and then, people try what only a neighbour may do. */
  #modelFor(event: string): Person {
    if (!this.world.chance(0.05) || /Push/.test(event)) return this;
    const otherId = this.someone();
    return this.town.people.find((one) => one.playerId === otherId && one.tab) ?? this;
  }

  /** Often enough to reach a limit. */
  #overAndOver(event: string) {
    for (let count = 0; count < 14; count++) this.#soon(this.tab, event, () => WISHES[event as "chat"][1](this));
  }

  #crowd(size: number, event: string, payload: any) {
    for (let count = 0; count < size; count++) {
      const other = this.world.pick(this.town.people);
      const own = () => (/^(challengePlayer|joinTournament)$/.test(event) ? payload : alike(event, payload, other));
      if (other.tab) other.#soon(other.tab, event, own);
    }
  }

  /** Whoever has just been blocked or unblocked does not know, and talks on. */
  #isSpokenTo(playerId: string) {
    const other = this.town.people.find((one) => one.playerId === playerId && one.tab);
    const { id: roomId } = this.world.pick(this.followed()) ?? {};
    if (other && roomId) other.#soon(other.tab, "chat", () => ({ roomId, text: this.town.mark("chat") }));
  }

  #burgle(username: string) {
    for (let count = 0; count < 14; count++) this.#intrude("10.6.6.7", { username, password: WRONG_PASSWORD });
  }

  /** Someone else tries to sign in to this person's account. */
  #intrude(address: string, login: object) {
    const client = new this.town.Client(`http://${address}`, { login });
    this.world.at(this.world.now + 3000, null, () => client.close());
  }

  /** Someone to whom this person is tied does the same in the same moment. */
  #atOnce(event: string, payload: any) {
    const { world, town, playerId } = this;
    const seats = this.followed().find(({ id }) => id === payload.roomId)?.state.seats ?? {};
    const seated = Object.values<any>(seats).flatMap((seat) => (seat.playerId === playerId ? [] : seat.playerId));
    const apart = [
      ...this.blocked,
      ...town.people.flatMap((one) => (one.blocked.includes(playerId) ? one.playerId : [])),
    ];
    const otherId = (event === "joinRoom" ? world.pick(apart) : world.pick(seated)) ?? this.someone();
    const other = town.people.find((one) => one.playerId === otherId && one.tab?.status === "online");
    const own = other && alike(event, payload, other);
    if (own) void other.#send(other.tab, event, own);
  }

  #open() {
    const { world, login } = this;
    const token = world.pick(this.tokens.slice(-2));
    const isByPassword = login && (!token || world.chance(0.4));
    const recoveryCode = isByPassword && world.chance(0.3) ? login.recoveryCode : undefined;
    const password = recoveryCode ? this.password : this.guess();
    const tab = new this.town.Client(
      `http://${this.#address}`,
      isByPassword ? { login: { username: login.username, password, recoveryCode } } : { token },
    );
    this.tabs.push(tab);
    tab.on("welcome", ({ playerId, token }: any) => {
      if (playerId !== this.playerId) [this.tokens, this.login] = [[], null];
      for (const other of this.tabs) if (other.playerId !== "" && other.playerId !== playerId) other.close();
      this.playerId = playerId;
      if (!this.tokens.includes(token)) this.tokens.push(token);
      if (this.town.mood === "still") return;
      void this.#send(tab, "watchMyRooms", {});
      if (tab.hasBeenWelcomed) return;
      tab.hasBeenWelcomed = true;
      if (world.chance(0.8))
        void this.#send(tab, "subscribePush", { subscription: subscriptionOf({ playerId, token }) });
      // Someone else has seen the code.
      if (recoveryCode)
        this.#intrude("10.6.6.6", { username: login!.username, password: WRONG_PASSWORD, recoveryCode });
    });
    tab.on("chat", ({ roomId, messages }: any) => {
      const { playerId, at, id } = messages.at(-1);
      if (playerId === this.playerId || at < world.now - 1000 || this.town.mood !== "busy") return;
      this.lastHeard = { roomId, playerId, id };
      if (world.now < this.#repliedAt + 15_000 || !world.chance(0.3)) return;
      this.#repliedAt = world.now;
      this.#soon(tab, "chat", () => ({ roomId, text: this.town.mark("chat") }));
    });
    tab.on("connectError", ({ code }: any) => {
      if (code === "BAD_TOKEN") this.tokens = this.tokens.filter((other) => other !== token);
      if (code !== "UNAVAILABLE" && world.chance(0.1)) [this.tokens, this.login] = [[], null];
    });
    tab.on("matched", ({ roomId }: any) => world.chance(0.95) && this.#follow(tab, roomId));
    tab.on("notesChanged", ({ notes }: any) => (this.noteIds = notes.map(({ noteId }: any) => noteId)));
    tab.on("myRoom", ({ roomId, room }: any) => room && this.#follow(tab, roomId));
  }

  #soon(tab: any, event: string, payloadOf: () => any) {
    this.world.at(this.world.now + this.world.between(50, 2000), null, () => {
      const payload = this.town.mood === "busy" && tab.status === "online" && this.tab && payloadOf();
      if (payload) void this.#send(tab, event, payload);
    });
  }

  async #follow(tab: any, roomId: string, as = "spectator") {
    if (this.town.mood === "still" || (as === "spectator" && this.followed().some(({ id }) => id === roomId))) return;
    const { room } = await tab.joinRoom(roomId, as);
    if (room) this.#rooms.add(Object.assign(room, { tab }));
  }

  async #attend(room: any) {
    const { world } = this;
    const { id: roomId, state, seatId, tab } = room;
    this.#busy.add(room);
    const isHurried = state.options.turnSeconds <= 3600;
    if (room.isMyTurn && world.chance(state.daily ? 0.2 : isHurried ? 0.9 : this.#isTardy ? 0.01 : 0.1)) {
      const { actions = [] } = await tab.send("legalActions", { roomId });
      const action = actions.find(({ event }: any) => event === "attack") ?? world.pick(actions);
      if (action)
        await this.#send(tab, action.event, {
          ...action.payload,
          tag: action.event === "bid" ? this.town.mark("bid") : undefined,
        });
    } else if (state.game === "reversi" && state.turn && seatId && world.chance(0.3)) {
      const { kind = world.pick(["draw", "takeBack"]) } = state.board.offer ?? {};
      await this.#send(tab, state.board.offer ? "answer" : "offer", { roomId, kind, accept: world.chance(0.5) });
    } else if (
      state.hostId === tab.playerId &&
      state.phase === "lobby" &&
      state.minimum?.player > Object.keys(state.seats).length + 1
    )
      await this.#send(tab, "addBot", { roomId, as: "player", level: "easy" });
    else if (state.joinable && state.turn && !seatId && this.town.mood === "busy" && world.chance(0.3))
      await this.#follow(tab, roomId, "player");
    else if (
      state.phase === "lobby" &&
      seatId &&
      !state.seats[seatId].ready &&
      world.chance(this.#isTardy ? 0.03 : 0.5)
    )
      await this.#send(tab, "ready", { roomId });
    else if (state.removed?.length > 0 && this.town.mood === "busy" && world.chance(0.1))
      await this.#send(tab, "chat", { roomId, text: this.town.mark("chat") });
    else if (room.rematchOffer && seatId && this.town.mood === "busy" && world.chance(0.2))
      await this.#send(tab, "rematch", { roomId });
    else if ((state.phase === "finished" || !seatId) && this.town.mood === "busy" && world.chance(0.1))
      await room.leave();
    this.#busy.delete(room);
  }

  async #send(tab: any, event: string, given: any) {
    const { world, town } = this;
    if (event === "joinRoom") return this.#follow(tab, given.roomId, given.as);
    if (event === "leaveRoom")
      return this.followed()
        .find(({ id }) => id === given.roomId)
        ?.leave();
    const payload = { ...given, commandId: town.mark("id") };
    if (world.chance(event in SECOND_THOUGHTS || /^create/.test(event) ? 0.4 : 0.06)) {
      const again = () =>
        town.mood !== "still" &&
        world.pick(this.tabs.filter(({ playerId }) => playerId === tab.playerId))?.send(event, payload);
      world.at(world.now + world.pick([0, 0, 5, 300, 4000, 10_000]), null, again);
    }
    // Whoever is being locked out knows the password, and comes just then.
    if (this.login && /^(changePassword|deleteAccount|signOutOtherDevices)$/.test(event) && world.chance(0.5)) {
      const login = { username: this.login.username, password: this.password };
      world.at(world.now + world.between(0, 150), null, () => this.#intrude("10.6.6.8", login));
    }
    // The SDK sends a command again after a crash, which hides what the crash left undone. Some do not wait for that.
    const givesUp = event in WISHES && !("roomId" in payload) && world.chance(0.25);
    const stop = givesUp && tab.on("status", (status: string) => status === "reconnecting" && tab.close());
    const answer = await tab.send(event, payload);
    if (stop) stop();
    if (!answer.ok) return;
    if (event === "register") [this.login, this.password] = [{ username: payload.username }, payload.password];
    if (event === "changePassword") [this.#oldPassword, this.password] = [this.password, payload.newPassword];
    if (event === "blockPlayer") this.blocked.push(payload.playerId);
    if (/^(un)?blockPlayer$/.test(event)) this.#isSpokenTo(payload.playerId);
    if (event === "unblockPlayer") this.blocked = this.blocked.filter((one) => one !== payload.playerId);
    if (event === "deleteAccount") [this.tokens, this.login] = [[], null];
    const { tournamentId } = answer;
    if (event === "createTournament") town.tournaments.push({ tournamentId, makerId: tab.playerId });
    // The first few of a night are well attended.
    if (event === "createTournament" && town.tournaments.length <= 3) {
      this.#crowd(world.between(3, 9), "joinTournament", { tournamentId });
      world.at(world.now + 3000, null, () => this.#soon(tab, "startTournament", () => ({ tournamentId })));
    }
    if (event === "joinTournament")
      town.entrants.set(payload.tournamentId, [...(town.entrants.get(payload.tournamentId) ?? []), tab.playerId]);
    if (answer.recoveryCode && this.login) this.login.recoveryCode = answer.recoveryCode;
    if (answer.token && tab.playerId === this.playerId) this.tokens.push(answer.token);
    if (answer.token) void this.#send(tab, "getAccount", {});
    if (answer.devices) this.devices = answer.devices.map(({ deviceId }: any) => deviceId);
    if (answer.armies) this.armies = answer.armies.map(({ name }: any) => name);
    const [next, undo] = SECOND_THOUGHTS[event]?.(payload) ?? [];
    if (next && world.chance(/Army|Device/.test(event) ? 0.5 : 0.2))
      this.#soon(tab, next, () => undo ?? WISHES[next as "chat"][1](this));
    if (answer.listId) this.listId = answer.listId;
    if (event === "watchMyRooms") for (const { roomId } of answer.rooms.slice(0, 6)) void this.#follow(tab, roomId);
    if (!answer.roomId) return;
    if (world.chance(event === "createRoom" ? 1 : 0.3))
      town.rooms.push({ roomId: answer.roomId, game: payload.game ?? "secrets" });
    await this.#follow(tab, answer.roomId);
    if (event === "createRoom" && world.chance(0.7))
      await this.#follow(tab, answer.roomId, WISHES.switchSeat[1](this)?.as);
  }
}
