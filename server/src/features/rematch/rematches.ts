import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import { markOf, asErased } from "#shared/engine/protocol/accounts.js";
import type { RematchOffer } from "#shared/engine/protocol/messages.js";
import { type Seat, seatOf } from "#shared/engine/protocol/state.js";
import { REMOVED } from "#shared/engine/room/hosting.js";
import { isSlow } from "#shared/engine/room/options.js";
import type { Guest, RoomRecord } from "#shared/engine/room/record.js";
import { NOT_SEATED, heldSeat, people } from "#shared/engine/room/seats.js";
import { type Audience, totalAttendance } from "#server/core/rooms/audience.js";
import { type CachedRoom, ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import { Notice, type Viewer } from "#server/core/rooms/viewer.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Core } from "#server/core/core.js";
import { newRoomId } from "#server/platform/ids.js";
import { keptApart, withRemovalsOf, without } from "./group.js";
import { nextLobby } from "./next-lobby.js";

const OFFER_LIFETIME_MS = 600_000;
/** Many programs leave the old room before they join the new one. */
const TIME_TO_CROSS_MS = 3000;
/** Each seats the whole group, so one of them could otherwise bury the others' own games. */
const MOST_LOBBIES = 4;
const TOO_MANY_LOBBIES = refuse(
  "TOO_MANY_ROOMS",
  "The next game has been changed too often. Ask for the last one offered.",
);
/** It does not say why, as a block is never told. */
const NO_REMATCH = refuse("NO_REMATCH", "There is no rematch with these players.");

interface StoredOffer {
  offer: RematchOffer;
  /** Whether the next room has been made. */
  isOpen: boolean;
  isWithdrawn?: boolean;
  /** How many rooms have been made for the group's next match, if more than one. */
  lobbies?: number;
  /** The offer of a slow match waits as long as its lobby does. */
  lifetimeMs?: number;
  /** Those whom a block keeps out of it. */
  leftOut?: string[];
}

/** What other processes are told of a room's offer. */
interface RematchNews {
  rematch?: RematchOffer;
  rematchWithdrawn?: true;
  /** Who is not to be told. */
  leftOut?: string[];
}

/** A group's next room. The first to ask chooses the game, and the others' asking is their yes. */
export class Rematches {
  readonly #context: Core;
  readonly #offers: Documents<StoredOffer>;

  constructor(context: Core) {
    this.#context = context;
    this.#offers = new Documents(context.store.records, "rematch", ({ lifetimeMs }) => lifetimeMs ?? OFFER_LIFETIME_MS);
  }

  async ask(
    roomId: string,
    asker: Guest,
    gameId: string | undefined,
    key: string | null,
  ): Promise<Outcome<{ roomId: string }>> {
    const { rooms, maker, ports, players } = this.#context;
    const { playerId, name } = asker;
    const last = (await rooms.current(roomId))?.record;
    if (!last) return ROOM_NOT_FOUND;
    const wanted = rooms.game(gameId ?? last.state.game);
    if (!wanted.ok) return wanted;
    const seatId = seatOf(last.state, playerId);
    if (seatId === null) return NOT_SEATED;
    if (last.state.phase !== "finished") return refuse("WRONG_PHASE", "A rematch must wait until this match is over.");

    const earlier = await this.#offers.get(roomId);
    const earlierRoom = earlier && (await rooms.current(earlier.offer.nextRoomId))?.record;
    if (earlierRoom?.secret.removed.includes(playerId)) return REMOVED;
    const lobby = await rooms.guard(wanted.game.id, "options", () => nextLobby(wanted.game, roomId, last, playerId));
    // An offer that can have no room must not be stored, or it would stand in the way of all others.
    if (!lobby.ok) return lobby;
    const isAnew = !earlier || earlier.isWithdrawn;
    if (isAnew && earlier?.offer.game !== wanted.game.id && earlier?.lobbies === MOST_LOBBIES) return TOO_MANY_LOBBIES;
    const apart = await keptApart(last, playerId, async (...pair) => !(await maker.refuseGroup(pair)));
    const erased = await players.erased.among(people(last.state));
    const isKeptOut = isAnew
      ? apart.length > erased.size && apart.length === people(last.state).length - 1
      : earlier.leftOut?.includes(playerId) ||
        (apart.includes(earlier.offer.playerId) && (await maker.refuseGroup([playerId, earlier.offer.playerId])));
    if (isKeptOut) return NO_REMATCH;
    const { givenOptions } = lobby.record.secret;
    const forbidden = (isAnew || !earlierRoom) && (await maker.refuseByHost(playerId, wanted.game.id, givenOptions));
    if (forbidden) return forbidden;
    const refusal = isAnew
      ? await maker.admit(playerId, { isFree: true })
      : isIn(earlierRoom, playerId)
        ? null
        : ports.refuseNewMatch();
    if (refusal) return refusal;
    const { options } = lobby.record.state;
    const lifetimeMs = isSlow(options) ? Math.round(options.turnSeconds * 1000) : undefined;
    const mine = { roomId, nextRoomId: newRoomId(), game: wanted.game.id, playerId, name, ...markOf(asker) };
    const {
      offer,
      isOpen,
      leftOut = [],
    } = await this.#offers.update(roomId, (stored) =>
      withOffer(stored, { offer: mine, isOpen: false, lifetimeMs, leftOut: apart }, Boolean(earlierRoom)),
    );
    const isMade = isOpen || (earlierRoom && earlier.offer.nextRoomId === offer.nextRoomId);
    const made = isMade ? null : await this.#make(offer, last, earlierRoom ?? last, [...leftOut, ...apart], playerId);
    if (made?.ok === false) return made;

    const entered = await this.#enter(offer, last, seatId, wanted.game, key);
    if (!entered.ok) return entered;
    if (!isOpen) await this.#open(offer);
    return { ok: true, roomId: offer.nextRoomId };
  }

  /** Leaving a finished match takes back a player's ready for the next, unless they are on their way to it. */
  async leftResult({ id: roomId, stored }: CachedRoom, viewer: Viewer): Promise<void> {
    const { rooms, store } = this.#context;
    const { playerId } = viewer;
    if (!stored?.record.state.result || seatOf(stored.record.state, playerId) === null) return;
    const nextRoomId = await this.#nextRoomId(roomId);
    if (nextRoomId === null || viewer.follows(nextRoomId)) return;
    if (totalAttendance(await store.rooms.attendances(nextRoomId)).players.includes(playerId)) return;
    const absence = { reason: "left", until: store.now() + TIME_TO_CROSS_MS } as const;
    if (!viewer.follows(nextRoomId)) await rooms.get(nextRoomId).commit({ type: "stepAway", playerId, absence }, null);
  }

  /** Withdraws the offer of this room once whoever made it has gone, and nobody else is ready. */
  async withdrawIfDeserted(next: CachedRoom): Promise<void> {
    const { state, secret } = next.stored?.record ?? {};
    const roomId = secret?.lastRoomId;
    if (!state?.lobby || roomId === undefined || people(state).some(({ ready }) => ready)) return;
    const { absent } = state.lobby;
    const isDeserted = ({ offer: { nextRoomId, playerId }, isOpen, isWithdrawn }: StoredOffer): boolean =>
      isOpen &&
      !isWithdrawn &&
      nextRoomId === next.id &&
      (absent[playerId]?.until === null || seatOf(state, playerId) === null);
    let isNews = false;
    const standing = await this.#offers.update(roomId, (stored) => {
      isNews = stored !== null && isDeserted(stored);
      return stored && isNews ? { ...stored, isWithdrawn: true } : stored;
    });
    if (isNews && standing) await this.#announce(standing);
  }

  /** Someone who is ready in a room whose offer was withdrawn offers it anew. */
  async offerAgain(next: CachedRoom, playerId: string): Promise<void> {
    const { state, secret } = next.stored?.record ?? {};
    const seat = state?.lobby && heldSeat(state, playerId)?.[1];
    const found = seat && secret?.lastRoomId ? await this.#offers.get(secret.lastRoomId) : null;
    if (seat && found?.isWithdrawn && found.offer.nextRoomId === next.id)
      await this.#open({ ...found.offer, playerId, name: seat.name, registered: seat.registered });
  }

  /** The other room that hears what is said in this one: the group is in both while it moves from one to the next. */
  async chatGoesTo({ id, stored }: CachedRoom): Promise<string | null> {
    const { state, secret } = stored?.record ?? {};
    if (state?.phase === "finished") return this.#nextRoomId(id);
    return state?.phase === "lobby" ? (secret?.lastRoomId ?? null) : null;
  }

  /** Tells a newcomer what became of an offer that was made before they came. */
  async retell(audience: Audience, viewer: Viewer): Promise<void> {
    const found = await this.#offers.get(audience.room.id);
    if (!found?.isOpen) return;
    const { offer, isWithdrawn, leftOut } = found;
    const isOff = isWithdrawn || (await this.#context.players.erased.has(offer.playerId));
    if (audience.viewers.has(viewer))
      this.deliver(audience, isOff ? { rematchWithdrawn: true } : { rematch: offer, leftOut }, [viewer]);
  }

  deliver({ room, viewers: all }: Audience, news: RematchNews, viewers: Iterable<Viewer> = all): void {
    if (!news.rematch && !news.rematchWithdrawn) return;
    const notice = news.rematch
      ? Notice.of("rematchOffered", news.rematch)
      : Notice.of("rematchWithdrawn", { roomId: room.id });
    const untold = [...(room.stored?.record.secret.removed ?? []), ...(news.leftOut ?? [])];
    for (const viewer of viewers) if (!untold.includes(viewer.playerId)) viewer.notify(notice, false);
  }

  async #nextRoomId(roomId: string): Promise<string | null> {
    const found = await this.#offers.get(roomId);
    return found?.isOpen ? found.offer.nextRoomId : null;
  }

  async #make(
    offer: RematchOffer,
    last: RoomRecord,
    latest: RoomRecord,
    leftOut: string[],
    askerId: string,
  ): Promise<Outcome> {
    const { maker, players } = this.#context;
    const { roomId, nextRoomId, game, playerId } = offer;
    const erased = await players.erased.among(latest.state.removed ?? []);
    const removed = latest.state.removed?.map((one) => (erased.has(one.playerId) ? asErased(one) : one));
    const group = withRemovalsOf({ ...latest, state: { ...latest.state, removed } }, without(last, leftOut, playerId));
    const build = (rules: Game): Outcome<{ record: RoomRecord }> => nextLobby(rules, roomId, group, playerId);
    return maker.make({ key: `rematch ${nextRoomId}`, roomId: nextRoomId, game, payers: [askerId], build });
  }

  /** Nobody is made ready for what they did not ask for, or before they could choose what to bring to it. */
  async #enter(
    offer: RematchOffer,
    last: RoomRecord,
    seatId: string,
    wanted: Game,
    key: string | null,
  ): Promise<Outcome> {
    const { rooms } = this.#context;
    const { game, nextRoomId } = offer;
    const { playerId } = last.state.seats[seatId] as Seat;
    const isSameGame = game === last.state.game;
    const isRated = rooms.get(nextRoomId).stored?.record.state.rated === true;
    const hasBecomeRated = isRated && last.secret.givenOptions.rated !== true;
    await this.#context.readiness.lobbies.note(playerId, nextRoomId);
    if (game !== wanted.id || (!isSameGame && wanted.loadout) || hasBecomeRated) {
      await rooms.get(nextRoomId).commit({ type: "comeBack", playerId }, null);
      return { ok: true };
    }
    const loadout = isSameGame ? last.secret.loadouts[seatId] : undefined;
    const readied = await rooms.get(nextRoomId).commit({ type: "ready", playerId, loadout }, key);
    // Any other refusal leaves the room worth going to: it has begun, or has no seat for them, or wants a new loadout.
    return readied === ROOM_NOT_FOUND ? readied : { ok: true };
  }

  /** Looks again afterwards, as later news from another process may have overtaken this. */
  async #announce(told: StoredOffer): Promise<void> {
    const { offer, isWithdrawn, leftOut } = told;
    await this.#context.rooms.announce(
      offer.roomId,
      isWithdrawn ? { rematchWithdrawn: true } : { rematch: offer, leftOut },
    );
    const latest = await this.#offers.get(offer.roomId);
    if (latest?.isOpen && JSON.stringify(latest) !== JSON.stringify(told)) await this.#announce(latest);
  }

  async #open(offer: RematchOffer): Promise<void> {
    const isReplaced = (stored: StoredOffer): boolean => stored.offer.nextRoomId !== offer.nextRoomId;
    const standing = await this.#offers.update(offer.roomId, (stored) =>
      stored && (isReplaced(stored) || (stored.isOpen && !stored.isWithdrawn))
        ? stored
        : { ...stored, offer, isOpen: true, isWithdrawn: false },
    );
    if (isReplaced(standing)) return;
    // Only now, so that each message is either in the copy or passed on.
    await this.#context.ports.copyChat(offer.roomId, offer.nextRoomId);
    await this.#announce(standing);
    // Whoever made it may have gone meanwhile, when there was no offer to withdraw.
    const next = this.#context.rooms.get(offer.nextRoomId);
    await next.refresh();
    await this.withdrawIfDeserted(next);
  }
}

/** An offer that stands is kept. One that was withdrawn leaves its room, if that is there, to the next for the same game. */
function withOffer(stored: StoredOffer | null, fresh: StoredOffer, isRoomThere: boolean): StoredOffer {
  if (!stored) return fresh;
  if (!stored.isWithdrawn) return stored;
  if (stored.offer.game !== fresh.offer.game || !isRoomThere) {
    return { ...fresh, lobbies: Math.min(MOST_LOBBIES, (stored.lobbies ?? 1) + 1) };
  }
  const offer = { ...fresh.offer, nextRoomId: stored.offer.nextRoomId };
  return { ...stored, offer, isOpen: false, isWithdrawn: false, leftOut: fresh.leftOut };
}

/** Whether asking again would start nothing: the player is ready there, or it has begun. */
function isIn(next: RoomRecord | null | undefined, playerId: string): boolean {
  return next ? next.state.phase !== "lobby" || heldSeat(next.state, playerId)?.[1].ready === true : false;
}
