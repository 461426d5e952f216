import { randomUUID } from "node:crypto";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { Table } from "#shared/engine/room/table.js";
import { type Rooms, newRoomId } from "#server/rooms/rooms.js";
import { Notice, type Viewer } from "#server/rooms/viewer.js";
import { Documents } from "#server/store/documents.js";
import type { Records } from "#server/store/store.js";
import type { Ticket } from "./pairing.js";
import type { Players } from "#server/players/players.js";
import * as queues from "./queue.js";
import { type Pairing, type Queue, pairingOf, ticketOf } from "./queue.js";
import { shownRating, skillOf } from "#server/players/ratings.js";

const TICK_MS = 250;
const EMPTY: Queue = { tickets: [], pairings: [] };

/** One connection's wait. */
interface Hold {
  id: string;
  isStored: boolean;
}

/**
 * Finds players a match, across processes. A search's command key is spent only when the search ends in a room or is
 * cancelled. Until then the same command puts the player back in the queue, which a lost connection takes them out of.
 */
export class QuickMatch {
  readonly #queues: Documents<Queue>;
  readonly #rooms: Rooms;
  readonly #players: Players;
  readonly #inBackground: (work: Promise<unknown>) => void;
  readonly #holds = new Map<Viewer, Hold>();
  #timer: NodeJS.Timeout | null = null;

  constructor(records: Records, rooms: Rooms, players: Players, inBackground: (work: Promise<unknown>) => void) {
    this.#queues = new Documents(records, "queue", () => queues.FORGET_AFTER_MS);
    this.#rooms = rooms;
    this.#players = players;
    this.#inBackground = inBackground;
  }

  async enter(viewer: Viewer, game: string, side: string | undefined, key: string | null): Promise<Outcome> {
    const found = this.#rooms.game(game);
    if (!found.ok) return found;
    const { sides } = found.game.quickMatch;
    if (side !== undefined && !sides.includes(side))
      return refuse("INVALID", `as: must be ${[...new Set(sides)].join(" or ")}`);

    // A new object under the same id, so that a tick that is under way does not take this wait for the last one.
    const earlier = this.#holds.get(viewer);
    const hold = { id: earlier?.id ?? randomUUID(), isStored: false };
    this.#holds.set(viewer, hold);
    try {
      const ticket = await this.#ticketFor(viewer.playerId, game, side ?? null, key);
      const refusal = ticket && (await this.#rooms.refuseAnother());
      if (!ticket || refusal) return refusal ?? { ok: true };
      const isWanted = (): boolean => this.#holds.get(viewer) === hold;
      const holds = { [hold.id]: Date.now() + queues.HOLD_MS };
      const queue = await this.#edit((stored) =>
        isWanted() ? queues.withTicket(stored, { ...ticket, holds }) : stored,
      );
      hold.isStored = Boolean(ticketOf(queue, viewer.playerId) ?? pairingOf(queue, viewer.playerId));
      this.#tickSoon();
      return hold.isStored || !isWanted() ? { ok: true } : refuse("SERVER_FULL", "The queue is full. Try again soon.");
    } finally {
      hold.isStored ||= earlier?.isStored === true;
      if (!hold.isStored && this.#holds.get(viewer) === hold) this.disconnected(viewer);
    }
  }

  /** Takes a player out of the queue, and out of a room that was found for them and that they have not yet joined. */
  async cancel({ playerId }: Viewer, key: string | null): Promise<Outcome> {
    for (const [viewer, hold] of this.#holds)
      if (viewer.playerId === playerId && !hold.isStored) this.#holds.delete(viewer);
    if (key !== null && (await this.#players.get(playerId))?.commandKeys.includes(key)) return { ok: true };
    await this.#players.spendKeys(playerId, ticketOf(await this.#read(), playerId)?.commandKeys ?? []);
    const pairing = pairingOf(await this.#edit((queue) => queues.withoutTicket(queue, playerId)), playerId);
    if (pairing) await this.#giveUpSeat(playerId, pairing);
    await this.#players.spendKeys(playerId, key === null ? [] : [key]);
    return { ok: true };
  }

  disconnected(viewer: Viewer): void {
    const hold = this.#holds.get(viewer);
    this.#holds.delete(viewer);
    if (hold) this.#inBackground(this.#edit((queue) => queues.withoutHold(queue, viewer.playerId, hold.id)));
  }

  /** Tells a new connection of a match that its player has not joined yet. */
  async remind(viewer: Viewer): Promise<void> {
    const pairing = await this.#heldSeat(viewer.playerId);
    if (pairing) viewer.notify(Notice.of("matched", { roomId: pairing.roomId }), true);
  }

  async arrived(playerId: string, roomId: string): Promise<void> {
    const pairing = pairingOf(await this.#read(), playerId);
    if (pairing?.roomId !== roomId) return;
    await this.#players.spendKeys(
      playerId,
      pairing.seats.find((seat) => seat.playerId === playerId)?.commandKeys ?? [],
    );
    await this.#edit((queue) => queues.withRoomMade(queue, roomId, playerId));
  }

  close(): void {
    clearTimeout(this.#timer ?? undefined);
    this.#holds.clear();
  }

  /** Through `#edit`, so that many readers share one read. */
  #read(): Promise<Queue> {
    return this.#edit((queue) => queue);
  }

  async #edit(change: (queue: Queue) => Queue): Promise<Queue> {
    const edited = await this.#queues.update("all", (stored) => {
      const queue = change(stored ?? EMPTY);
      return queue.tickets.length + queue.pairings.length === 0 ? null : queue;
    });
    return edited ?? EMPTY;
  }

  /** Null for a command whose search has ended. A seat that is held for another wish is given up first. */
  async #ticketFor(
    playerId: string,
    game: string,
    side: string | null,
    key: string | null,
  ): Promise<Omit<Ticket, "holds"> | null> {
    const held = await this.#heldSeat(playerId);
    const player = await this.#players.get(playerId);
    if (!player || (key !== null && player.commandKeys.includes(key))) return null;
    const fits =
      held?.game === game && held.seats.some((seat) => seat.playerId === playerId && seat.side === (side ?? seat.side));
    if (held && !fits) await this.#giveUpSeat(playerId, held);
    const rating = shownRating(skillOf(player, game));
    return {
      playerId,
      name: player.name,
      game,
      side,
      rating,
      since: Date.now(),
      commandKeys: key === null ? [] : [key],
    };
  }

  /** The pairing in which a seat waits for the player. One that is over, or that they have left, is struck off. */
  async #heldSeat(playerId: string): Promise<Pairing | null> {
    const pairing = pairingOf(await this.#read(), playerId);
    if (!pairing) return null;
    await this.#makeRoom(pairing);
    const state = (await this.#rooms.current(pairing.roomId))?.record.state;
    if (state && state.phase !== "finished" && seatOf(state, playerId) !== null) return pairing;
    await this.arrived(playerId, pairing.roomId);
    return null;
  }

  async #giveUpSeat(playerId: string, pairing: Pairing): Promise<void> {
    await this.#makeRoom(pairing);
    await this.#rooms.get(pairing.roomId).commit({ type: "leaveSeat", playerId }, null);
    await this.arrived(playerId, pairing.roomId);
  }

  #tickSoon(): void {
    const tick = async (): Promise<void> => {
      try {
        await this.#tick();
      } finally {
        this.#timer = null;
        if (this.#holds.size > 0) this.#tickSoon();
      }
    };
    this.#timer ??= setTimeout(() => this.#inBackground(tick()), TICK_MS).unref();
  }

  async #tick(): Promise<void> {
    const waiting = [...this.#holds].filter(([, { isStored }]) => isStored);
    const queue = await this.#edit((stored) =>
      this.#pairOff(queues.renewed(stored, new Set(waiting.map(([, { id }]) => id)), Date.now())),
    );
    const done = waiting.filter(([{ playerId }]) => !ticketOf(queue, playerId));
    const pairings = new Set(done.flatMap(([{ playerId }]) => pairingOf(queue, playerId) ?? []));
    await Promise.all([...pairings].map((pairing) => this.#makeRoom(pairing)));
    for (const [viewer, hold] of done) {
      if (this.#holds.get(viewer) !== hold) continue;
      this.#holds.delete(viewer);
      const roomId = pairingOf(queue, viewer.playerId)?.roomId;
      if (roomId !== undefined) viewer.notify(Notice.of("matched", { roomId }), true);
    }
  }

  #pairOff(queue: Queue): Queue {
    for (const game of new Set(queue.tickets.map((ticket) => ticket.game))) {
      const found = this.#rooms.game(game);
      if (found.ok) queue = queues.paired(queue, game, found.game.quickMatch.sides, Date.now(), newRoomId);
    }
    return queue;
  }

  /** Whichever of the two players' processes comes first makes the room, and the other finds it made. */
  async #makeRoom({ roomId, game, seats, isMade }: Pairing): Promise<void> {
    const found = this.#rooms.game(game);
    if (isMade || !found.ok) return;
    const opened = Table.open(found.game, seats[0]?.playerId as string);
    if (!opened.ok) throw new Error(`${game} refuses its own default options: ${opened.message}`);
    for (const { side, playerId, name } of seats)
      opened.table.run({ type: "sit", player: { playerId, name }, side }, 0);
    const { state, secret } = opened.table.record;
    await this.#rooms.create(roomId, {
      state: { ...state, quickMatch: true, rated: found.game.quickMatch.rated },
      secret,
    });
    await this.#edit((queue) => queues.withRoomMade(queue, roomId));
  }
}
