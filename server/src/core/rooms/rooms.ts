import type { Game } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { RoomState, GameEvent } from "#shared/engine/protocol/state.js";
import type { Activity } from "#server/platform/activity.js";
import { clock } from "#server/platform/clock.js";
import { Audience, type AudienceContext } from "./audience.js";
import { CachedRoom, type RoomContext } from "./cached-room.js";
import type { StoredRoom } from "./stored-room.js";
import type { Viewer } from "./viewer.js";

const SWEEP_EVERY_MS = 500;

/** What a feature can hear of rooms in this process. None of it is repeated after a crash: hooks are for that. */
export interface RoomListener {
  /** This process has added to a room's log. Unless that was a move, its sender is answered only once this has settled. */
  appended?(room: CachedRoom, before: StoredRoom | null, events: GameEvent[]): Promise<unknown> | void;
  /** A room that has viewers here has changed, by any process. */
  changed?(audience: Audience, before: RoomState): Promise<unknown> | void;
  /** What `announce` was given, on any process. */
  announced?(audience: Audience, news: object): void;
  joined?(audience: Audience, viewer: Viewer): Promise<unknown> | void;
  /** The store has just been told that some player has opened or closed the room through this process. */
  attended?(room: CachedRoom): Promise<unknown> | void;
  left?(room: CachedRoom, viewer: Viewer): Promise<unknown> | void;
  removed?(roomId: string, last: StoredRoom): Promise<unknown> | void;
}

interface RoomsContext extends Omit<RoomContext, "appended"> {
  activity: Activity;
  inBackground(work: Promise<unknown>): void;
}

/** The rooms that this process has in memory, and their audiences. It owns none of them. */
export class Rooms {
  readonly listeners: RoomListener[] = [];
  readonly #context: RoomContext & RoomsContext & AudienceContext;
  readonly #cached = new Map<string, CachedRoom>();
  readonly #audiences = new Map<string, Audience>();

  constructor(context: RoomsContext, onHintsMissed: () => void) {
    const { logs, activity, inBackground, report } = context;
    this.#context = {
      ...context,
      appended: (room, before, events) => {
        let work: Promise<unknown> | null = null;
        for (const listener of this.listeners) {
          const more = listener.appended?.(room, before, events)?.catch(report);
          if (more) work = Promise.all([work, more]);
        }
        return work;
      },
      changed: (audience, before) => {
        for (const listener of this.listeners) listener.changed?.(audience, before)?.catch(report);
      },
      attended: (room) => this.listeners.forEach((listener) => listener.attended?.(room)?.catch(report)),
      emptied: (audience) => this.#forgetAudience(audience),
    };
    const withAudience = (roomId: string, act: (audience: Audience) => Promise<unknown> | void): void => {
      const audience = this.#audiences.get(roomId);
      if (audience) inBackground(Promise.resolve(act(audience)));
    };
    logs.listen({
      appended: (roomId, after, entry) => withAudience(roomId, ({ room }) => room.hear(after, entry)),
      announced: (roomId, text) => this.#announceHere(roomId, JSON.parse(text) as object),
      attendanceChanged: (roomId) => withAudience(roomId, (audience) => audience.checkSoon()),
      removed: (roomId) => withAudience(roomId, ({ room }) => room.refresh()),
      interrupted: () => {
        this.#audiences.forEach((audience) => audience.checkSoon());
        onHintsMissed();
      },
    });
    activity.every(SWEEP_EVERY_MS, () => this.#sweep());
  }

  /** Runs `work`, which calls into a game outside any room. `member` names what is asked of it. */
  guard<Value>(game: string, member: string, work: () => Value): Promise<Value> {
    return this.#context.guard({ game, action: member }, work);
  }

  get inMemory(): number {
    return this.#cached.size;
  }

  get watched(): number {
    return this.#audiences.size;
  }

  game(id: string): Outcome<{ game: Game }> {
    const { games } = this.#context;
    const game = games.get(id);
    return game ? { ok: true, game } : refuse("INVALID", `game: must be one of ${[...games.keys()].join(", ")}`);
  }

  /** This process's copy, which need not be loaded, current or of a room that exists. Use it at once. */
  get(roomId: string): CachedRoom {
    let room = this.#cached.get(roomId);
    if (!room) this.#cached.set(roomId, (room = new CachedRoom(roomId, this.#context)));
    return room;
  }

  current(roomId: string): Promise<StoredRoom | null> {
    return this.get(roomId).refresh();
  }

  /** Passes news that is no part of a room's state to the listeners, wherever the room has viewers. It may be lost. */
  announce(roomId: string, news: object): Promise<void> {
    this.#announceHere(roomId, news);
    return this.#context.logs.announce(roomId, JSON.stringify(news));
  }

  audience(roomId: string): Audience | undefined {
    return this.#audiences.get(roomId);
  }

  /** The audience, made if need be, for a viewer who is about to be admitted. */
  gather(roomId: string): Audience {
    let audience = this.#audiences.get(roomId);
    if (!audience) this.#audiences.set(roomId, (audience = new Audience(this.get(roomId), this.#context)));
    return audience;
  }

  /** This process gets no hint of a room that it removed itself. */
  async removed(roomId: string): Promise<void> {
    const room = this.#cached.get(roomId);
    if (this.#audiences.has(roomId) || !room?.isIdle) await room?.refresh();
    else this.#cached.delete(roomId);
  }

  /** The rooms that have viewers here, as last seen. */
  *watchedRooms(): Iterable<[string, StoredRoom]> {
    for (const [roomId, { room }] of this.#audiences) if (room.stored) yield [roomId, room.stored];
  }

  close(): void {
    for (const audience of this.#audiences.values()) audience.close();
  }

  #announceHere(roomId: string, news: object): void {
    const audience = this.#audiences.get(roomId);
    if (audience) for (const listener of this.listeners) listener.announced?.(audience, news);
  }

  #forgetAudience(audience: Audience): void {
    if (this.#audiences.get(audience.room.id) !== audience) return;
    this.#audiences.delete(audience.room.id);
    audience.close();
  }

  #sweep(): void {
    const { roomCacheSeconds } = this.#context.settings;
    const now = clock.elapsed();
    for (const [roomId, room] of this.#cached) {
      if (!room.isIdle) continue;
      if (room.observer === null) {
        if (room.stored === null || now - room.usedAt > roomCacheSeconds * 1000) this.#cached.delete(roomId);
      } else if (room.isInDoubt) this.#context.inBackground(room.refresh());
    }
  }
}
