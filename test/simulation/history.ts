import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import jsonPatch from "fast-json-patch";
import { receiptIn } from "../support/receipts.js";
import { Asks } from "./asks.js";
import type { Fleet } from "./fleet.js";
import type { Line } from "./network.js";
import type { World } from "./world.js";

/** What has been stored holds within this much time in which the hall was up. */
export const GRACE_MS = 20_000;
/** The same where no server and no store has a fault. */
const GENTLE_GRACE_MS = 2500;
/** A slow game's turn is followed up a few seconds after it begins. */
export const SLOW_TURN_GRACE_MS = 6500;
export const DAY_MS = 86_400_000;
export const NO_RESULT = ["aborted", "fault", "unserved", "limit"];

/** Kinds of record whose earlier values no rule asks for. */
const UNWATCHED = /^(lease|rate|heartbeat|index|room-key|address)/;

export interface Match {
  roomId: string;
  state: any;
  version: number;
  /** Its earlier states without their boards, by version, each with the world's time at which it was replaced. */
  past: { value: any; until: number }[];
  /** By a command's digest: the version at which it was stored. */
  keys: Map<string, { version: number; length: number }>;
  tags: Set<string>;
  ownerId?: string;
  /** For a rematch. */
  lastRoomId?: string;
  /** These go by `upTime`. */
  madeAt: number;
  changedAt: number;
  turnBeganAt: number;
  endedAt?: number;
  removedAt?: number;
  /** These go by the world's time. */
  storedAt: number;
  clockStartedAt?: number;
}

/** One entry of a room's log. `before` is null for the first, which alone has `secret`. */
export interface Change {
  match: Match;
  before: any;
  events: any[];
  secret?: any;
}

export class BrokenRule extends Error {
  readonly about: string[];

  constructor(rule: string, about: string[]) {
    super(`${rule}: ${about.join(" ")}`);
    this.about = about;
  }
}

export const hashOf = (text: string, length: number) =>
  createHash("sha256").update(text).digest("base64url").slice(0, length);
export const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 0);
export const peopleIn = (state: any): string[] =>
  Object.values<any>(state?.seats ?? {}).flatMap(({ bot, playerId }) => (bot ? [] : playerId));
export const seatIn = (state: any, playerId?: string) =>
  Object.keys(state.seats).find((seatId) => state.seats[seatId].playerId === playerId);

export const isSlow = ({ options }: any) => options.turnSeconds > 3600;
export const isInForce = (sanction: any, at: number) => Boolean(sanction) && (sanction.until ?? Infinity) > at;
export const isSame = isDeepStrictEqual;

/** A rematch that its asker has left, with nobody ready. It is on no list. */
export function isDeserted({ rematch, lobby, seats }: any) {
  const people = Object.values<any>(seats).filter(({ bot }) => !bot);
  const hasGone = ({ playerId }: any) => lobby?.absent[playerId]?.until === null;
  return Boolean(rematch) && people.some(hasGone) && !people.some(({ ready }) => ready);
}

/** A record that has been removed for good leaves `false`. */
function valueIn(text: string | null) {
  const { value } = JSON.parse(text ?? "{}");
  return value === false ? undefined : value;
}

/** The values that were replaced at this time or later. */
function since(past: { value: any; until: number }[], time: number) {
  return past.slice(past.findLastIndex(({ until }) => until < time) + 1).map(({ value }) => value);
}

/** What the rules know. It comes from the wire and from the store's text alone, and from none of the server's code. */
export class History {
  readonly world: World;
  readonly fleet: Fleet;
  readonly matches = new Map<string, Match>();
  readonly lines = new Map<string, Line[]>();
  /** Facts such as `banned <id>` that hold now, each with the `upTime` since when. */
  readonly facts = new Map<string, number>();
  /** By endpoint for notifications: the device that subscribed it last. */
  readonly devices = new Map<string, string>();
  /** In some seeds no server and no store has a fault. All must then be prompt, and nothing may be lost. */
  isGentle: boolean;
  readonly asks = new Asks();
  /** By marked text: the only players who may be sent it. */
  readonly whispers = new Map<string, string[]>();
  /** Whether the faults are long over, and everyone keeps still. */
  isSettled = false;
  broken: BrokenRule | null = null;
  readonly #parsed = new WeakMap<object, any>();
  readonly #past = new Map<string, { value: any; until: number }[]>();
  readonly #quiet = new Map<string, () => unknown>();
  readonly #rates = new Map<string, { level: number; at: number }>();
  #downMs = 0;
  readonly #outages: { from: number; to: number }[] = [];
  #downSince: number | null = null;

  constructor(world: World, fleet: Fleet) {
    [this.world, this.fleet] = [world, fleet];
    this.isGentle = world.chance(0.3);
  }

  /** The time, less that in which the hall was down. It errs towards down. */
  get upTime() {
    return (this.#downSince ?? this.world.now) - this.#downMs;
  }

  /** How much of the time since then a turn's clock may count. An outage of under two seconds is too short to be given back. */
  playedSince(since: number) {
    const outages = this.#outages.map(({ from, to }) => Math.max(0, to - Math.max(from, since)));
    return this.world.now - since - sum(outages);
  }

  setDown(isDown: boolean) {
    if (isDown) return void (this.#downSince ??= this.world.now);
    const ms = this.world.now - (this.#downSince ?? this.world.now);
    this.#downMs += ms;
    if (ms >= 2000) this.#outages.push({ from: this.world.now - ms, to: this.world.now });
    this.#downSince = null;
  }

  readonly expect = (holds: unknown, rule: string, ...about: unknown[]) => {
    if (!holds)
      this.broken ??= new BrokenRule(
        rule,
        about.map((one) => (typeof one === "string" ? one : String(JSON.stringify(one)))),
      );
  };

  set(fact: string, ...given: [holds?: unknown]) {
    const holds = given.length === 0 || given[0];
    if (!holds) this.facts.delete(fact);
    else if (!this.facts.has(fact)) this.facts.set(fact, this.upTime);
  }

  isOld(time: number | undefined, ms = GRACE_MS) {
    return time !== undefined && this.upTime - time > ms;
  }

  /** Whether a fact has held for long enough that every process must know. */
  longHeld(fact: string, ms?: number) {
    return this.isOld(this.facts.get(fact), ms);
  }

  isKnown(fact: string) {
    return this.longHeld(fact, this.isGentle ? 1000 : GRACE_MS);
  }

  /** How long a process may go by what it has read. */
  get graceMs() {
    return this.isGentle ? GENTLE_GRACE_MS : GRACE_MS + this.world.now - this.upTime;
  }

  /** Runs a check once its topic has had no news for long enough that all must have followed. */
  whenQuiet(topic: string, check: () => unknown, ms = this.isGentle ? GENTLE_GRACE_MS : GRACE_MS + 5000) {
    const from = this.upTime;
    const run = () => {
      if (this.#quiet.get(topic) !== run) return;
      if (!this.isOld(from, ms - 1)) return void this.world.at(this.world.now + 1000, null, run);
      this.#quiet.delete(topic);
      check();
    };
    this.#quiet.set(topic, run);
    this.world.at(this.world.now + ms, null, run);
  }

  /** The same for what a fault may lose. */
  whenGentle(topic: string, check: () => unknown, ms?: number) {
    if (this.isGentle) this.whenQuiet(topic, () => this.isGentle && check(), ms);
  }

  /** Counts one more of something that is limited. A fault may lose a count. */
  isWithinRate(key: string, perMinute: number, burst: number) {
    const { level = 0, at = 0 } = this.#rates.get(key) ?? {};
    const next = Math.max(0, level - ((this.world.now - at) * perMinute) / 60_000) + 1;
    this.#rates.set(key, { level: next, at: this.world.now });
    return !this.isGentle || next <= burst + 1;
  }

  /** A stored record's value. It must not be changed. */
  read(key: string, store = this.fleet.store) {
    if (!store.get(key)) return undefined;
    const record = store.records.get(key)!;
    if (!this.#parsed.has(record)) this.#parsed.set(record, valueIn(record.text));
    return this.#parsed.get(record);
  }

  /** Every value that a record has had since this time, the present one last. */
  since(key: string, time: number): any[] {
    return [...since(this.#past.get(key) ?? [], time), this.read(key)];
  }

  /** The same for a room. From the start, they are by version. */
  statesOf(roomId: string, time = 0): any[] {
    const { past, state } = this.matches.get(roomId)!;
    return [...since(past, time), state];
  }

  written(key: string, before: string | null) {
    if (UNWATCHED.test(key)) return;
    if (!this.#past.has(key)) this.#past.set(key, []);
    this.#past.get(key)!.push({ value: valueIn(before), until: this.world.now });
  }

  isUnsteady(playerId: string, time: number) {
    return this.since(`player:${playerId}`, time).some(
      (player, at) =>
        at > 0 || (isInForce(player?.sanctions?.ban, time) && !isInForce(player.sanctions.ban, this.world.now)),
    );
  }

  /** Whether a player has been banned or erased ever since this time. */
  isOut(playerId: string, time: number) {
    return this.since(`player:${playerId}`, time).every((one) => !one || isInForce(one.sanctions?.ban, this.world.now));
  }

  /** Whether they have been so at any moment since. */
  mayBeOut(playerId: string, time: number) {
    const isBanned = (player: any) => isInForce(player?.sanctions?.ban, time);
    return !this.read(`player:${playerId}`) || this.since(`player:${playerId}`, time).some(isBanned);
  }

  mayBeApart(one: string, other: string, time: number) {
    const hasCause = (id: string, otherId: string) =>
      this.mayBeOut(id, time) || this.since(`blocks:${id}`, time).some((list) => list?.playerIds.includes(otherId));
    return hasCause(one, other) || hasCause(other, one);
  }

  /** A player's connections that have been open for long enough to have been told all. */
  settledLines(playerId: string) {
    const isSettled = ({ closedAt, welcomedAt }: Line) =>
      !closedAt && this.isOld(welcomedAt, this.isGentle ? 2000 : GRACE_MS);
    return this.mayBeOut(playerId, this.world.now - this.graceMs)
      ? []
      : (this.lines.get(playerId) ?? []).filter(isSettled);
  }

  viewersOf(roomId: string) {
    return [...this.lines.values()]
      .flat()
      .filter(
        (line) => line.rooms.get(roomId)! < this.world.now - 2000 && this.settledLines(line.playerId!).includes(line),
      );
  }

  /** One that works, if the player has any. */
  tokenOf(playerId: string) {
    const player = this.read(`player:${playerId}`);
    const deviceIds = player ? (player.devices?.map(({ deviceId }: any) => deviceId) ?? ["first"]) : [];
    return this.lines.get(playerId)?.findLast(({ deviceId }) => deviceIds.includes(deviceId))?.token;
  }

  all(kind: string): [id: string, value: any][] {
    const keys = [...this.fleet.store.records.keys()].filter(
      (key) => key.startsWith(`${kind}:`) && this.read(key) !== undefined,
    );
    return keys.map((key) => [key.slice(kind.length + 1), this.read(key)]);
  }

  follow({ roomId, version, entry, snapshot }: any): Change {
    const shown = JSON.parse(entry.split("\n")[1]);
    const now = this.upTime;
    if (version === 0) {
      this.expect(!this.matches.has(roomId), "A room is made once", roomId);
      const { owner, record } = JSON.parse(snapshot);
      const match = {
        roomId,
        state: shown,
        version,
        keys: new Map(),
        tags: new Set<string>(),
        past: [],
        ownerId: owner?.playerId,
        lastRoomId: record.secret.lastRoomId,
        storedAt: this.world.now,
        madeAt: now,
        changedAt: now,
        turnBeganAt: now,
      };
      this.matches.set(roomId, match);
      return { match, before: null, events: [], secret: record.secret };
    }
    const match = this.matches.get(roomId)!;
    const before = JSON.parse(JSON.stringify({ ...match.state, board: null }));
    match.state = jsonPatch.applyPatch(match.state, shown.patch).newDocument;
    match.past.push({ value: before, until: this.world.now });
    Object.assign(match, { version, changedAt: now, storedAt: this.world.now });
    const receipt = receiptIn(entry);
    if (receipt) {
      this.expect(!match.keys.has(receipt.digest), "A command is stored once", roomId);
      match.keys.set(receipt.digest, { version, length: receipt.keyLength });
    }
    return { match, before, events: shown.events as any[] };
  }
}
