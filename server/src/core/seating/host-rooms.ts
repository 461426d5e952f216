import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { Guest, RoomRecord } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import type { Settings } from "#server/platform/settings.js";
import { DAY_MS } from "#server/platform/clock.js";
import { sha256 } from "#server/platform/ids.js";
import { asPlayer } from "#server/core/players/host-users.js";
import { type Players, shownAs } from "#server/core/players/players.js";
import type { Rooms } from "#server/core/rooms/rooms.js";
import type { RoomMaker } from "./room-maker.js";

const KEY_LIFETIME_MS = 365 * DAY_MS;

const seat = z.strictObject({ playerId: z.union([z.string(), z.number()]), name: z.string(), as: z.string() });
const terms = z.strictObject({
  key: z.string().min(1).optional(),
  options: z.record(z.string(), z.unknown()).default({}),
  seats: z.array(seat).default([]),
});

interface HostRoomsContext {
  settings: Settings;
  players: Players;
  rooms: Rooms;
  maker: RoomMaker;
}

/** A room that the host's own program asks for. It counts against no player. */
export async function createHostRoom(
  context: HostRoomsContext,
  game: string,
  request: unknown,
): Promise<Outcome<{ roomId: string }>> {
  const { settings, players, rooms, maker } = context;
  const checked = check(terms, request, "request");
  if (!checked.ok) return checked;
  const { options, seats } = checked.value;
  const seated: Seated[] = [];
  for (const { playerId: id, name, as: side } of seats) {
    const guest = asPlayer({ id, name }, "A seat");
    const { playerId } = guest;
    if (seated.some(({ player }) => player.playerId === playerId))
      return refuse("INVALID", `seats: ${playerId} is named twice`);
    // The host's users may not have connected yet. Any other player has.
    const known = settings.authenticate ? await players.introduce(guest) : await players.get(playerId);
    if (!known) return refuse("PLAYER_NOT_FOUND", `seats: there is no player ${playerId}`);
    seated.push({ player: { ...shownAs(playerId, known), ...guest }, side });
  }

  const key = checked.value.key === undefined ? null : `host ${sha256(JSON.stringify([game, checked.value.key]))}`;
  const make = (): ReturnType<RoomMaker["make"]> =>
    maker.make({
      key,
      lifetimeMs: KEY_LIFETIME_MS,
      isAskedAfresh: true,
      game,
      payers: [],
      build: (rules) => held(rules, options, seated),
    });
  const made = await make();
  if (!made.ok || key === null || (await rooms.current(made.roomId))) return made;
  // Nothing is left of the key's room, as when its lobby has expired.
  await maker.forget(key, made.roomId, KEY_LIFETIME_MS);
  return make();
}

interface Seated {
  player: Guest;
  side: string;
}

/** A lobby with these players seated, and the first as its host. With nobody, its host is whoever sits first. */
function held(game: Game, options: Record<string, unknown>, seated: Seated[]): Outcome<{ record: RoomRecord }> {
  const heldFor = seated.map(({ player }) => player.playerId);
  const opened = Table.open(game, heldFor[0] ?? "", { ...options, private: options.private ?? true });
  if (!opened.ok) return opened;
  for (const one of seated) {
    const taken = opened.table.run({ type: "sit", ...one }, 0);
    if (!taken.ok) return refuse(taken.code, `seats: ${one.player.playerId}: ${taken.message}`);
  }
  const { state, secret } = opened.table.record;
  return { ok: true, record: { state: { ...state, heldFor }, secret } };
}
