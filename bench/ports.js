import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";

/** The stopped systems that a client has called since the last check. */
const stillCalled = new Set();

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function listening(port) {
  for (let tries = 0; tries < 600; tries++) {
    const socket = connect(port, "127.0.0.1");
    const isUp = await once(socket, "connect").then(
      () => true,
      () => false,
    );
    socket.destroy();
    if (isUp) return;
    await delay(50);
  }
  throw new Error(`Nothing listens on port ${port}.`);
}

/** Holds a stopped server's port for the rest of the run, to hear any client that tries to come back. */
export async function listenForStrays(name, port) {
  const server = createServer((socket) => {
    stillCalled.add(name);
    socket.destroy();
  });
  await once(server.listen(port, "127.0.0.1").unref(), "listening");
}

export function checkForStrays() {
  const names = [...stillCalled];
  stillCalled.clear();
  if (names.length > 0) throw new Error(`Clients of a stopped system were still reconnecting: ${names.join("; ")}`);
}
