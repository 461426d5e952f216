import { type IncomingMessage, type Server, type ServerResponse, createServer } from "node:http";
import type { Duplex } from "node:stream";

/** Express's middleware, or with no `next`, a listener for Node's own server. */
export type RequestHandler = (request: IncomingMessage, response: ServerResponse, next?: () => void) => void;

/** What takes the hall's requests, which see their paths without the base path. */
interface Takers {
  app: RequestHandler;
  sockets: {
    handleRequest(request: IncomingMessage, response: ServerResponse): void;
    handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  };
}

const SOCKETS = "/socket.io/";

/**
 * Puts the hall at a path of an HTTP server, and leaves the rest of that server as it was. WebSockets are taken at once,
 * and other requests when they are given to `handler`.
 */
export function mount(
  http: Server & { shouldUpgradeCallback?(request: IncomingMessage): boolean },
  basePath: string,
  { app, sockets }: Takers,
): { handler: RequestHandler; unmount(): void } {
  let isMounted = true;

  const handler: RequestHandler = (request, response, next = () => void response.writeHead(404).end()) => {
    // Express shortens `url` for what is mounted at a path.
    const url = (request as { originalUrl?: string }).originalUrl ?? request.url ?? "";
    const path = url.slice(basePath.length);
    if (basePath && (!url.startsWith(basePath) || !/^($|[/?])/.test(path))) return next();
    if (!isMounted) return void response.writeHead(503).end();
    // A service worker's scope ends in a slash, and the first page has to be inside it.
    if (basePath && !path.startsWith("/"))
      return void response.writeHead(302, { location: `${basePath}/${path}` }).end();
    request.url = path;
    if (path.startsWith(SOCKETS)) sockets.handleRequest(request, response);
    else app(request, response);
  };

  // Node tells every listener of every upgrade, and a host's own `ws` server would take ours or refuse them.
  const isOurs = ({ url }: IncomingMessage): boolean => isMounted && url?.startsWith(basePath + SOCKETS) === true;
  const emit = http.emit.bind(http) as (event: string, ...details: unknown[]) => boolean;
  http.emit = (event: string, ...details: unknown[]): boolean => {
    const upgrade = details as [IncomingMessage, Duplex, Buffer];
    if (event !== "upgrade" || !isOurs(upgrade[0])) return emit(event, ...details);
    sockets.handleUpgrade(...upgrade);
    return true;
  };

  // With no listener for upgrades, Node serves one as a plain request. Java and curl rely on that when they offer HTTP/2.
  // A Node that has this callback asks it first. An older one is given the request again.
  const hostListens = (): boolean => http.listenerCount("upgrade") > (isMounted ? 1 : 0);
  const shouldUpgrade = http.shouldUpgradeCallback?.bind(http);
  http.shouldUpgradeCallback = (request) => isOurs(request) || (hostListens() && shouldUpgrade?.(request) === true);
  const plain = createServer((request, response) =>
    http.emit("request", request, response.setHeader("Connection", "close")),
  );
  const declineUpgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
    if (hostListens()) return;
    socket.unshift(Buffer.concat([headerOf(request), head]));
    plain.emit("connection", socket);
  };
  http.on("upgrade", declineUpgrade);

  return {
    handler,
    unmount() {
      isMounted = false;
      http.off("upgrade", declineUpgrade);
    },
  };
}

function headerOf({ method, url, httpVersion, rawHeaders }: IncomingMessage): Buffer {
  const fields = rawHeaders.map((text, at) => text + (at % 2 === 0 ? ": " : "\r\n")).join("");
  return Buffer.from(`${method} ${url} HTTP/${httpVersion}\r\n${fields}\r\n`, "latin1");
}
