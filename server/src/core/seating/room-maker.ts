import { refuse, type Outcome, type Refusal } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { counted } from "#shared/engine/core/text.js";
import { Table } from "#shared/engine/room/table.js";
import { settleOptions } from "#shared/engine/room/options.js";
import type { Owner } from "#server/core/rooms/stored-room.js";
import type { Store } from "#server/platform/store/store.js";
import type { Settings } from "#server/platform/settings.js";
import type { Space } from "#server/platform/store/space.js";
import type { Limits, Rate } from "#server/core/limits/limits.js";
import type { Budgets } from "#server/core/budgets/budgets.js";
import type { RoomBudgets } from "#server/core/budgets/room-budgets.js";
import type { Rooms } from "#server/core/rooms/rooms.js";
import type { Players } from "#server/core/players/players.js";
import { type Ports, mayMeet } from "#server/core/ports.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import { cached } from "#server/platform/cache.js";
import { newRoomId } from "#server/platform/ids.js";
import { RESEND_MS } from "#server/platform/clock.js";
import { Documents } from "#server/platform/store/documents.js";
import { type Seats, peopleIn } from "./seats.js";

/** An address's public rooms beyond so many are listed after everyone else's. */
const ROOMS_LISTED_FIRST = 20;
/** It does not say why, as a block is never told. */
export const KEPT_APART = refuse("ROOM_FULL", "There is no seat for you with these players.");
export const CALLED_OFF = refuse("ROOM_NOT_FOUND", "That match has been called off.");

interface RoomRequest {
  /** Whoever asks again under this key gets the same room. Null for a request that nobody can repeat. */
  key: string | null;
  /** For how long, if not as long as a command may be sent again. */
  lifetimeMs?: number;
  /** If nothing but a new request finishes an interrupted one. That may come at any time, so it is checked as a first one is. */
  isAskedAfresh?: boolean;
  /** If others have to know it before the room is made. */
  roomId?: string;
  game: string;
  /** The player who asks for it now, and with what options. One who asked earlier went through `refuseByHost` then. */
  asker?: { playerId: string; options: Record<string, unknown> };
  /** The room counts against the first of these who has space for it. With none, against nobody. */
  payers: string[];
  /** It runs under the guard, and may run again in another process. */
  build(game: Game): Outcome<{ record: RoomRecord }>;
}

/** The one write that decides whether a key's room comes about. */
type Decision = { roomId: string; owner?: Owner; isMade: boolean } | "off";

interface MakerContext {
  store: Store;
  settings: Settings;
  space: Space;
  limits: Limits;
  budgets: Budgets;
  roomBudgets: RoomBudgets;
  rooms: Rooms;
  players: Players;
  seats: Seats;
  closedRooms: Documents<true>;
  ports: Ports;
}

/** The one way to make a room: once for each key, and only within the rates, budgets, bans and blocks. */
export class RoomMaker {
  readonly #context: MakerContext;
  readonly #rate: Rate;
  readonly #queues = new TaskQueues();
  /** With how many this process has allowed since. */
  readonly #census = cached(async () => ({ rooms: await this.#context.store.rooms.count() }));

  constructor(context: MakerContext) {
    this.#context = context;
    this.#rate = context.limits.rate("rooms", "new rooms from your address", context.settings.roomsPerMinute);
  }

  /** Safe to repeat: it also finishes what a process that died had begun. */
  make(request: RoomRequest): Promise<Outcome<{ roomId: string }>> {
    // One at a time for each payer, or a burst would pass their limits together.
    return this.#queues.run(request.payers[0] ?? request.key ?? "", () => this.#make(request));
  }

  /** Whether a key's room has been decided on, or called off. Null if neither. */
  async isOn(key: string): Promise<boolean | null> {
    const decision = await this.#decisions().get(key);
    return decision && decision !== "off";
  }

  /** Sees to it that a key gets no room. False if it is too late for that. */
  async callOff(key: string, lifetimeMs?: number): Promise<boolean> {
    return (await this.#decisions(lifetimeMs).setOnce(key, "off")) === "off";
  }

  /** Lets a key that gave this room give another. */
  async forget(key: string, roomId: string, lifetimeMs: number): Promise<void> {
    await this.#decisions(lifetimeMs).update(key, (old) => (old !== "off" && old?.roomId === roomId ? null : old));
  }

  /** Null unless the host's `mayCreateRoom` refuses. Whatever lets a player bring a room about asks here first. */
  async refuseByHost(playerId: string, game: string, options: Record<string, unknown> = {}): Promise<Refusal | null> {
    const { mayCreateRoom } = this.#context.settings;
    const verdict = !mayCreateRoom || (await mayCreateRoom({ playerId, game, options: structuredClone(options) }));
    if (verdict === true) return null;
    return refuse("FORBIDDEN", (typeof verdict === "string" && verdict) || "You may not make this room.");
  }

  /** For what is stored and leads to rooms, such as a search or a challenge. It counts against the rate as a room does. */
  async admit(playerId: string, { isFree = false } = {}): Promise<Refusal | null> {
    const owner = await this.#context.budgets.ownerFor(playerId);
    return (await this.refuseAny()) ?? this.#refusePayer(owner, isFree ? "peek" : "spend");
  }

  /** Null unless the server takes no new rooms from anyone. */
  async refuseAny(): Promise<Refusal | null> {
    const { ports, space, settings } = this.#context;
    const refusal = ports.refuseNewMatch() ?? (await space.refuseIfCrowded());
    if (refusal || (await this.#census()).rooms < settings.maxRooms) return refusal;
    return refuse("SERVER_FULL", `This server holds its limit of ${settings.maxRooms} rooms. Try again later.`);
  }

  /** Null if none of these is banned or gone, and no two of them are kept apart. */
  async refuseGroup(playerIds: string[]): Promise<Refusal | null> {
    const { players, ports } = this.#context;
    const checks = playerIds.flatMap((playerId, at) => [
      players.inGoodStanding(playerId),
      ...playerIds.slice(at + 1).map((otherId) => mayMeet(ports, playerId, otherId)),
    ]);
    return (await Promise.all(checks)).every(Boolean) ? null : KEPT_APART;
  }

  async #make({
    key,
    lifetimeMs,
    isAskedAfresh,
    roomId = newRoomId(),
    game,
    asker,
    payers,
    build,
  }: RoomRequest): Promise<Outcome<{ roomId: string }>> {
    const { rooms, roomBudgets, budgets, closedRooms, settings } = this.#context;
    const decisions = this.#decisions(lifetimeMs);
    let decision = key === null ? null : await decisions.get(key);
    if (decision === "off") return CALLED_OFF;
    if (decision?.isMade) return { ok: true, roomId: decision.roomId };
    const found = rooms.game(game);
    const built = found.ok ? await rooms.guard(game, "options", () => build(found.game)) : found;
    // An earlier try may have made the room before its game went away.
    if (!built.ok)
      return decision && (await rooms.current(decision.roomId)) ? { ok: true, roomId: decision.roomId } : built;
    const { record } = built;
    if (decision === null || (isAskedAfresh && !(await rooms.current(decision.roomId)))) {
      const refusal =
        (await this.refuseAny()) ??
        (asker && (await this.refuseByHost(asker.playerId, game, asker.options))) ??
        (await this.refuseGroup(peopleIn(record.state)));
      const paid = refusal ?? (await this.#payerAmong(payers));
      if (!paid.ok) return paid;
      (await this.#census()).rooms++;
      const mine = { roomId, owner: paid.owner, isMade: false };
      decision = key === null ? mine : await decisions.setOnce(key, mine);
      if (decision === "off") return CALLED_OFF;
    }
    const { roomId: id, owner } = decision;
    // An earlier try may have made it, and a moderator closed it since.
    if (key !== null && (await closedRooms.get(id))) return { ok: true, roomId: id };
    await roomBudgets.open(id, record, owner, async () => {
      const isListedLast =
        owner !== undefined &&
        !record.state.options.private &&
        !(await budgets.takePlace(
          "room list",
          owner.playerId,
          id,
          ROOMS_LISTED_FIRST,
          settings.lobbyIdleSeconds * 1000,
        ));
      await rooms.get(id).create(record, owner, isListedLast);
    });
    // The key may have been forgotten meanwhile, and have another room.
    const marked = (old: Decision | null): Decision =>
      old && old !== "off" && old.roomId !== id ? old : { roomId: id, isMade: true };
    if (key !== null) await decisions.update(key, marked);
    return { ok: true, roomId: id };
  }

  async #payerAmong([playerId, ...others]: string[]): Promise<Outcome<{ owner: Owner | undefined }>> {
    if (playerId === undefined) return { ok: true, owner: undefined };
    const owner = await this.#context.budgets.ownerFor(playerId);
    const refusal = (owner && (await this.#refuseTooMany(playerId))) ?? (await this.#refusePayer(owner, "spend"));
    if (!refusal) return { ok: true, owner };
    return others.length > 0 ? this.#payerAmong(others) : refusal;
  }

  async #refusePayer(owner: Owner | undefined, how: keyof Rate): Promise<Refusal | null> {
    if (!owner) return null;
    return (await this.#context.roomBudgets.refuseAnother(owner)) ?? this.#rate[how](owner.address ?? owner.playerId);
  }

  /** Their rooms are read only once the index says that they may have too many. */
  async #refuseTooMany(playerId: string): Promise<Refusal | null> {
    const { seats, settings } = this.#context;
    const limit = settings.maxRoomsPerPlayer;
    if ((await seats.index.ids(playerId)).length < limit) return null;
    if ((await seats.roomsOf(playerId)).filter(([, { owner }]) => owner?.playerId === playerId).length < limit)
      return null;
    return refuse(
      "TOO_MANY_ROOMS",
      `You have reached the limit of ${counted(limit, "open room")}. Finish one, or let it expire.`,
    );
  }

  #decisions(lifetimeMs = Math.min(RESEND_MS, this.#context.settings.finishedRoomSeconds * 1000)): Documents<Decision> {
    return new Documents(this.#context.store.records, "room-key", () => lifetimeMs);
  }
}

/** An empty lobby, for a request's `build`. */
export function openLobby(
  game: Game,
  hostId: string,
  options?: Record<string, unknown>,
): Outcome<{ record: RoomRecord }> {
  const opened = Table.open(game, hostId, options);
  return opened.ok ? { ok: true, record: opened.table.record } : opened;
}

/** A success, with `warnings` if any of the options that came with it were ignored. */
export async function withOptionWarnings<Details>(
  outcome: Outcome<Details>,
  rooms: Rooms,
  gameId: string,
  options?: Record<string, unknown>,
): Promise<Outcome<Details & { warnings?: string[] }>> {
  const found = rooms.game(gameId);
  if (!outcome.ok || !options || !found.ok) return outcome as Outcome<Details & object>;
  const settled = await rooms.guard(gameId, "options", () => settleOptions(found.game, options));
  return { ...outcome, ...(settled.ok && settled.warnings.length > 0 && { warnings: settled.warnings }) };
}
