import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { type HallInfo, USUAL_HALL } from "#shared/engine/protocol/moderation.js";
import { digestOf } from "#server/core/limits/address-hashes.js";
import { TaskQueue } from "#server/platform/task-queue.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Core } from "#server/core/core.js";
import { evenWhenFull } from "#server/platform/store/trouble.js";
import type { Session } from "#server/core/players/session.js";

const TOPIC = "hall changed";
const REFRESH_EVERY_MS = 3000;
const ID = "state";
const MOST_MODERATORS = 100;
const MOST_CLOSED_ADDRESSES = 500;

interface HallState {
  notice: string | null;
  isPaused: boolean;
  moderators: string[];
  /** Each because of one player's ban. */
  closedAddresses: { addressKey: string; playerId: string; until: number }[];
}

const AT_FIRST: HallState = { notice: null, isPaused: false, moderators: [], closedAddresses: [] };

/** What the host has decided for the whole hall. It is one record, of which each process keeps a copy. */
export class Hall {
  readonly #context: Core;
  readonly #record: Documents<HallState>;
  readonly #readings = new TaskQueue();
  #state = AT_FIRST;

  constructor(context: Core) {
    const { store, activity, inBackground } = context;
    this.#context = context;
    this.#record = new Documents(evenWhenFull(store.records), "hall", () => null);
    store.bus.subscribe(TOPIC, () => inBackground(this.refresh()));
    activity.every(REFRESH_EVERY_MS, () => this.refresh());
  }

  get info(): HallInfo {
    const { hallName, chatEnabled, invitationCode } = this.#context.settings;
    const { notice, isPaused } = this.#state;
    return { name: hallName, notice, isPaused, hasChat: chatEnabled, isMembersOnly: invitationCode !== undefined };
  }

  refuseNewMatch(): Refusal | null {
    const { isPaused, notice } = this.#state;
    return isPaused ? refuse("MAINTENANCE", `The host has stopped new matches for now. ${notice ?? ""}`.trim()) : null;
  }

  async isClosedTo(address: string): Promise<boolean> {
    if (this.#state.closedAddresses.length === 0) return false;
    const addressKey = await this.#context.addressHashes.sureIdOf(digestOf(address));
    const now = this.#context.store.now();
    return this.#state.closedAddresses.some((closed) => closed.addressKey === addressKey && closed.until > now);
  }

  /** From the store, so that a dismissal holds at once. */
  async moderators(): Promise<string[]> {
    return ((await this.#record.get(ID)) ?? AT_FIRST).moderators;
  }

  async isModerator(playerId: string): Promise<boolean> {
    return (await this.moderators()).includes(playerId);
  }

  async setModerator(playerId: string, isModerator: boolean): Promise<Outcome> {
    const { moderators } = await this.#change((state) => {
      const others = state.moderators.filter((other) => other !== playerId);
      return { moderators: isModerator && others.length < MOST_MODERATORS ? [...others, playerId] : others };
    });
    if (moderators.includes(playerId) === isModerator) return { ok: true };
    return refuse("INVALID", `A hall can have ${MOST_MODERATORS} moderators.`);
  }

  async announce(notice: string | null, isPaused: boolean): Promise<void> {
    await this.#change(() => ({ notice, isPaused }));
  }

  /** Sets which address is closed because of this player, if any. Past the limit, the oldest opens again. */
  async closeAddress(playerId: string, closing: { addressKey: string; until: number } | null): Promise<void> {
    const now = this.#context.store.now();
    await this.#change(({ closedAddresses }) => {
      const others = closedAddresses.filter((closed) => closed.playerId !== playerId && closed.until > now);
      return {
        closedAddresses: closing ? [...others, { ...closing, playerId }].slice(-MOST_CLOSED_ADDRESSES) : others,
      };
    });
  }

  /** The bus may lose a message, so this also runs every few seconds. */
  refresh(): Promise<void> {
    return this.#readings.run(async () => {
      const before = JSON.stringify(this.info);
      this.#state = (await this.#record.get(ID)) ?? AT_FIRST;
      if (JSON.stringify(this.info) !== before) this.tell(this.#context.online.here());
    });
  }

  tell(sessions: Session[]): void {
    for (const session of sessions) session.update("hallChanged", this.info, USUAL_HALL);
  }

  async #change(change: (state: HallState) => Partial<HallState>): Promise<HallState> {
    const state = await this.#record.update(ID, (stored) => ({
      ...(stored ?? AT_FIRST),
      ...change(stored ?? AT_FIRST),
    }));
    await Promise.all([this.refresh(), this.#context.store.bus.publish(TOPIC, "")]);
    return state;
  }
}
