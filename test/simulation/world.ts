import { createHash } from "node:crypto";
import { QuickRandom } from "#shared/engine/chance/random.js";

const realImmediate = setImmediate;
const STEPS_A_TURN = 256;

interface Due {
  at: number;
  order: number;
  machine: Machine | null;
  work: (() => unknown) | null;
}

const isBefore = (one: Due, other: Due) => one.at < other.at || (one.at === other.at && one.order < other.order);

/** All time and all chance. One thing happens at a time, and all that follows from it at once is over before the next. */
export class World {
  now = Date.UTC(2031, 0, 1, 12);
  /** What has happened, for the report of a broken rule. */
  readonly steps: string[] = [];
  readonly #startedAt: number;
  readonly #random: QuickRandom;
  readonly #hash = createHash("sha256");
  readonly #heap: Due[] = [];
  #unhashed = "";
  #scheduled = 0;
  #realWork: Promise<unknown> | null = null;

  constructor(seed: number) {
    this.#random = new QuickRandom(seed);
    // Many seeds pass midnight.
    this.#startedAt = this.now += (this.chance(0.5) ? 43_200 - this.between(10, 60) : this.between(0, 86_400)) * 1000;
  }

  get elapsed() {
    return this.now - this.#startedAt;
  }

  between(least: number, most: number) {
    return least + this.#random.below(most - least + 1);
  }

  chance(probability: number) {
    return this.#random.below(1e6) < probability * 1e6;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[items.length === 0 ? 0 : this.#random.below(items.length)]!;
  }

  /** Goes into the digest. */
  record(text: string) {
    this.#unhashed += `${this.now} ${text}\n`;
    if (this.#unhashed.length < 32_768) return;
    this.#hash.update(this.#unhashed);
    this.#unhashed = "";
  }

  tell(step: string) {
    this.record(step);
    this.steps.push(`${(this.elapsed / 1000).toFixed(3)} s  ${step}`);
  }

  digest() {
    return this.#hash.copy().update(this.#unhashed).digest("hex").slice(0, 32);
  }

  at(at: number, machine: Machine | null, work: () => unknown): Due {
    return this.#push({ at: Math.max(at, this.now), order: 0, machine, work });
  }

  sleep(ms: number) {
    return new Promise<void>((resolve) => this.at(this.now + ms, null, resolve));
  }

  /** For work on real files and threads. Time stands still meanwhile. */
  standStill<Value>(work: Promise<Value>) {
    this.#realWork = work.catch(() => undefined);
    return work;
  }

  /** Node empties its queues of promises between two immediates, so one turn of its loop can take many steps. */
  async run(isOver: () => boolean) {
    let hasEnded = false;
    while (!hasEnded) {
      await new Promise((resolve, reject) => {
        const step = () => {
          try {
            if (!hasEnded && !this.#realWork) hasEnded = !this.#step(isOver);
          } catch (error) {
            hasEnded = true;
            reject(error);
          }
        };
        for (let count = 0; count < STEPS_A_TURN; count++) realImmediate(step);
        realImmediate(resolve, null);
      });
      for (let waited; (waited = this.#realWork); await new Promise(realImmediate)) {
        this.#realWork = null;
        await waited;
      }
    }
  }

  /** Does the next thing that is due. False if all is over. */
  #step(isOver: () => boolean) {
    while (!isOver()) {
      const due = this.#pop();
      const { machine, work } = due;
      if (!work || machine?.isDead) continue;
      this.now = due.at;
      if (!machine || machine.stalledUntil <= this.now) return (work(), true);
      due.at = machine.stalledUntil;
      this.#push(due);
    }
    return false;
  }

  #push(due: Due) {
    const heap = this.#heap;
    due.order = this.#scheduled++;
    let at = heap.length;
    for (let parent; at > 0 && isBefore(due, heap[(parent = (at - 1) >> 1)]!); at = parent) heap[at] = heap[parent]!;
    return (heap[at] = due);
  }

  #pop() {
    const heap = this.#heap;
    const [first, last] = [heap[0]!, heap.pop()!];
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (heap[child + 1] && isBefore(heap[child + 1]!, heap[child]!)) child++;
      if (!isBefore(heap[child]!, last)) break;
      heap[at] = heap[child]!;
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }
}

/** A process. Whatever it has waiting is put off while it is stalled, and never happens once it is dead. */
export class Machine {
  readonly name: string;
  isDead = false;
  hasMissedCall = false;
  stalledUntil = 0;
  /** How wrong its own clock is. */
  skew = 0;
  readonly #world: World;

  constructor(world: World, name: string) {
    this.#world = world;
    this.name = name;
  }

  /** What its code has in place of Node's timers and clocks. */
  globals() {
    const [world, bootedAt] = [this.#world, this.#world.now];
    const timer = (work: () => unknown, ms = 1, repeats = false) => {
      const start = () =>
        world.at(world.now + Math.max(1, Math.ceil(ms)), this, () => (repeats && (due = start()), work()));
      let due = start();
      const handle = {
        unref: () => handle,
        stop: () => (due.work = null),
        refresh: () => (handle.stop(), (due = start())),
      };
      return handle;
    };
    const now = () => world.now + this.skew;
    return {
      setTimeout: (work: () => unknown, ms: number) => timer(work, ms),
      setInterval: (work: () => unknown, ms: number) => timer(work, ms, true),
      clearTimeout: (handle?: { stop(): void }) => handle?.stop(),
      clearInterval: (handle?: { stop(): void }) => handle?.stop(),
      setImmediate: (work: (...args: any[]) => unknown, ...args: any[]) =>
        world.at(world.now, this, () => work(...args)),
      performance: { now: () => world.now - bootedAt + 1 },
      Date: class extends Date {
        static override now = now;
      },
    };
  }
}
