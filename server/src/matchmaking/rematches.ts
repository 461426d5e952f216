import type { Game } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { RematchOffer } from "#shared/engine/protocol/messages.js";
import { type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import type { Guest, RoomRecord } from "#shared/engine/room/record.js";
import { NOT_SEATED, countOn, seatsInOrder } from "#shared/engine/room/seats.js";
import { Table } from "#shared/engine/room/table.js";
import { Documents } from "#server/store/documents.js";
import type { Store } from "#server/store/store.js";
import type { Audience } from "#server/rooms/audience.js";
import { ROOM_NOT_FOUND } from "#server/rooms/cached-room.js";
import { type Rooms, newRoomId } from "#server/rooms/rooms.js";
import { Notice, type Viewer } from "#server/rooms/viewer.js";

const OFFER_LIFETIME_MS = 600_000;

/** A group's next room. The first to ask chooses the game, and the others' asking is their yes. */
export class Rematches {
  readonly #store: Store;
  readonly #rooms: Rooms;
  readonly #offers: Documents<{ offer: RematchOffer; isOpen: boolean }>;

  constructor(store: Store, rooms: Rooms) {
    this.#store = store;
    this.#rooms = rooms;
    this.#offers = new Documents(store.records, "rematch", () => OFFER_LIFETIME_MS);
  }

  async ask(
    roomId: string,
    player: Guest,
    gameId: string | undefined,
    key: string | null,
  ): Promise<Outcome<{ roomId: string }>> {
    const last = (await this.#rooms.current(roomId))?.record;
    if (!last) return ROOM_NOT_FOUND;
    const wanted = this.#rooms.game(gameId ?? last.state.game);
    if (!wanted.ok) return wanted;
    const seatId = seatOf(last.state, player.playerId);
    if (seatId === null) return NOT_SEATED;
    if (last.state.phase !== "finished") return refuse("WRONG_PHASE", "A rematch must wait until this match is over.");

    const refusal = (await this.#offers.get(roomId)) ? null : await this.#rooms.refuseAnother();
    if (refusal) return refusal;
    const mine = {
      roomId,
      nextRoomId: newRoomId(),
      game: wanted.game.id,
      playerId: player.playerId,
      name: player.name,
    };
    const { offer, isOpen } = await this.#offers.setOnce(roomId, { offer: mine, isOpen: false });
    const opened = isOpen ? null : await this.#open(offer, last);
    if (opened?.ok === false) return opened;

    // Nobody is made ready for a game that they did not ask for, or before they could choose what to bring to it.
    const isSameGame = offer.game === last.state.game;
    if (offer.game === wanted.game.id && (isSameGame || !wanted.game.loadout)) {
      const loadout = isSameGame ? last.secret.loadouts[seatId] : undefined;
      const readied = await this.#rooms
        .get(offer.nextRoomId)
        .commit({ type: "ready", playerId: player.playerId, loadout }, key);
      // Any other refusal leaves the room worth going to: it has begun, or has no seat for them, or wants a new loadout.
      if (readied === ROOM_NOT_FOUND) return readied;
    }
    return { ok: true, roomId: offer.nextRoomId };
  }

  /** Tells a newcomer of an offer that was made before they came. */
  async retell(audience: Audience, viewer: Viewer): Promise<void> {
    const found = await this.#offers.get(audience.room.id);
    if (found?.isOpen && audience.viewers.has(viewer)) viewer.notify(Notice.of("rematchOffered", found.offer), false);
  }

  deliver(audience: Audience, offer: RematchOffer): void {
    audience.notify(Notice.of("rematchOffered", offer));
  }

  async #open(offer: RematchOffer, last: RoomRecord): Promise<Outcome> {
    const found = this.#rooms.game(offer.game);
    const seated = found.ok ? seatGroup(found.game, last, offer.playerId) : found;
    if (!seated.ok) return seated;
    await this.#rooms.create(offer.nextRoomId, seated.table.record);
    await this.#offers.update(offer.roomId, () => ({ offer, isOpen: true }));
    const audience = this.#rooms.audience(offer.roomId);
    if (audience) this.deliver(audience, offer);
    await this.#store.rooms.announce(offer.roomId, JSON.stringify({ rematch: offer }));
    return { ok: true };
  }
}

/** A lobby with the last match's players and bots in it. Where the game has too few seats, the rest can watch. */
function seatGroup(game: Game, { state, secret }: RoomRecord, hostId: string): Outcome<{ table: Table }> {
  const seats = seatsInOrder(state).map(([, seat]) => seat);
  const isSameGame = game.id === state.game;
  const { seed: _played, ...sameOptions } = secret.givenOptions;
  const options = isSameGame
    ? sameOptions
    : { ...game.optionsForGroup?.(seats.length), private: state.options.private };
  const opened = Table.open(game, hostId, options);
  if (!opened.ok) return opened;
  const { table } = opened;
  const priority = ({ playerId, bot }: (typeof seats)[number]): number => (playerId === hostId ? 0 : bot ? 2 : 1);
  for (const { playerId, name, level, side: lastSide } of isSameGame
    ? seats
    : seats.sort((a, b) => priority(a) - priority(b))) {
    const side = isSameGame ? lastSide : emptiestSide(table.state);
    table.run(
      level ? { type: "addBot", playerId: hostId, side, level } : { type: "sit", player: { playerId, name }, side },
      0,
    );
  }
  return opened;
}

function emptiestSide(state: RoomState): string {
  const free = (side: string): number => (state.capacity[side] ?? 0) - countOn(state, side);
  return Object.keys(state.capacity).reduce((best, side) => (free(side) > free(best) ? side : best));
}
