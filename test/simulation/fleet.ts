import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { deflateSync, inflateSync } from "node:zlib";
import { type LoadedGame, loadGames } from "#server/core/games/load.js";
import { StoreFull, StoreUnavailable } from "#server/platform/store/store.js";
import type { RunningServer } from "#server/running-server.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import { MemoryStore, type Peer } from "./memory-store.js";
import { Network } from "./network.js";
import { type Edit, type Program, ROOT, compile } from "./programs.js";
import { Machine, type World } from "./world.js";

export const ADMIN_TOKEN = "the host's own long secret";
const SETTINGS = { redisUrl: "redis://simulated", host: "127.0.0.1", adminToken: ADMIN_TOKEN };
const OUTSIDE = [
  "test/simulation/games/secrets.js",
  "test/simulation/games/solo.js",
  ...["wet-paint", "moonrise", "brag", "reversi"].map((name) => `examples/${name}/game.ts`),
];
const WRITES = /^(swap|rank|post|put|create|relist|append|compact|remove|publish)$/;
const PATIENCE_MS = 2000;
/** What a busy push service asks for. */
export const RETRY_AFTER_MS = 25_000;

export async function loadPrograms(edits: Edit[] = []) {
  const server = await compile(
    `export { serveGames } from "#server/server.js";
     export { settingsFrom } from "#server/platform/settings.js";
     export { backUp } from "#server/core/backup/backup.js";
     export { restore } from "#server/core/backup/restore.js";`,
    edits,
  );
  const games = await loadGames(["duel", "skirmish", "mansion", ...OUTSIDE.map((path) => join(ROOT, path))]);
  return { server, sdk: await compile(`export { Client } from "#sdk/index.js";`), games };
}

export interface Witness {
  logged(message: string, error: unknown): void;
  /** A call did not reach the store. */
  missed(name: string, key: string, machine: Machine): void;
  /** A call of its has failed, or it has died. */
  troubled(machine: Machine): void;
  pushed(endpoint: string, headers: any, status: number): void;
}

/** Three real servers and their store, with all that can go wrong at a call between them. */
export class Fleet {
  store: MemoryStore;
  readonly servers: (({ machine: Machine } & Partial<Pick<RunningServer, "close" | "createRoom">>) | null)[] = [
    null,
    null,
    null,
  ];
  /** How likely a fault is at a kind of write that has yet to have one. 0 while all is to go well. */
  fragility = 0;
  storeIs: "up" | "away" | "full" = "up";
  lackedGame: string | null = null;
  faults = 0;
  witness!: Witness;
  /** Whose call the store is running. */
  caller!: Machine;
  /** How long a call may take. The longer, the more of them race. */
  readonly #latencyMs: number;
  /** A short countdown makes for many who do not come in time. */
  readonly #readySeconds: number;
  readonly #world: World;
  readonly #network: Network;
  readonly #program: Program;
  readonly #games: LoadedGame[];
  readonly #seen = new Map<string, number>();
  #started = 0;

  constructor(world: World, network: Network, program: Program, games: LoadedGame[]) {
    [this.#world, this.#network, this.#program, this.#games] = [world, network, program, games];
    this.store = new MemoryStore(() => world.now);
    this.#latencyMs = world.pick([2, 2, 10]);
    this.#readySeconds = world.pick([4, 4, 30]);
  }

  fault(what: string) {
    this.faults++;
    this.#world.tell(`FAULT ${what}`);
  }

  /** As under a supervisor, one that fails to start is started again. */
  start(slot: number) {
    if (this.servers[slot]) return;
    const machine = new Machine(this.#world, `server ${++this.#started}`);
    const server: Fleet["servers"][0] = (this.servers[slot] = { machine });
    const { serveGames, settingsFrom } = this.#load(machine, {
      "redis/store.js": { openRedisStore: async (_: any, onError: any) => this.#connect(slot, machine, onError) },
    });
    const games = this.#games.filter(({ id }) => id !== this.lackedGame);
    serveGames(games, settingsFrom({ ...SETTINGS, readySeconds: this.#readySeconds })).then(
      ({ close, createRoom }: RunningServer) => Object.assign(server, { close, createRoom }),
      (error: Error) => {
        if (!machine.hasMissedCall) this.witness.logged("A server cannot start.", error);
        if (this.servers[slot] === server) this.kill(slot);
      },
    );
  }

  kill(slot: number, backAfterMs: number | null = this.#world.between(200, 5000)) {
    const machine = this.servers[slot]?.machine;
    if (machine) {
      machine.isDead = true;
      this.servers[slot] = null;
      this.#network.died(machine);
      this.witness.troubled(machine);
      for (const peer of this.store.peers) if (!peer.isAlive()) this.store.peers.delete(peer);
    }
    if (backAfterMs !== null) this.#world.at(this.#world.now + backAfterMs, null, () => this.start(slot));
  }

  /** The real backup, unzipped. `pause` comes before each thing that it reads. */
  async backUp(pause?: () => Promise<void>) {
    const { reader } = this.store.contents(pause);
    const { backUp, settingsFrom } = this.#load(new Machine(this.#world, "the host"), {
      "redis/reader.js": { openRedisReader: () => reader },
    });
    const pipe = new PassThrough();
    const chunks = pipe.toArray();
    await backUp(settingsFrom(SETTINGS), pipe);
    pipe.end();
    return Buffer.concat(await chunks);
  }

  /** The real restore, into a new store. It uses a real file. */
  async restore(file: Buffer) {
    const fresh = new MemoryStore(this.store.now);
    const { restore, settingsFrom } = this.#load(new Machine(this.#world, "the host"), {
      "redis/writer.js": { openRedisWriter: () => fresh.contents().writer },
    });
    await restore(settingsFrom(SETTINGS), Readable.from([file]));
    return fresh;
  }

  /** One server on another store, with no clients and no faults. */
  serveAlone(store: MemoryStore) {
    const other = new Fleet(this.#world, new Network(this.#world), this.#program, this.#games);
    const quiet = () => undefined;
    other.store = store;
    other.witness = { logged: this.witness.logged, missed: quiet, troubled: quiet, pushed: quiet };
    other.start(0);
    return other;
  }

  /** Threads would finish in an order of their own, so their work is done in place and handed back a little later. */
  #load(machine: Machine, stores: Record<string, unknown>) {
    const [world, games] = [this.#world, this.#games];
    const later = (work: () => unknown, mostMs = 3) => world.at(world.now + world.between(0, mostMs), machine, work);
    const zlib = (sync: any) => (input: any, options: any, done: any) => later(() => done(null, sync(input, options)));
    const quiet = () => undefined;
    const error = (details: any, message?: string) => this.witness.logged(message ?? details, details.err);
    class MessageChannel {
      port2 = Object.assign(new EventEmitter(), { ref: quiet, unref: quiet });
      port1 = { postMessage: () => later(() => this.port2.emit("message"), 0) };
    }
    class Piscina extends EventEmitter {
      destroy = quiet;
      run({ source, level, request }: any) {
        const bot = games.find((game) => game.source === source)!.bots[level]!;
        return new Promise((resolve) => later(() => resolve(JSON.stringify(bot(botTurn(request)))), 50));
      }
    }
    const fetch = (endpoint: string, { headers }: any) =>
      new Promise((resolve) => {
        const status = world.chance(0.85) ? 201 : world.pick([410, 429, 500, 500]);
        const answer = new Map(status === 429 ? [["retry-after", String(RETRY_AFTER_MS / 1000)]] : []);
        later(() => {
          this.witness.pushed(endpoint, headers, status);
          resolve({ ok: status === 201, status, headers: answer });
        }, 200);
      });
    return this.#program(
      { ...machine.globals(), fetch },
      {
        ...stores,
        ...this.#network.serverSide(machine),
        pino: { pino: () => ({ debug: quiet, info: quiet, warn: quiet, error }) },
        piscina: { Piscina },
        "node:worker_threads": { isMainThread: false, MessageChannel },
        "node:zlib": { deflate: zlib(deflateSync), inflate: zlib(inflateSync), createGzip: () => new PassThrough() },
        "node:crypto": {
          scrypt: (password: string, salt: string, _length: number, _cost: object, done: any) =>
            later(() => done(null, createHash("sha512").update(`${salt} ${password}`).digest()), 100),
        },
      },
    );
  }

  /** Calls on one key keep their order, as on a cluster. Others overtake each other. */
  #connect(slot: number, machine: Machine, onError: (error: Error) => void) {
    const [world, store] = [this.#world, this.store];
    const lanes = [0, 0, 0, 0];
    let lastHint = 0;
    const peer: Peer = {
      isAlive: () => !machine.isDead,
      hint: (deliver) => {
        if (this.fragility === 0 || !world.chance(0.001))
          return void world.at((lastHint = Math.max(lastHint, world.now + world.between(0, 3))), machine, deliver);
        this.fault(`a hint to ${machine.name} is dropped`);
        world.at(world.now + world.between(100, 6000), machine, () => peer.hints?.interrupted());
      },
      call: (name, key, mayGrow, work) =>
        new Promise((resolve, reject) => {
          const fail = (error: Error, ms: number) => {
            machine.hasMissedCall = true;
            this.witness.missed(name, key, machine);
            this.witness.troubled(machine);
            world.at(world.now + ms, machine, () => (onError(error), reject(error)));
          };
          const lane = (key.charCodeAt(key.length - 1) || 0) % lanes.length;
          const at = (lanes[lane] = Math.max(
            lanes[lane]!,
            world.now + world.between(0, world.chance(0.01) ? 60 : this.#latencyMs),
          ));
          // What has been sent arrives, even if its sender has died since.
          world.at(at, null, () => {
            if (store !== this.store) return;
            if (this.storeIs === "away") return fail(new StoreUnavailable("The store did not answer"), PATIENCE_MS);
            if (this.storeIs === "full" && mayGrow) return fail(new StoreFull("The store is out of memory"), 1);
            const mishap = machine.isDead ? null : this.#mishapAt(name, key, mayGrow);
            if (mishap) this.fault(`${machine.name} ${mishap} at ${name} ${key}`);
            if (mishap === "is refused") return fail(new StoreUnavailable("The call failed"), 1);
            this.caller = machine;
            const value = work();
            if (mishap === "loses the answer") return fail(new StoreUnavailable("The answer was lost"), PATIENCE_MS);
            if (mishap === "dies") return this.kill(slot);
            if (mishap === "stalls") machine.stalledUntil = world.now + world.between(500, 6000);
            if (machine.isDead) return;
            if (machine.stalledUntil < world.now) resolve(value);
            else world.at(world.now, machine, () => resolve(value));
          });
        }),
    };
    return store.connect(peer);
  }

  /** The rarer a kind of call, the likelier a fault at it, as that is where nobody has looked. */
  #mishapAt(name: string, key: string, mayGrow: boolean) {
    if (this.fragility === 0) return null;
    const kind = `${name} ${mayGrow} ${/^[a-z-]+(:[a-z-]+(?=:| ))?(?=:|$)/.exec(key)?.[0]}`;
    const seen = (this.#seen.get(kind) ?? 0) + 1;
    this.#seen.set(kind, seen);
    // Removals are the rarest, and the hardest to make good.
    const odds = this.fragility / (seen + (name === "swap" && !mayGrow ? 1 : 4));
    if (!this.#world.chance(odds * (WRITES.test(name) ? 1 : 0.2))) return null;
    return this.#world.pick(["dies", "dies", "stalls", "loses the answer", "loses the answer", "is refused"]);
  }
}
