import { once } from "node:events";
import { type AddressInfo, type Socket, connect, createServer } from "node:net";
import { onCleanUp } from "./clean-up.js";

/** A TCP proxy on loopback. Each new connection goes to the next of `ports`, or past it if that one refuses. */
export async function startProxy(ports: number[], cutIdleAfterMs = 0) {
  const links = new Set<Socket>();
  let turn = 0;
  const proxy = {
    ports,
    port: 0,
    url: "",
    /** While true, connections are refused. */
    isDown: false,
    /** How long each chunk takes on its way down. */
    replyDelayMs: 0,
    /** Sees each chunk on its way up. "lose the reply" passes it on, and cuts the link when the reply comes. */
    onRequest: (_chunk: Buffer): "lose the reply" | void => undefined,
    /** Sees each chunk on its way down. "drop" swallows it. */
    onReply: (_chunk: Buffer): "drop" | void => undefined,
    cut() {
      for (const socket of links) socket.destroy();
    },
  };

  const relay = (client: Socket, triesLeft: number) => {
    const upstream = connect({ port: proxy.ports[turn++ % proxy.ports.length]!, host: "127.0.0.1", noDelay: true });
    const retry = () => (triesLeft > 1 && !client.destroyed ? relay(client, triesLeft - 1) : client.destroy());
    upstream.once("error", retry).once("connect", () => {
      let losesReply = false;
      upstream.off("error", retry).on("error", () => undefined);
      upstream.on("close", () => client.end());
      if (client.destroyed) upstream.destroy();
      client.on("close", () => upstream.destroy());
      client.on("data", (chunk) => {
        if (proxy.onRequest(chunk) === "lose the reply") losesReply = true;
        upstream.write(chunk);
      });
      upstream.on("data", (chunk) => {
        if (losesReply) client.destroy();
        else if (proxy.onReply(chunk) === "drop") return;
        else if (proxy.replyDelayMs === 0) client.write(chunk);
        else setTimeout(() => client.writable && client.write(chunk), proxy.replyDelayMs);
      });
    });
  };

  const server = createServer({ noDelay: true }, (client) => {
    links.add(client.on("error", () => undefined).on("close", () => links.delete(client)));
    client.setTimeout(cutIdleAfterMs, () => client.destroy());
    if (proxy.isDown) client.destroy();
    else relay(client, proxy.ports.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  proxy.port = (server.address() as AddressInfo).port;
  proxy.url = `http://127.0.0.1:${proxy.port}`;
  onCleanUp(() => {
    server.close();
    proxy.cut();
  });
  return proxy;
}
