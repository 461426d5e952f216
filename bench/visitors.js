// The process that holds idle home pages. It reads what they are sent and does not parse it: each real one has a
// browser of its own for that, and here they share a core with the players.
import { once } from "node:events";
import { setPriority } from "node:os";
import WebSocket from "ws";

/** What the browser game's home page watches. */
const QUERIES = [
  { phase: "lobby", limit: 12 },
  { phase: "playing", limit: 5 },
];

const url = process.argv[3].replace("http", "ws");
let sockets = [];
let changes = 0;
setPriority(19);

/** Engine.IO's and Socket.IO's packets: 0 opens, 2 and 3 are the heartbeat, 40 connects, 42 is an event and 43 an ack. */
function visit() {
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`, { skipUTF8Validation: true });
  sockets.push(socket);
  let unanswered = QUERIES.length;
  return new Promise((resolve, reject) => {
    socket.on("error", reject).on("message", (data) => {
      const start = data.toString("latin1", 0, 16);
      if (start.startsWith('42["roomList"')) changes++;
      else if (start.startsWith("0")) socket.send("40{}");
      else if (start === "2") socket.send("3");
      else if (start.startsWith('42["welcome"')) {
        QUERIES.forEach((query, id) => socket.send(`42${id}${JSON.stringify(["watchRooms", query])}`));
      } else if (start.startsWith("43")) {
        if (!start.includes('"ok":true')) reject(new Error(`${data}`));
        else if (--unanswered === 0) resolve();
      }
    });
  });
}

const tasks = {
  async arrive({ count }) {
    while (sockets.length < count)
      await Promise.all(Array.from({ length: Math.min(250, count - sockets.length) }, visit));
    changes = 0;
  },

  /** Gives how many changes each was told of. */
  async leave() {
    const told = changes / sockets.length;
    await Promise.all(sockets.map((socket) => (socket.terminate(), once(socket, "close"))));
    sockets = [];
    return told;
  },
};

process.on("message", async ({ task, ...request }) => process.send({ result: await tasks[task](request) }));
process.on("disconnect", () => process.exit());
process.send({});
