import { refuse, type Refusal, type Outcome } from "#shared/engine/core/outcome.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import type { Joined } from "#shared/engine/protocol/messages.js";
import { storedVersion } from "#shared/engine/room/table.js";
import { heldSeat } from "#shared/engine/room/seats.js";
import { takesPlayers } from "#shared/engine/room/open-seats.js";
import type { Store } from "#server/platform/store/store.js";
import type { Settings } from "#server/platform/settings.js";
import type { Rooms } from "#server/core/rooms/rooms.js";
import type { Players } from "#server/core/players/players.js";
import { type Ports, mayMeet } from "#server/core/ports.js";
import { type CachedRoom, type Committed, ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import type { Call, Session } from "#server/core/players/session.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { snapshotFor } from "#server/core/rooms/seat-notices.js";
import type { Audience } from "#server/core/rooms/audience.js";
import type { Readiness } from "./readiness.js";
import { peopleIn } from "./seats.js";
import { KEPT_APART } from "./room-maker.js";
import { hidingInRoom } from "./erased-in-rooms.js";

const HIDDEN = refuse("FORBIDDEN", "This is someone's try at today's daily. It stays hidden until the day is over.");

interface JoiningContext {
  store: Store;
  settings: Settings;
  rooms: Rooms;
  players: Players;
  readiness: Readiness;
  ports: Ports;
  inBackground(work: Promise<unknown>): void;
}

/** Keeps everyone but its player out of a daily's room for the day. Who is asking is found out only for such a room. */
export async function refuseIfHidden(
  room: CachedRoom,
  now: number,
  asker: () => Promise<string | undefined> | string,
): Promise<Refusal | null> {
  // A daily's mark and seat never change, so any copy will do.
  const state = (await room.loaded())?.record.state;
  if (!state?.daily || now >= state.daily.endsAt) return null;
  return seatOf(state, (await asker()) ?? "") === null ? HIDDEN : null;
}

/** Gives a player a seat, or with `switchSeat` another one, unless a block keeps them from the host or anyone who sits there. */
export async function takeSeat(
  { rooms, ports }: JoiningContext,
  { session, playerId, key }: Call,
  roomId: string,
  type: "sit" | "switchSeat",
  side: string,
): Promise<Committed> {
  const room = rooms.get(roomId);
  for (let state = (await room.loaded())?.record.state; ; state = room.stored?.record.state) {
    const known = state ? peopleIn(state) : [];
    const others =
      state && (state.phase === "lobby" || takesPlayers(state)) && !known.includes(playerId)
        ? [state.hostId, ...known]
        : [];
    if ((await Promise.all(others.map((otherId) => mayMeet(ports, playerId, otherId)))).includes(false)) {
      if ((await room.refresh())?.record.state === state) return KEPT_APART;
      continue;
    }
    const hasNobodyNew = ({ record }: StoredRoom): boolean => peopleIn(record.state).every((id) => known.includes(id));
    const seated = await room.commit({ type, player: session.player, side }, key, hasNobodyNew);
    if (seated.ok || seated.code !== "STALE_TURN") return seated;
  }
}

function joinedAs(playerId: string, room: CachedRoom): Joined {
  const { state, secret } = (room.stored as StoredRoom).record;
  const seatId = seatOf(state, playerId);
  const loadout = seatId !== null && state.phase === "lobby" ? secret.loadouts[seatId] : undefined;
  return { seatId, ...snapshotFor(room, playerId), loadout, [room.game?.loadout?.name ?? "loadout"]: loadout };
}

/** Answers by itself on success, since no diff may come between the state that it gives and the next. */
export async function joinRoom(
  context: JoiningContext,
  call: Call,
  roomId: string,
  side: string,
): Promise<Outcome<Joined>> {
  const { rooms, players, store, settings } = context;
  const { session, playerId } = call;
  const { audiences, joining } = session;
  for (const [id, audience] of audiences) if (!audience.viewers.has(session)) audiences.delete(id);
  const { rateLimits, maxRoomsPerConnection: limit } = settings;
  if (rateLimits && !audiences.has(roomId) && audiences.size + joining.size >= limit) {
    return refuse(
      "TOO_MANY_ROOMS",
      `This connection follows its limit of ${limit} rooms. Send leaveRoom for one first.`,
    );
  }
  joining.add(roomId);
  try {
    const seated = side === "spectator" ? null : await takeSeat(context, call, roomId, "sit", side);
    const refusal =
      seated?.ok === false ? seated : await refuseIfHidden(rooms.get(roomId), store.now(), () => playerId);
    if (refusal) return refusal;
    const hideErased = await hidingInRoom(rooms.get(roomId), players.erased);
    const audience = rooms.gather(roomId);
    let joined: Outcome<Joined> = ROOM_NOT_FOUND;
    const room = await audience.admit(session, () => {
      call.answer((joined = { ok: true, ...hideErased(joinedAs(playerId, audience.room)) }));
      joining.delete(roomId);
      if (!session.isClosed) audiences.set(roomId, audience);
      return !session.isClosed;
    });
    if (room) await arrive(context, session, audience, room);
    return joined;
  } finally {
    joining.delete(roomId);
  }
}

async function arrive(
  { rooms, readiness, inBackground }: JoiningContext,
  session: Session,
  audience: Audience,
  { record }: StoredRoom,
): Promise<void> {
  const { room } = audience;
  const { playerId, player } = session;
  const { state } = record;
  if (state.turn && room.game && storedVersion(room.game, record) < (room.game.version ?? 1)) {
    inBackground(room.commitOrPause({ type: "migrate" }));
  }
  const seat = state.lobby && room.canPlay && heldSeat(state, playerId)?.[1];
  if (seat) {
    await readiness.lobbies.note(playerId, room.id);
    // The server seated them, perhaps under an earlier name.
    if (seat.name !== player.name) await room.commit({ type: "rename", player }, null);
    if (state.lobby?.absent[playerId] && !session.isClosed) await room.commit({ type: "comeBack", playerId }, null);
  }
  await Promise.all(rooms.listeners.map((listener) => listener.joined?.(audience, session)));
}

export async function leaveRoom(
  { rooms }: JoiningContext,
  { session, playerId }: Call,
  roomId: string,
): Promise<Outcome> {
  const wasFollowing = session.follows(roomId);
  session.leave(roomId);
  const room = rooms.get(roomId);
  const state = (await room.loaded())?.record.state;
  if (!state || !room.canPlay) return { ok: true };
  if (seatOf(state, playerId) !== null) {
    if (state.lobby) await room.commit({ type: "stepAway", playerId, absence: { reason: "left", until: null } }, null);
  } else if (wasFollowing && state.phase === "lobby" && state.hostId === playerId) {
    // A host who has no seat has nothing to come back to, so the role passes on as they go.
    const [heirId] = peopleIn(state);
    if (heirId) await room.commit({ type: "passHost", from: playerId, to: heirId }, null);
  }
  await Promise.all(rooms.listeners.map((listener) => listener.left?.(room, session)));
  return { ok: true };
}
