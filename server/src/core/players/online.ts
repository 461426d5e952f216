import type { Bus } from "#server/platform/store/store.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import { insist } from "#server/platform/store/trouble.js";
import type { Jobs } from "#server/core/jobs/jobs.js";
import type { Session } from "./session.js";

const TOPIC = "players";
/** The feed of a player's name, and of whether each of their connections may stay. */
export const PLAYER_FEED = "player";

/** Something stored about a player, of which their connections are told. */
export interface Feed {
  /** Reads the store, and tells these sessions. `detail` is what `tell` was given, and may spare the reading. */
  refresh?(playerId: string, sessions: Session[], detail?: unknown): Promise<unknown> | void;
  /** Runs on every process, also where the player has no connection. */
  heard?(playerId: string): void;
  disconnected?(session: Session): Promise<unknown> | void;
}

/**
 * The one way to tell a player. The bus says only what has changed, and each process reads it for itself, so changes
 * cannot arrive out of order. Feeds are also refreshed as a connection opens, and whenever the bus may have lost news.
 */
export class Online {
  readonly feeds = new Map<string, Feed>();
  readonly #bus: Bus;
  readonly #jobs: Jobs;
  readonly #report: (error: unknown) => void;
  readonly #sessions = new Map<string, Set<Session>>();
  readonly #queues = new TaskQueues();

  constructor(bus: Bus, jobs: Jobs, report: (error: unknown) => void) {
    this.#bus = bus;
    this.#jobs = jobs;
    this.#report = report;
    jobs.define("tell", (id) => {
      const [feed = "", ...playerIds] = id.split(" ");
      return this.tell(feed, playerIds);
    });
    bus.subscribe(TOPIC, (text) => {
      const [feed, playerIds, detail] = JSON.parse(text) as [string, string[], unknown];
      for (const playerId of playerIds) {
        this.feeds.get(feed)?.heard?.(playerId);
        void this.#insist(() => this.refresh(feed, playerId, detail));
      }
    });
  }

  connected(session: Session): void {
    this.#sessions.set(session.playerId, (this.#sessions.get(session.playerId) ?? new Set<Session>()).add(session));
    this.#refreshAll(session.playerId);
  }

  disconnected(session: Session): void {
    session.isClosed = true;
    for (const roomId of session.audiences.keys()) session.leave(roomId);
    const sessions = this.#sessions.get(session.playerId);
    if (sessions?.delete(session) && sessions.size === 0) this.#sessions.delete(session.playerId);
    for (const feed of this.feeds.values()) feed.disconnected?.(session)?.catch(this.#report);
  }

  /** The player's connections to this process, or with no id everyone's. */
  here(playerId?: string): Session[] {
    return playerId === undefined
      ? [...this.#sessions.values()].flatMap((all) => [...all])
      : [...(this.#sessions.get(playerId) ?? [])];
  }

  /** Has every process refresh a feed for these players. Store the change first. It never rejects. */
  tell(feed: string, playerIds: string[], detail?: unknown): Promise<void> {
    return this.#insist(() => this.#bus.publish(TOPIC, JSON.stringify([feed, playerIds, detail])));
  }

  /** Makes a change and tells of it, even if this process dies in between. For a change that has no job or hook to do so. */
  async tellAfter(feed: string, playerIds: string[], write: () => Promise<unknown>): Promise<void> {
    await this.#jobs.followUp("tell", [feed, ...playerIds].join(" "), true);
    await write();
    await this.tell(feed, playerIds);
  }

  /** As `tell`, in this process alone. */
  async refresh(feed: string, playerId: string, detail?: unknown): Promise<void> {
    if (!this.#sessions.has(playerId)) return;
    await this.#queues.run(`${feed} ${playerId}`, async () =>
      this.feeds.get(feed)?.refresh?.(playerId, this.here(playerId), detail),
    );
  }

  refreshEveryone(): void {
    for (const playerId of this.#sessions.keys()) this.#refreshAll(playerId);
  }

  #refreshAll(playerId: string): void {
    for (const feed of this.feeds.keys()) void this.#insist(() => this.refresh(feed, playerId));
  }

  /** After a longer outage than this covers, the bus itself says that it may have lost news. */
  #insist(work: () => Promise<void>): Promise<void> {
    return insist(work, this.#report);
  }
}
