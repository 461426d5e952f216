import { type Outcome, refuse } from "#shared/core/outcome.js";
import type { ArmyList, Joined } from "#shared/protocol/messages.js";
import { seatOf } from "#shared/protocol/state.js";
import { ROOM_NOT_FOUND } from "../rooms/cached-room.js";
import type { StoredRoom } from "../rooms/stored-room.js";
import type { Services } from "../services.js";
import type { Call } from "./call.js";

function joinedAs(playerId: string, { version, record: { state, secret } }: StoredRoom): Joined {
  const seatId = seatOf(state, playerId);
  const army =
    seatId !== null && state.phase === "lobby" ? (secret.loadouts[seatId] as ArmyList | undefined) : undefined;
  return { seatId, version, state, army };
}

/** Answers by itself on success, since no diff may come between the state that it gives and the next. */
export async function joinRoom(call: Call, roomId: string, side: string, services: Services): Promise<Outcome<Joined>> {
  const { rooms, quickMatch, chat, rematches, settings, inBackground } = services;
  const { connection } = call;
  const { audiences, playerId } = connection;
  for (const [id, audience] of audiences) if (!audience.viewers.has(connection)) audiences.delete(id);
  const { rateLimits, maxRoomsPerConnection: limit } = settings;
  if (rateLimits && !audiences.has(roomId) && audiences.size + connection.joins.length >= limit) {
    return refuse(
      "TOO_MANY_ROOMS",
      `This connection follows its limit of ${limit} rooms. Send leaveRoom for one first.`,
    );
  }

  const join = { roomId };
  connection.joins.push(join);
  try {
    if (side !== "spectator") {
      const seated = await rooms.get(roomId).commit({ type: "sit", player: connection.player, side }, call.key);
      if (!seated.ok) return seated;
    }
    const audience = rooms.gather(roomId);
    let joined: Outcome<Joined> = ROOM_NOT_FOUND;
    const room = await audience.admit(connection, (room) => {
      call.answer((joined = { ok: true, ...joinedAs(playerId, room) }));
      if (!connection.joins.includes(join)) return false;
      audiences.set(roomId, audience);
      return true;
    });
    const state = room?.record.state;
    if (state) inBackground(chat.retell(audience, [connection]));
    if (state?.phase === "finished") inBackground(rematches.retell(audience, connection));
    if (state?.quickMatch && seatOf(state, playerId) !== null) await quickMatch.arrived(playerId, roomId);
    return joined;
  } finally {
    connection.joins = connection.joins.filter((other) => other !== join);
  }
}

/** A host who has no seat has nothing to come back to, so the role passes on as they go. */
export async function leaveRoom({ connection }: Call, roomId: string, { rooms }: Services): Promise<Outcome> {
  const state = connection.audiences.get(roomId)?.room.stored?.record.state;
  connection.leave(roomId);
  const { playerId } = connection;
  if (state?.phase !== "lobby" || state.hostId !== playerId || seatOf(state, playerId) !== null) return { ok: true };
  const heir = Object.values(state.seats).find(({ bot }) => !bot);
  if (heir) await rooms.get(roomId).commit({ type: "passHost", from: playerId, to: heir.playerId }, null);
  return { ok: true };
}
