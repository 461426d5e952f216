import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { SEATS } from "../duel.js";

async function follow(url, path, heard) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/${path}`).on("message", (data) => heard(JSON.parse(data)));
  await once(socket, "open");
  return socket;
}

export async function open(url, heard) {
  const roomId = randomUUID();
  const sockets = await Promise.all(SEATS.map((seatId) => follow(url, `${roomId}/${seatId}`, heard)));
  return { roomId, send: ({ seat, event, payload }) => sockets[seat].send(JSON.stringify({ event, payload })) };
}

export async function watch(url, roomId, heard) {
  await follow(url, `${roomId}/spectator`, heard);
}
