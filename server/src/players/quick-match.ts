import { randomUUID } from "node:crypto";
import { type Outcome, refuse } from "#shared/core/outcome.js";
import { seatOf } from "#shared/protocol/state.js";
import { Table } from "#shared/room/table.js";
import { type Rooms, newRoomId } from "../rooms/rooms.js";
import { Notice, type Viewer } from "../rooms/viewer.js";
import { Documents } from "../store/documents.js";
import type { Records } from "../store/store.js";
import { type Ticket, pairOff } from "./pairing.js";
import { type Players, withCommandKey } from "./players.js";
import { shownRating, skillOf } from "./ratings.js";

const TICK_MS = 250;
const HOLD_MS = 3000;
const FORGET_AFTER_MS = 600_000;
const MOST_TICKETS = 2000;

interface Pairing {
  roomId: string;
  game: string;
  at: number;
  seats: { playerId: string; name: string; side: string }[];
  /** The players who have not joined the room yet. */
  awaited: string[];
  isMade: boolean;
}

/** One record for every game and process, so that leaving the queue and being paired cannot both happen. */
interface Queue {
  tickets: Ticket[];
  pairings: Pairing[];
}

const EMPTY: Queue = { tickets: [], pairings: [] };

function pairingOf(queue: Queue, playerId: string): Pairing | undefined {
  return queue.pairings.find(({ awaited }) => awaited.includes(playerId));
}

function without(queue: Queue, isGone: (ticket: Ticket) => boolean): Queue {
  return queue.tickets.some(isGone) ? { ...queue, tickets: queue.tickets.filter((ticket) => !isGone(ticket)) } : queue;
}

export class QuickMatch {
  readonly #queues: Documents<Queue>;
  readonly #rooms: Rooms;
  readonly #players: Players;
  readonly #inBackground: (work: Promise<unknown>) => void;
  /** The connections of this process that wait, with their tickets' ids. */
  readonly #waiting = new Map<Viewer, string>();
  /** Those whose tickets are still on their way to the store. */
  readonly #entering = new Map<Viewer, string>();
  #timer: NodeJS.Timeout | null = null;

  constructor(records: Records, rooms: Rooms, players: Players, inBackground: (work: Promise<unknown>) => void) {
    this.#queues = new Documents(records, "queue", () => FORGET_AFTER_MS);
    this.#rooms = rooms;
    this.#players = players;
    this.#inBackground = inBackground;
  }

  async enter(viewer: Viewer, gameId: string, side: string | undefined, key: string | null): Promise<Outcome> {
    const { playerId } = viewer;
    const found = this.#rooms.game(gameId);
    if (!found.ok) return found;
    const { sides } = found.game.quickMatch;
    if (side !== undefined && !sides.includes(side))
      return refuse("INVALID", `as: must be ${[...new Set(sides)].join(" or ")}`);
    const id = randomUUID();
    this.#entering.set(viewer, id);
    try {
      const [player, refusal] = await Promise.all([this.#players.get(playerId), this.#rooms.refuseAnother()]);
      if (refusal) return refusal;
      await this.#heldRoom(playerId);
      const isRepeat = key !== null && player?.commandKeys.includes(key) === true;
      const rating = shownRating(skillOf(player, gameId));
      const queue = await this.#edit((queue) => {
        if (isRepeat || pairingOf(queue, playerId) || this.#entering.get(viewer) !== id) return queue;
        const since = Date.now();
        const ticket = {
          id,
          playerId,
          name: player?.name ?? "",
          game: gameId,
          side: side ?? null,
          rating,
          since,
          heldUntil: since + HOLD_MS,
        };
        const { tickets } = without(queue, (other) => other.playerId === playerId);
        return tickets.length < MOST_TICKETS ? { ...queue, tickets: [...tickets, ticket] } : queue;
      });
      if (this.#entering.get(viewer) !== id) return { ok: true };
      const ticket = queue.tickets.find((other) => other.playerId === playerId);
      if (!ticket && !isRepeat && !pairingOf(queue, playerId))
        return refuse("SERVER_FULL", "The queue is full. Try again soon.");
      this.#waiting.set(viewer, ticket?.id ?? id);
      this.#tickSoon();
      await this.#remember(playerId, key);
      return { ok: true };
    } finally {
      if (this.#entering.get(viewer) === id) this.#entering.delete(viewer);
    }
  }

  /** Takes a player out of the queue, and out of a room that was found for them and that they have not yet joined. */
  async cancel(viewer: Viewer, key: string | null): Promise<Outcome> {
    const { playerId } = viewer;
    this.#entering.delete(viewer);
    if (key !== null && (await this.#players.get(playerId))?.commandKeys.includes(key)) return { ok: true };
    this.#waiting.delete(viewer);
    const pairing = pairingOf(
      await this.#edit((queue) => without(queue, (ticket) => ticket.playerId === playerId)),
      playerId,
    );
    if (pairing) {
      await this.#makeRoom(pairing);
      await this.#rooms.get(pairing.roomId).commit({ type: "leaveSeat", playerId }, null);
      await this.arrived(playerId, pairing.roomId);
    }
    await this.#remember(playerId, key);
    return { ok: true };
  }

  disconnected(viewer: Viewer): void {
    const ids = [this.#waiting.get(viewer), this.#entering.get(viewer)];
    const wasIn = [this.#waiting.delete(viewer), this.#entering.delete(viewer)].includes(true);
    if (wasIn) this.#inBackground(this.#edit((queue) => without(queue, ({ id }) => ids.includes(id))));
  }

  /** Tells a new connection of a match that its player has not joined yet. */
  async remind(viewer: Viewer): Promise<void> {
    const roomId = await this.#heldRoom(viewer.playerId);
    if (roomId !== null) viewer.notify(Notice.of("matched", { roomId }), true);
  }

  async arrived(playerId: string, roomId: string): Promise<void> {
    await this.#edit((queue) => {
      const pairing = pairingOf(queue, playerId);
      if (pairing?.roomId !== roomId) return queue;
      const awaited = pairing.awaited.filter((other) => other !== playerId);
      const others = queue.pairings.filter((other) => other !== pairing);
      return { ...queue, pairings: awaited.length > 0 ? [...others, { ...pairing, awaited, isMade: true }] : others };
    });
  }

  close(): void {
    clearTimeout(this.#timer ?? undefined);
    this.#waiting.clear();
  }

  async #edit(change: (queue: Queue) => Queue): Promise<Queue> {
    const edited = await this.#queues.update("all", (stored) => {
      const queue = change(stored ?? EMPTY);
      return queue.tickets.length + queue.pairings.length === 0 ? null : queue;
    });
    return edited ?? EMPTY;
  }

  async #remember(playerId: string, key: string | null): Promise<void> {
    if (key === null) return;
    await this.#players.change(playerId, (player) => {
      const commandKeys = withCommandKey(player.commandKeys, key);
      return commandKeys ? { ...player, commandKeys } : player;
    });
  }

  /** The room in which a seat waits for the player. One that is over, or that they have left, is struck off. */
  async #heldRoom(playerId: string): Promise<string | null> {
    const pairing = pairingOf(await this.#edit((queue) => queue), playerId);
    if (!pairing) return null;
    await this.#makeRoom(pairing);
    const state = (await this.#rooms.current(pairing.roomId))?.record.state;
    if (state && state.phase !== "finished" && seatOf(state, playerId) !== null) return pairing.roomId;
    await this.arrived(playerId, pairing.roomId);
    return null;
  }

  #tickSoon(): void {
    const tick = async (): Promise<void> => {
      try {
        await this.#tick();
      } finally {
        this.#timer = null;
        if (this.#waiting.size > 0) this.#tickSoon();
      }
    };
    this.#timer ??= setTimeout(() => this.#inBackground(tick()), TICK_MS).unref();
  }

  async #tick(): Promise<void> {
    const waiting = [...this.#waiting];
    const queue = await this.#edit((stored) => this.#pair(this.#hold(stored, Date.now()), Date.now()));
    const mine = new Set(waiting.map(([{ playerId }]) => pairingOf(queue, playerId)));
    await Promise.all([...mine].map((pairing) => pairing && this.#makeRoom(pairing)));
    const queued = new Set(queue.tickets.map(({ playerId }) => playerId));
    for (const [viewer, id] of waiting) {
      if (queued.has(viewer.playerId) || this.#waiting.get(viewer) !== id) continue;
      this.#waiting.delete(viewer);
      const roomId = pairingOf(queue, viewer.playerId)?.roomId;
      if (roomId !== undefined) viewer.notify(Notice.of("matched", { roomId }), true);
    }
  }

  /** Renews this process's tickets, all together once any is half spent. */
  #hold(queue: Queue, now: number): Queue {
    const mine = new Set(this.#waiting.values());
    if (!queue.tickets.some(({ id, heldUntil }) => mine.has(id) && heldUntil < now + HOLD_MS / 2)) return queue;
    const tickets = queue.tickets.map((ticket) =>
      mine.has(ticket.id) ? { ...ticket, heldUntil: now + HOLD_MS } : ticket,
    );
    return { ...queue, tickets };
  }

  #pair(queue: Queue, now: number): Queue {
    const pairings: Pairing[] = [];
    for (const gameId of new Set(queue.tickets.map(({ game }) => game))) {
      const found = this.#rooms.game(gameId);
      if (!found.ok) continue;
      const { sides } = found.game.quickMatch;
      for (const pair of pairOff(
        queue.tickets.filter(({ game }) => game === gameId),
        sides,
        now,
      )) {
        const seats = pair.map(({ playerId, name }, index) => ({ playerId, name, side: sides[index] as string }));
        const awaited = seats.map(({ playerId }) => playerId);
        pairings.push({ roomId: newRoomId(), game: gameId, at: now, seats, awaited, isMade: false });
      }
    }
    if (pairings.length === 0) return queue;
    const paired = new Set(pairings.flatMap(({ awaited }) => awaited));
    const isRecent = (time: number): boolean => time > now - FORGET_AFTER_MS;
    return {
      tickets: queue.tickets.filter(({ playerId, heldUntil }) => !paired.has(playerId) && isRecent(heldUntil)),
      pairings: [...queue.pairings.filter(({ at }) => isRecent(at)), ...pairings],
    };
  }

  /** Whichever of the two players' processes comes first makes the room, and the other finds it made. */
  async #makeRoom({ roomId, game: gameId, seats, isMade }: Pairing): Promise<void> {
    const found = this.#rooms.game(gameId);
    if (isMade || !found.ok) return;
    const opened = Table.open(found.game, seats[0]?.playerId as string);
    if (!opened.ok) throw new Error(`${gameId} refuses its own default options: ${opened.message}`);
    for (const { side, ...player } of seats) opened.table.run({ type: "sit", player, side }, 0);
    const { state, secret } = opened.table.record;
    await this.#rooms.create(roomId, {
      state: { ...state, quickMatch: true, rated: found.game.quickMatch.rated },
      secret,
    });
    await this.#edit((queue) => ({
      ...queue,
      pairings: queue.pairings.map((pairing) => (pairing.roomId === roomId ? { ...pairing, isMade: true } : pairing)),
    }));
  }
}
