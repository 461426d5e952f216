import { type Store, StoreUnavailable } from "#server/platform/store/store.js";
import type { Activity, Loop } from "#server/platform/activity.js";
import type { Metrics } from "#server/platform/metrics.js";
import { newCache } from "#server/platform/cache.js";
import { newId } from "#server/platform/ids.js";
import { after } from "#server/platform/clock.js";

/** The ranking of every job, by when it is due. */
export const JOBS = "jobs";
const POLL_EVERY_MS = 500;
const MOST_AT_ONCE = 256;
/** After this long, what a dead process had claimed is another's to do. */
export const LEASE_MS = 4000;
/** When a write is followed up. The first is enough for a slow store, and the others for a process that stalls. */
const FOLLOW_UP_MS = [3000, 15_000, 60_000] as const;
const RETRY_MS = { first: 1000, longest: 600_000 };

/** Works out from the store what is to be done, so it is safe to repeat. It may give the time at which to run again. */
export type Job = (id: string) => Promise<number | null | void>;

interface JobContext {
  store: Store;
  activity: Activity;
  metrics: Metrics;
  report(error: unknown, job?: string): void;
}

/** Work that outlives its process, by kind and id. Each job runs in one process at a time, and until it has succeeded. */
export class Jobs {
  readonly #context: JobContext;
  readonly #kinds = new Map<string, Job>();
  readonly #running = new Map<string, Promise<void>>();
  readonly #failures = newCache<number>(10_000);
  #loop: Loop | null = null;

  constructor(context: JobContext) {
    this.#context = context;
    this.define("followUp", async (what) => {
      const [at, kind = "", ...id] = what.split(" ");
      const next = FOLLOW_UP_MS.map((ms) => Number(at) + ms).find((time) => time > context.store.now());
      await this.attempt(kind, id.join(" "));
      return next;
    });
  }

  /** A kind has no space in it. */
  define(kind: string, job: Job): void {
    this.#kinds.set(kind, job);
  }

  start(): void {
    this.#loop = this.#context.activity.every(POLL_EVERY_MS, () => this.#poll());
    this.#loop.runWithin(0);
  }

  /** Has a job run within this time. If it is due sooner it stays so, and that run says when it is due next. */
  async wake(kind: string, id: string, afterMs = 0): Promise<void> {
    const { rankings, now } = this.#context.store;
    await rankings.set(JOBS, `${kind} ${id}`, now() + Math.ceil(afterMs), "lower");
    this.#loop?.runWithin(afterMs + 1);
  }

  /**
   * Comes before a write, and has a job run three times after it, whatever becomes of this process. A `wake` would not do: a
   * run that was due already might come before the write. `evenWhenFull` is for a write that frees space.
   */
  async followUp(kind: string, id: string, evenWhenFull = false): Promise<void> {
    const { rankings, now } = this.#context.store;
    await rankings.set(JOBS, `followUp ${now()} ${kind} ${id}`, now() + FOLLOW_UP_MS[0], undefined, evenWhenFull);
    this.#loop?.runWithin(FOLLOW_UP_MS[0] + 1);
  }

  /** Runs it here and now, for a sender who waits for its work. If another process is running it, it runs again soon. */
  async run(kind: string, id: string): Promise<void> {
    const { rankings, now } = this.#context.store;
    const member = `${kind} ${id}`;
    await rankings.set(JOBS, member, now(), "lower");
    while (this.#running.has(member)) await this.#running.get(member);
    await this.#begin(member);
  }

  /** Tries a job's work at once, and leaves it to the job if it has a fault or more to do. Rejects if the store fails. */
  async attempt(kind: string, id: string): Promise<void> {
    const next = await this.#try(kind, id, true);
    if (next !== null) await this.wake(kind, id, next - this.#context.store.now());
  }

  async #poll(): Promise<void> {
    const { store } = this.#context;
    const due = await store.rankings.range(JOBS, { max: store.now(), limit: MOST_AT_ONCE });
    for (const { member } of due) {
      if (!this.#running.has(member) && this.#running.size < MOST_AT_ONCE) void this.#begin(member);
    }
  }

  #begin(member: string): Promise<void> {
    const run = this.#underLease(member)
      .catch(this.#context.report)
      .finally(() => this.#running.delete(member));
    this.#running.set(member, run);
    return run;
  }

  /**
   * Its place in the ranking is put off meanwhile. Whoever wakes it then brings that forward, and it runs once more. So it
   * does if that time has passed, as in a stall, when waking it would have left no mark.
   */
  async #underLease(member: string): Promise<void> {
    const { records, rankings, now } = this.#context.store;
    const key = `lease:${member}`;
    let [lease, until, isOver, hasLapsed] = [newId(), now() + LEASE_MS, false, false];
    if (!(await records.swap(key, null, lease, LEASE_MS, true))) return;
    await rankings.set(JOBS, member, until);
    const moveTo = (time: number | null): Promise<boolean> =>
      rankings.set(JOBS, member, time, until).finally(() => (hasLapsed ||= now() >= until));
    let renewal: Promise<unknown> | undefined;
    const renew = async (): Promise<void> => {
      const [nextLease, nextUntil] = [newId(), now() + LEASE_MS];
      if (await records.swap(key, lease, nextLease, LEASE_MS, true)) lease = nextLease;
      if (await moveTo(nextUntil)) until = nextUntil;
      if (!isOver) timer.refresh();
    };
    const timer = after(LEASE_MS / 4, () => (renewal = renew().catch(() => undefined)));
    const space = member.indexOf(" ");
    const next = await this.#try(member.slice(0, space), member.slice(space + 1));
    isOver = true;
    clearTimeout(timer);
    await renewal;
    const wasWoken = !(await moveTo(next)) || hasLapsed;
    const due = hasLapsed ? now() : next;
    if (wasWoken && due !== null) await rankings.set(JOBS, member, due, "lower");
    await records.swap(key, lease, null, null);
    this.#loop?.runWithin(wasWoken ? 0 : (next ?? Infinity) - now() + 1);
  }

  /** Gives when it is next due. One of a feature that this process lacks is left for another. */
  async #try(kind: string, id: string, isAttempt = false): Promise<number | null> {
    const { store, activity, metrics, report } = this.#context;
    const [job, member] = [this.#kinds.get(kind), `${kind} ${id}`];
    if (!job) return store.now() + RETRY_MS.longest;
    try {
      const next = (await job(id)) ?? Infinity;
      this.#failures.delete(member);
      metrics.jobs.inc({ kind, outcome: "ok" });
      if (next < store.now() + LEASE_MS) activity.touch();
      return next === Infinity ? null : Math.ceil(next);
    } catch (error) {
      const failures = this.#failures.get(member) ?? 0;
      if (!(error instanceof StoreUnavailable)) this.#failures.set(member, failures + 1);
      metrics.jobs.inc({ kind, outcome: "failed" });
      if (isAttempt && error instanceof StoreUnavailable) throw error;
      report(error, kind);
      return store.now() + Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** failures);
    }
  }
}
