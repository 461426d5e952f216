import { randomUUID } from "node:crypto";
import { Client } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { duelGame } from "../boardgame-duel.js";

function follow(url, matchID, playerID, heard) {
  const multiplayer = SocketIO({
    server: url,
    socketOpts: { transports: ["websocket"], forceNew: true, reconnection: false },
  });
  const client = Client({ game: duelGame, matchID, playerID, multiplayer, debug: false });
  return new Promise((resolve) => {
    let seen;
    client.subscribe((state) => {
      if (!state || state._stateID === seen) return;
      if (seen === undefined) resolve(client);
      else heard();
      seen = state._stateID;
    });
    client.start();
  });
}

export async function open(url, heard) {
  const roomId = randomUUID().slice(0, 11);
  const clients = [await follow(url, roomId, "0", heard), await follow(url, roomId, "1", heard)];
  // Its client cannot move from inside one of its own updates.
  return { roomId, send: ({ seat, event, payload }) => queueMicrotask(() => clients[seat].moves[event](payload)) };
}

export async function watch(url, roomId, heard) {
  await follow(url, roomId, undefined, heard);
}
