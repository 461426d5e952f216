import { randomBytes, randomUUID } from "node:crypto";
import WebSocket from "ws";
import { SEATS } from "../duel.js";

function follow(url, path, heard) {
  // workerd would compress each message if asked, which no other system pays for.
  const socket = new WebSocket(`${url.replace("http", "ws")}/${path}`, { perMessageDeflate: false });
  let copy;
  return new Promise((resolve) =>
    socket.on("message", (data) => {
      const { state, diff } = JSON.parse(data);
      if (!state && !diff) throw new Error(`A move was not applied: ${data}`);
      copy = state ?? { ...diff, people: { ...copy.people, ...diff.people } };
      if (state) resolve(socket);
      else heard();
    }),
  );
}

export async function open(url, heard) {
  const roomId = randomUUID();
  const sockets = await Promise.all(SEATS.map((seatId) => follow(url, `${roomId}/${seatId}`, heard)));
  const prefix = randomBytes(6).toString("base64url");
  let count = 0;
  return {
    roomId,
    send: ({ seat, event, payload }) => sockets[seat].send(JSON.stringify({ id: prefix + count++, event, payload })),
  };
}

export async function watch(url, roomId, heard) {
  await follow(url, `${roomId}/spectator`, heard);
}
