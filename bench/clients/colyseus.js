import { Client } from "@colyseus/sdk";
import { SEATS } from "../duel.js";
import { SEAT_IDS } from "../wet-paint.js";

async function joined(joining) {
  const room = await joining;
  room.reconnection.enabled = false;
  return room;
}

async function follow(joining, heard) {
  const room = await joined(joining);
  if (room.state?.turn === undefined) await new Promise((resolve) => room.onStateChange.once(resolve));
  let { turn } = room.state;
  room.onStateChange((state) => state.turn !== turn && ((turn = state.turn), heard()));
  return room;
}

export async function open(url, heard) {
  const host = await follow(new Client(url).create("duel", { seatId: SEATS[0] }), heard);
  const rooms = [host, await follow(new Client(url).joinById(host.roomId, { seatId: SEATS[1] }), heard)];
  return { roomId: host.roomId, send: ({ seat, event, payload }) => rooms[seat].send(event, payload) };
}

export async function watch(url, roomId, heard) {
  await follow(new Client(url).joinById(roomId, {}), heard);
}

/** `ticked(seat, tick)` may answer with a heading to steer. */
export async function openTicking(url, ticked) {
  let roomId;
  for (const [seat, seatId] of SEAT_IDS.entries()) {
    const client = new Client(url);
    const room = await joined(roomId ? client.joinById(roomId, { seatId }) : client.create("wet-paint", { seatId }));
    ({ roomId } = room);
    room.onMessage("event", () => undefined);
    room.onStateChange(({ tick }) => {
      const payload = ticked(seat, tick);
      if (payload) room.send("steer", payload);
    });
  }
}
