// The floor: no framework. It applies the rules, stores what changed in Redis, and then sends that to each viewer.
import { Redis } from "ioredis";
import { WebSocketServer } from "ws";
import { PlainDuel, TURN_SECONDS } from "../duel.js";

const rooms = new Map();
const redis = new Redis(process.env.REDIS_URL, { enableAutoPipelining: true });

new WebSocketServer({ port: Number(process.env.PORT), host: "127.0.0.1" }).on("connection", (socket, { url }) => {
  const [, roomId, seatId] = url.split("/");
  if (!rooms.has(roomId)) rooms.set(roomId, { duel: new PlainDuel(), viewers: new Set() });
  const { duel, viewers } = rooms.get(roomId);
  viewers.add(socket);
  socket.on("close", () => viewers.delete(socket));
  socket.on("message", async (data) => {
    const { event, payload } = JSON.parse(data);
    if (!duel.play(seatId, event, payload)) return;
    const health = duel.people[payload.targetId]?.health;
    const change = JSON.stringify({ turn: duel.turn, deadline: Date.now() + TURN_SECONDS * 1000, ...payload, health });
    await redis.rpush(roomId, change);
    for (const viewer of viewers) viewer.send(change);
  });
});
