import type { Outcome } from "#shared/engine/core/outcome.js";
import { lookUp } from "#shared/engine/core/text.js";
import { compileGame } from "#shared/engine/define/compile.js";
import { type DefinedSecret, stateOf } from "#shared/engine/define/defined-match.js";
import type { BotOf } from "#shared/engine/define/definition.js";
import { asJson } from "#shared/engine/define/json.js";
import type { DefinedGame, TypesOf } from "#shared/engine/define/types-of.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import type { Bot, Game, MatchEvent } from "#shared/engine/driver/game.js";
import type { Action, MatchResult, RoomState, Seat, Turn } from "#shared/engine/protocol/state.js";
import { eventsFor, viewOf, mayAct } from "#shared/engine/room/seat-view.js";
import { Table } from "#shared/engine/room/table.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { playedMs } from "#shared/engine/room/clocks.js";
import { SimulatedRoom, sitting, type Listener } from "./simulated-room.js";
import { type Moment, momentsOf, indexOfVersion, type Difference, rerun } from "./history.js";

type Types = TypesOf<DefinedGame>;
type PayloadOf<Of extends Types, Event> = Extract<Of["action"], { event: Event }>["payload"];
type Player<Of extends Types> = string | BotOf<Of["board"], Of["view"], Of["action"]>;

/** How a test's match is set up. */
export interface TestSetup<Of extends Types = Types> {
  options?: Of["options"];
  /** The same seed gives the same match. The default is 1. */
  seed?: number;
  /** How many sit on each side. By default, every seat is filled. */
  seats?: Partial<Record<Of["side"], number>>;
  /** By seat id: what its player brings. */
  loadouts?: Record<string, Of["loadout"]>;
  /** By seat id: what its player has saved from earlier matches. */
  saved?: Record<string, Partial<Of["saved"]>>;
  isDaily?: boolean;
  /** In place of all that: an export to carry on from, with the same chance to come. */
  from?: unknown;
  /** Which of its versions. The default is the last. */
  version?: number;
}

/** What the rules or the engine refused, with the `code` that a player would get. */
export class RefusedError extends Error {
  override name = "RefusedError";
  readonly code: string;

  constructor({ code, message }: { code: string; message: string }) {
    super(message);
    this.code = code;
  }
}

function accepted<Details>(outcome: Outcome<Details>): Details {
  if (!outcome.ok) throw new RefusedError(outcome);
  return outcome;
}

const throughJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

function started<Of extends Types>(game: Game, setup: TestSetup<Of>, listener: Listener): SimulatedRoom {
  const { options, seed = 1, seats, loadouts = {}, saved = {}, isDaily } = setup;
  const { capacity } = accepted(Table.open(game, "", { ...options, seed: null })).table.state;
  const places = Object.entries({ ...capacity, ...seats }).flatMap(([side, count]) =>
    Array.from({ length: count as number }, (_, at) => ({ side, seatId: `${side}${at + 1}` })),
  );
  const players = places.map(({ side, seatId }, at) => ({
    side,
    name: `Player ${at + 1}`,
    loadout: loadouts[seatId],
    saved: saved[seatId],
  }));
  const marks = isDaily ? { daily: { day: "1970-01-01", endsAt: 86_400_000 } } : {};
  return accepted(SimulatedRoom.start(game, { seed, ...options }, players, listener, marks)).room;
}

/** A match in a test. After every change it is written as JSON and read back, as if the server had been replaced. */
export class TestMatch<Of extends Types = Types> {
  readonly #room: SimulatedRoom;
  readonly #events: MatchEvent[] = [];
  /** By seat id, also of those who have left. */
  readonly #playerIds = new Map<string, string>();

  /** The export, from the version at which this match was opened. */
  readonly #exported?: Moment[];
  readonly #beganAt: number = 0;

  /** Matches come from `testMatch`. */
  constructor(definition: DefinedGame, setup: TestSetup<Of>) {
    const game: Game = compileGame(definition);
    const heard = (events: MatchEvent[], { state }: RoomRecord): void => {
      this.#events.push(...throughJson(events));
      for (const [seatId, { playerId }] of Object.entries(state.seats)) this.#playerIds.set(seatId, playerId);
    };
    const listener = { heard, stored: throughJson };
    if (setup.from === undefined) {
      this.#room = started(game, setup, listener);
      for (const seatId in { ...setup.loadouts, ...setup.saved }) this.#seat(seatId);
      return;
    }
    const moments = momentsOf(game, setup.from);
    const place = setup.version === undefined ? moments.length - 1 : indexOfVersion(moments, setup.version);
    for (const { events, record } of moments.slice(0, place + 1)) heard(events, record);
    const { record, at } = moments[place] as Moment;
    this.#exported = moments.slice(place);
    this.#beganAt = at - playedMs(record.secret, at);
    this.#room = SimulatedRoom.resume(game, record, at, listener);
  }

  /** All that a spectator gets. */
  get state(): RoomState<Of["board"]> {
    return this.#room.state;
  }

  get board(): Of["board"] {
    return this.state.board;
  }

  get turn(): Turn | null {
    return this.state.turn;
  }

  get result(): MatchResult | null {
    return this.state.result;
  }

  /** A copy of the game's own state, which no player sees. */
  get secret(): Of["secret"] {
    return throughJson(stateOf(this.#stored(), this.board));
  }

  /** The milliseconds that have passed on the fake clock. */
  get now(): number {
    return this.#room.now - this.#beganAt;
  }

  view(seatId: string): Of["view"] {
    this.#seat(seatId);
    return viewOf(this.#room.table.record, seatId);
  }

  /** Whether a seat may act now, also in a secret turn. */
  isMyTurn(seatId: string): boolean {
    this.#seat(seatId);
    return mayAct(this.#room.table.record, seatId);
  }

  /** Who hears a seat in the chat. */
  hearers(seatId: string): "everyone" | string[] {
    this.#seat(seatId);
    return this.#room.table.record.secret.hearers?.[seatId] ?? "everyone";
  }

  /** A copy of a player's saved data as it stands, also once they have left. */
  saved(seatId: string): Of["saved"] {
    const { game, record } = this.#room.table;
    if (!game.readSaved) throw new TypeError(`${game.title} has no saved.`);
    return game.readSaved(record.secret.saved?.[this.#playerIds.get(seatId) ?? this.#seat(seatId).playerId]?.data);
  }

  /** Every event that a seat has been sent so far, or without one, a spectator. */
  events(seatId?: string): Of["event"][] {
    if (seatId !== undefined) this.#seat(seatId);
    return eventsFor(this.#events, seatId ?? null);
  }

  legalActions(seatId: string): Of["action"][] {
    this.#seat(seatId);
    return this.#room.table.legalActions(seatId);
  }

  /** Sends an action. Throws a `RefusedError` if it is refused. */
  act<Event extends Of["action"]["event"]>(
    seatId: string,
    event: Event,
    ...[payload]: Record<never, never> extends PayloadOf<Of, Event>
      ? [payload?: PayloadOf<Of, Event>]
      : [payload: PayloadOf<Of, Event>]
  ): void {
    this.#send(seatId, { event, payload });
  }

  resign(seatId: string): void {
    accepted(this.#room.run({ type: "resign", playerId: this.#seat(seatId).playerId }));
  }

  /** Seats a newcomer in the running match, and gives their seat's id. */
  join(side: Of["side"], { saved }: { saved?: Partial<Of["saved"]> } = {}): string {
    const at = this.#playerIds.size;
    return accepted(this.#room.run(sitting({ side, name: `Player ${at + 1}`, saved }, at))).seatId as string;
  }

  leave(seatId: string): void {
    accepted(this.#room.run({ type: "leaveSeat", playerId: this.#seat(seatId).playerId }));
  }

  /** Tells the game that a seat has been without a connection for long, or is back. */
  presence(seatId: string, isOnline: boolean): void {
    this.#seat(seatId);
    accepted(this.#room.run({ type: "presence", seatId, isOnline }));
  }

  abort(seatId: string): void {
    accepted(this.#room.run({ type: "abort", playerId: this.#seat(seatId).playerId }));
  }

  /** Lets time pass. Timers and the turn clock run out on the way, each at its own moment. */
  advance(ms: number): void {
    if (!Number.isFinite(ms) || ms < 0) throw new RangeError(`advance takes milliseconds from 0, not ${ms}.`);
    this.#room.advance(ms);
  }

  /** Sets up a position: `change` edits the game's own state in place. */
  arrange(change: (state: Of["secret"]) => void): void {
    const { table } = this.#room;
    const state = this.secret;
    change(state);
    table.rearrange({ ...this.#stored(), state: asJson("state", state) }, this.#room.now);
    this.#room.restore(table.game, throughJson(table.record));
  }

  /** Has a bot move for a seat: one of the game's, by name, or a function. Gives its move, or null if it waited. */
  playBot(seatId: string, player: Player<Of> = "normal"): Of["action"] | null {
    const { table } = this.#room;
    const bot = typeof player === "string" ? lookUp(table.game.bots, player) : (player as unknown as Bot);
    if (!bot) throw new RangeError(`${table.game.title} has no bot "${String(player)}". Give it legalActions or bots.`);
    const request = throughJson(table.botRequest(seatId));
    const action: Action | undefined = bot(botTurn(request)) ?? request.actions[0];
    if (action) this.#send(seatId, action);
    return action ?? null;
  }

  /** Has bots play to the end: those named by seat id, and elsewhere the normal one. Throws if there is no end. */
  playOut({ bots = {}, maxMoves = 5000 }: { bots?: Record<string, Player<Of>>; maxMoves?: number } = {}): MatchResult {
    for (const seatId in bots) this.#seat(seatId);
    for (const seatId of this.#room.seatsToMove(maxMoves)) this.playBot(seatId, bots[seatId]);
    if (this.result) return this.result;
    throw new Error(`The match has not ended: nobody can move, or it takes more than ${maxMoves} moves.`);
  }

  /**
   * Runs the rest of an export's commands under today's rules, from the version at which it was opened. Gives the first
   * whose outcome differs, or null. The match is left after the last that could be run.
   */
  rerun(): Difference | null {
    if (!this.#exported) throw new TypeError("rerun needs an export: testMatch(game, {from, version}).");
    const { moments, difference } = rerun(this.#room.table.game, this.#exported);
    this.#room.follow(moments.slice(1));
    return difference;
  }

  /** Carries this match on under another version of its game, as after a deploy. It runs `migrate`. */
  upgrade<Next extends DefinedGame>(next: Next): TestMatch<TypesOf<Next>> {
    this.#room.restore(compileGame(next), this.#room.table.record);
    accepted(this.#room.run({ type: "migrate" }));
    return this as unknown as TestMatch<TypesOf<Next>>;
  }

  #send(seatId: string, { event, payload = {} }: { event: string; payload?: object }): void {
    this.#seat(seatId);
    accepted(this.#room.act(seatId, throughJson({ event, payload }) as Action));
  }

  #seat(seatId: string): Seat {
    const { seats } = this.state;
    const seat = lookUp(seats, seatId);
    if (!seat) throw new RangeError(`There is no seat "${seatId}". The seats are ${Object.keys(seats).join(", ")}.`);
    return seat;
  }

  #stored(): DefinedSecret {
    const { title, basedOn } = this.#room.table.game;
    if (basedOn) throw new TypeError(`${title} has the ${basedOn}'s rules, and no state of its own.`);
    return this.#room.table.record.secret.match as DefinedSecret;
  }
}
