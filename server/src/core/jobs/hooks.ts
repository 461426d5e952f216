import { StoreUnavailable } from "#server/platform/store/store.js";
import type { Jobs, Job } from "./jobs.js";

/**
 * What a feature can follow up. The first three are given a room's id, `blocked` two players' ids with a space between
 * them, and the others a player's id. `turnBegan` is for slow games only.
 */
const HOOKS = ["matchEnded", "turnBegan", "roomRemoved", "blocked", "banChanged", "erased", "playerChanged"] as const;
export type Hook = (typeof HOOKS)[number];

/** Tells features of what has been stored: at least once, whichever process dies. One that fails holds up no other. */
export class Hooks {
  readonly #jobs: Jobs;
  /** By hook: the kind of each listener's job. */
  readonly #listeners = new Map<Hook, string[]>(HOOKS.map((hook) => [hook, []]));

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
    for (const hook of HOOKS) jobs.define(hook, (id) => this.emit(hook, id));
  }

  /** It may be called when the change never came about, or has been undone, so it goes by what is stored. */
  on(hook: Hook, feature: string, listener: Job): void {
    this.#jobs.define(`${feature}.${hook}`, listener);
    this.#listeners.get(hook)?.push(`${feature}.${hook}`);
  }

  /** For a caller that is itself repeated until this has succeeded. */
  async emit(hook: Hook, id: string): Promise<void> {
    await Promise.all((this.#listeners.get(hook) ?? []).map((kind) => this.#jobs.attempt(kind, id)));
  }

  /** Makes a change and emits its hook. That is emitted again later, which makes up for a crash or a race. */
  async after<Value>(hook: Hook, id: string, write: () => Promise<Value>): Promise<Value> {
    await this.#jobs.followUp(hook, id);
    const value = await write();
    await this.emit(hook, id).catch((error: unknown) => error instanceof StoreUnavailable || Promise.reject(error));
    return value;
  }
}
