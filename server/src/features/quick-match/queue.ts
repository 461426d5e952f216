import { heldSeat } from "#shared/engine/room/seats.js";
import { type Viewer, Notice } from "#server/core/rooms/viewer.js";
import type { Core } from "#server/core/core.js";
import { newId } from "#server/platform/ids.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import type { Session } from "#server/core/players/session.js";
import { clock } from "#server/platform/clock.js";
import { type Search, type Searches, type SearchRequest, SEARCH_LIFETIME_MS } from "./searches.js";
import type { Entry, WaitingLists } from "./waiting-lists.js";
import { pairingKey, makeRoomFor } from "./matchmaker.js";

const TICK_MS = 750;
/** A wait is read again this often, in case a hint was lost or its entry was dropped. */
const CHECK_EVERY_MS = 2000;
const CHECKS_A_TICK = 75;
/** A matchmaker that has not decided by now is taken for dead. */
const CLAIM_PATIENCE_MS = 3000;

/** A search as it truly stands, with the seat that is held for its player in a room that exists. */
type Settled = { search: Search; seat: { roomId: string; side: string } | null } | null;

/** The connections of one player that wait on this process. */
interface Wait {
  sessions: Set<Viewer>;
  entry: Entry | null;
  checkedAt: number;
  renewedAt: number;
}

/**
 * The quick match queue, across processes. A search's command key is spent only when the search ends in a room or is
 * cancelled. Until then the same command puts the player back in the queue, which a lost connection takes them out of.
 */
export class Queue {
  readonly #core: Core;
  readonly #processId = newId();
  readonly #lists: WaitingLists;
  readonly #searches: Searches;
  readonly #waits = new Map<string, Wait>();
  readonly #inTurn = new TaskQueues();
  /** The connections that have been told where their player's search stands. */
  readonly #greeted = new WeakSet<Session>();

  constructor(core: Core, lists: WaitingLists, searches: Searches) {
    this.#core = core;
    this.#lists = lists;
    this.#searches = searches;
    core.activity.every(TICK_MS, () => this.#keepAlive());
  }

  /** `requestOf` runs after the player's earlier commands, and gives null if there is nothing to ask for. */
  enter(viewer: Viewer, requestOf: (earlier: SearchRequest | null) => Promise<SearchRequest | null>): Promise<void> {
    const { playerId } = viewer;
    const enter = async (): Promise<void> => {
      const found = await this.#settle(playerId, await this.#searches.get(playerId), true);
      const request = await requestOf(found?.search ?? null);
      if (!request) return;
      const { seat } = found ?? {};
      if (seat && (found?.search.game !== request.game || (request.side ?? seat.side) !== seat.side))
        await this.#giveUp(playerId, found);
      if (!this.#core.online.here(playerId).includes(viewer as Session)) return;
      // Before the write, which may go through unanswered. A wait with no search behind it ends at its first check.
      const wait = this.#waits.get(playerId) ?? {
        sessions: new Set(),
        entry: null,
        checkedAt: clock.elapsed(),
        renewedAt: clock.elapsed(),
      };
      this.#waits.set(playerId, wait);
      wait.sessions.add(viewer);
      if (this.#waits.size === 1) await this.#lists.renew(this.#processId);
      const search = await this.#searches.hold(playerId, request, this.#processId, found?.search);
      if (!search) return enter();
      // Another copy of the command may have found a room, or been cancelled, since `requestOf` looked.
      const [key = null, ...others] = search.commandKeys;
      if (!search.claim && others.length === 0 && (await this.#core.players.hasSpent(playerId, key)))
        await this.#searches.letGo(playerId, this.#processId);
      else if (!search.claim) await this.#list(playerId, wait, search);
      await this.#core.jobs.wake("pair", search.game);
      void this.#changed(playerId);
    };
    return this.#inTurn.run(playerId, enter);
  }

  /** Takes a player out of the queue, and out of a room that was found for them and that they have not yet joined. */
  cancel(
    playerId: string,
    key: string | null,
    isMeant: (search: Search | null) => boolean = () => true,
  ): Promise<void> {
    const { players } = this.#core;
    return this.#inTurn.run(playerId, async () => {
      const search = await this.#searches.get(playerId);
      if (!isMeant(search) || (await players.hasSpent(playerId, key))) return;
      await players.spendKeys(playerId, search?.commandKeys ?? []);
      await this.#giveUp(playerId, await this.#settle(playerId, await this.#searches.letGo(playerId), true));
      await this.#endWait(playerId);
      void this.#changed(playerId);
      await players.spendKeys(playerId, key === null ? [] : [key]);
    });
  }

  /** Ends the search that found this room. */
  arrived(playerId: string, roomId: string): Promise<void> {
    return this.#inTurn.run(playerId, async () => {
      const search = await this.#searches.get(playerId);
      if (search?.claim?.roomId !== roomId) return;
      if (search.letDownIn) await this.#core.rooms.get(search.letDownIn).commit({ type: "leaveSeat", playerId }, null);
      await this.#finish(playerId, search, roomId);
      void this.#changed(playerId);
    });
  }

  async disconnected(session: Session): Promise<void> {
    if (this.#waits.get(session.playerId)?.sessions.delete(session)) await this.#check(session.playerId);
  }

  /** Reads a player's search, does what it asks of this process, and tells their connections. */
  refresh(playerId: string, sessions: Session[]): Promise<void> {
    return this.#inTurn.run(playerId, async () => {
      let found = await this.#settle(playerId, await this.#searches.get(playerId), false);
      const wait = this.#waits.get(playerId);
      if (wait && found?.seat === null && found.search.holders.includes(this.#processId)) {
        if (!found.search.claim && wait.sessions.size > 0) await this.#list(playerId, wait, found.search);
      } else {
        await this.#endWait(playerId);
        const living = found?.seat === null ? await this.#lists.livingProcesses() : [];
        if (!found?.seat && !found?.search.holders.some((holder) => living.includes(holder))) found = null;
      }
      const [search, roomId = null] = [found?.search, found?.seat?.roomId];
      for (const session of sessions) {
        if (roomId && (wait?.sessions.has(session) || !this.#greeted.has(session)))
          session.notify(Notice.of("matched", { roomId }), true);
        this.#greeted.add(session);
        const status = search ? { game: search.game, as: search.side, since: search.since, roomId } : null;
        session.update("searchChanged", { search: status }, { search: null });
      }
    });
  }

  #changed(playerId: string): Promise<void> {
    return this.#core.online.tell("search", [playerId]);
  }

  /** Brings a wait up to date, or ends it if its connections have gone. */
  #check(playerId: string): Promise<void> {
    const isLeft = (): boolean => !this.#waits.get(playerId)?.sessions.size;
    if (!isLeft()) return this.#core.online.refresh("search", playerId);
    return this.#inTurn.run(playerId, async () => {
      if (!isLeft()) return;
      await this.#searches.letGo(playerId, this.#processId);
      await this.#endWait(playerId);
      void this.#changed(playerId);
    });
  }

  /** Null if the search is over. An undecided claim is called off once it is old, or at once if `mustDecide`. */
  async #settle(playerId: string, search: Search | null, mustDecide: boolean): Promise<Settled> {
    if (!search?.claim) return search && { search, seat: null };
    const { rooms, maker, now } = this.#core;
    const { roomId, at } = search.claim;
    const [key, age] = [pairingKey(roomId), now() - at];
    if (age < SEARCH_LIFETIME_MS) {
      const isOn =
        mustDecide || age > CLAIM_PATIENCE_MS
          ? !(await maker.callOff(key, 2 * SEARCH_LIFETIME_MS))
          : await maker.isOn(key);
      if (isOn === null) return { search, seat: null };
      if (!isOn) return this.#settle(playerId, await this.#searches.release(playerId, roomId), mustDecide);
      await makeRoomFor(this.#core, search.game, search.claim);
      const state = (await rooms.current(roomId))?.record.state;
      const seat = state && state.phase !== "finished" && heldSeat(state, playerId)?.[1];
      if (seat) return { search, seat: { roomId, side: seat.side } };
    }
    await this.#finish(playerId, search, roomId);
    return null;
  }

  async #giveUp(playerId: string, found: Settled): Promise<void> {
    if (!found?.seat) return;
    await this.#core.rooms.get(found.seat.roomId).commit({ type: "leaveSeat", playerId }, null);
    await this.#finish(playerId, found.search, found.seat.roomId);
  }

  /** Ends a search that found a room, so that its commands do nothing if they come again. */
  async #finish(playerId: string, { commandKeys }: Search, roomId: string): Promise<void> {
    await this.#core.players.spendKeys(playerId, commandKeys);
    await this.#searches.finish(playerId, roomId);
  }

  /** Lists a player who waits here as their search now stands. Writing it again repairs an entry that was dropped. */
  async #list(playerId: string, wait: Wait, { game, side, rating, since, place }: Search): Promise<void> {
    const entry = { playerId, processId: this.#processId, game, side, rating, since, place };
    if (wait.entry && JSON.stringify(wait.entry) !== JSON.stringify(entry)) await this.#lists.set(wait.entry, false);
    await this.#lists.set((wait.entry = entry), true);
    if (clock.elapsed() - wait.renewedAt < SEARCH_LIFETIME_MS / 2) return;
    await this.#searches.renew(playerId);
    wait.renewedAt = clock.elapsed();
  }

  async #endWait(playerId: string): Promise<void> {
    const entry = this.#waits.get(playerId)?.entry;
    if (entry) await this.#lists.set(entry, false);
    this.#waits.delete(playerId);
  }

  async #keepAlive(): Promise<void> {
    if (this.#waits.size === 0) return;
    await this.#lists.renew(this.#processId);
    const due = [...this.#waits].filter(([, { checkedAt }]) => clock.elapsed() - checkedAt >= CHECK_EVERY_MS);
    for (const [playerId, wait] of due
      .sort(([, one], [, other]) => one.checkedAt - other.checkedAt)
      .slice(0, CHECKS_A_TICK)) {
      wait.checkedAt = clock.elapsed();
      this.#core.inBackground(this.#check(playerId));
    }
    for (const game of new Set(due.flatMap(([, { entry }]) => entry?.game ?? [])))
      await this.#core.jobs.wake("pair", game, TICK_MS);
  }
}
