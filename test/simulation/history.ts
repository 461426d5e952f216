import { createHash } from "node:crypto";
import jsonPatch from "fast-json-patch";
import { receiptIn } from "../support/receipts.js";
import type { Fleet } from "./fleet.js";
import type { Line } from "./network.js";
import type { World } from "./world.js";

/** What has been stored holds within this much time in which the hall was up. */
export const GRACE_MS = 20_000;

export interface Match {
  roomId: string;
  state: any;
  version: number;
  /** By command key: the version at which it was stored. */
  /** By digest. */
  keys: Map<string, { version: number; length: number }>;
  tags: Set<string>;
  ownerId?: string;
  /** These go by `upTime`. */
  madeAt: number;
  changedAt: number;
  turnBeganAt: number;
  endedAt?: number;
  removedAt?: number;
  /** By the world's time. */
  clockStartedAt?: number;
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
  readonly isGentle: boolean;
  broken: BrokenRule | null = null;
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

  expect(holds: unknown, rule: string, ...about: unknown[]) {
    if (!holds)
      this.broken ??= new BrokenRule(
        rule,
        about.map((one) => (typeof one === "string" ? one : String(JSON.stringify(one)))),
      );
  }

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

  /** A stored record's value. */
  read(key: string, store = this.fleet.store) {
    return JSON.parse(store.get(key) ?? "{}").value;
  }

  all(kind: string): [id: string, value: any][] {
    const keys = [...this.fleet.store.records.keys()].filter(
      (key) => key.startsWith(`${kind}:`) && this.fleet.store.get(key),
    );
    return keys.map((key) => [key.slice(kind.length + 1), this.read(key)]);
  }

  /** Gives the room's state before this entry, and the entry's events. */
  follow({ roomId, version, entry, snapshot }: any) {
    const shown = JSON.parse(entry.split("\n")[1]);
    const now = this.upTime;
    if (version === 0) {
      this.expect(!this.matches.has(roomId), "A room is made once", roomId);
      const ownerId = JSON.parse(snapshot).owner?.playerId;
      const match = {
        roomId,
        state: shown,
        version,
        keys: new Map(),
        tags: new Set<string>(),
        ownerId,
        madeAt: now,
        changedAt: now,
        turnBeganAt: now,
      };
      this.matches.set(roomId, match);
      return { match: match as Match, before: null, events: [] };
    }
    const match = this.matches.get(roomId)!;
    const before = JSON.parse(JSON.stringify({ ...match.state, board: null }));
    match.state = jsonPatch.applyPatch(match.state, shown.patch).newDocument;
    Object.assign(match, { version, changedAt: now });
    const receipt = receiptIn(entry);
    if (receipt) {
      this.expect(!match.keys.has(receipt.digest), "A command is stored once", roomId);
      match.keys.set(receipt.digest, { version, length: receipt.keyLength });
    }
    return { match, before, events: shown.events as any[] };
  }
}
