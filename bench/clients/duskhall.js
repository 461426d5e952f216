import { connect } from "../../dist/sdk/src/index.js";
import { HEALTH, TURN_SECONDS } from "../duel.js";
import { OPTIONS, SEAT_IDS } from "../wet-paint.js";

const DUEL = { game: "duel", sides: ["hero", "enemy"], options: { rules: "classic", health: HEALTH } };

function must(answer) {
  if (!answer.ok) throw new Error(answer.error.message);
  return answer;
}

export async function open(url, heard, { game, sides, options } = DUEL, urlOf = () => url) {
  const clients = await Promise.all(sides.map((_, seat) => connect(urlOf(seat), { timeoutMs: 60_000 })));
  const { roomId } = must(await clients[0].createRoom(game, { ...options, turnSeconds: TURN_SECONDS }));
  const rooms = [];
  for (const [seat, client] of clients.entries()) rooms.push(must(await client.joinRoom(roomId, sides[seat])).room);
  for (const room of rooms) must(await room.ready());
  for (const room of rooms) await room.until(({ phase }) => phase === "playing");
  for (const room of rooms) room.on("change", heard);
  return { roomId, send: (move) => void rooms[move.seat].act(move).then(must) };
}

export async function watch(url, roomId, heard) {
  must(await (await connect(url, { timeoutMs: 60_000 })).joinRoom(roomId)).room.on("change", heard);
}

/** Has two hard bots play one match after another, so that one of them is always thinking or waiting to. */
export async function hostBots(url, game) {
  const client = await connect(url);
  for (;;) {
    const { room } = must(await client.joinRoom(must(await client.createRoom(game)).roomId));
    for (const side of DUEL.sides) must(await room.addBot(side, "hard"));
    await room.until(({ result }) => result);
  }
}

/** `ticked(seat, tick)` may answer with a heading to steer. */
export async function openTicking(url, ticked) {
  const clients = await Promise.all(SEAT_IDS.map(() => connect(url, { timeoutMs: 60_000 })));
  const { roomId } = must(await clients[0].createRoom("wet-paint", OPTIONS));
  const rooms = [];
  for (const client of clients) rooms.push(must(await client.joinRoom(roomId, "painter")).room);
  for (const [seat, room] of rooms.entries()) {
    room.on("change", ({ state }) => {
      const payload = ticked(seat, state.board?.tick);
      if (payload) void room.act({ event: "steer", payload });
    });
    must(await room.ready());
  }
}
