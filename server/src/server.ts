import { once } from "node:events";
import { type Server, type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { hallUrls } from "./platform/addresses.js";
import type { LoadedGame } from "./core/games/load.js";
import { createApp } from "./transport/http/app.js";
import { openLog } from "./platform/log.js";
import type { Settings } from "./platform/settings.js";
import { Gateway } from "./transport/sockets/gateway.js";
import { mount } from "./transport/mount.js";
import { StartupError } from "./platform/startup-error.js";
import { FEATURES } from "./features/index.js";
import { openCore } from "./core/core.js";
import { BUILT_IN } from "./core/built-in.js";
import { install } from "./core/feature.js";
import { within } from "./platform/clock.js";
import type { RunningServer } from "./running-server.js";
import { createHostRoom } from "./core/seating/host-rooms.js";

const LONGEST_DRAIN_MS = 5000;
const LONGEST_GOODBYE_MS = 1000;
const SHORTEST_GOOD_TOKEN = 16;
/** A platform asks for these at the root, whatever the base path. */
const PROBES = /^\/(healthz|readyz|metrics)($|\?)/;

/** Serves these games until closed. */
export async function serveGames(
  games: readonly LoadedGame[],
  settings: Settings,
  features = FEATURES,
): Promise<RunningServer> {
  const log = openLog(settings);
  const core = await openCore(settings, games, log);
  const parts = [...BUILT_IN, ...features].map((feature) => install(core, feature));
  const closeCore = (): Promise<void> => core.close(() => Promise.all(parts.map((part) => part.stop?.())));
  // A router that reuses a connection just as we close it gives its client an error, so ours must last longer.
  const http =
    (settings.server as Server | undefined) ?? createServer({ keepAliveTimeout: settings.keepAliveSeconds * 1000 });
  const own = settings.server ? null : http;
  const app = createApp(core, parts);
  let gateway: Gateway | undefined;
  let mounted: ReturnType<typeof mount> | undefined;
  try {
    gateway = new Gateway(core, parts);
    await Promise.all(parts.map((part) => part.start?.().catch(core.report)));
    const { handler } = (mounted = mount(http, settings.basePath, { app, sockets: gateway.engine }));
    own?.on("request", (request, response) =>
      handler(request, response, () =>
        PROBES.test(request.url ?? "") ? app(request, response) : pointTo(settings.basePath, response),
      ),
    );
    if (own) await listen(own, settings);
  } catch (error) {
    gateway?.close();
    await closeCore();
    throw error;
  }
  core.jobs.start();
  core.inBackground(core.scheduler.start());

  let port = 0;
  const announce = (): void => {
    port = (http.address() as AddressInfo).port ?? 0;
    const { url, lanUrl } = hallUrls(settings, port);
    const { description: store, warnings } = core.store;
    log.info({ url, port }, `Duskhall is open at ${url}`);
    if (settings.publicUrl) log.info({ publicUrl: settings.publicUrl }, `Invite links use ${settings.publicUrl}`);
    else if (lanUrl) log.info({ lanUrl }, `On your network: ${lanUrl}`);
    log.info({ store }, `Games are kept in ${store}`);
    log.info(howToModerate(settings.adminToken, settings.publicUrl ?? url));
    for (const warning of warnings) log.warn(warning);
  };
  if (http.listening) announce();
  else http.prependOnceListener("listening", announce);

  const stop = async (): Promise<void> => {
    http.off("listening", announce);
    const closed = new Promise((resolve) => (own ? own.close(resolve) : resolve(null)));
    await within(LONGEST_DRAIN_MS, gateway.drain(), null);
    gateway.close();
    await within(LONGEST_GOODBYE_MS, closed, null);
    own?.closeAllConnections();
    mounted.unmount();
    await closeCore();
    log.info("Duskhall has closed.");
  };
  let stopping: Promise<void> | undefined;
  return {
    get port() {
      return port;
    },
    get url() {
      return hallUrls(settings, port).url;
    },
    get lanUrl() {
      return hallUrls(settings, port).lanUrl;
    },
    handler: mounted.handler as RunningServer["handler"],
    async createRoom(game, terms = {}) {
      core.activity.touch();
      const made = await createHostRoom(core, game, terms);
      if (made.ok) return { roomId: made.roomId };
      throw Object.assign(new Error(made.message), { code: made.code });
    },
    close: () => (stopping ??= stop()),
  };
}

/** No redirect, which would go round for ever behind a proxy that cuts the path off. */
function pointTo(basePath: string, response: ServerResponse): void {
  response.writeHead(404, { "content-type": "text/plain" });
  response.end(`This hall is under ${basePath}/. A proxy in front of it must pass on the whole path.\n`);
}

/** It holds no secret. */
function howToModerate(adminToken: string | undefined, url: string): string {
  if (adminToken === undefined) return "To moderate, set ADMIN_TOKEN to a long secret of your own, and open /admin.";
  const advice = adminToken.length < SHORTEST_GOOD_TOKEN ? " It is short enough to guess: choose a longer one." : "";
  return `To moderate, open ${url}/admin and enter your ADMIN_TOKEN.${advice}`;
}

async function listen(http: Server, { host, port }: Settings): Promise<void> {
  try {
    // After a deploy every client comes back at once.
    await once(http.listen({ host, port, backlog: 4096 }), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") throw new StartupError(`Port ${port} is already in use. Set PORT to another.`);
    if (code === "EACCES") throw new StartupError(`This user may not open port ${port}. Set PORT to one above 1023.`);
    throw new StartupError(`Cannot listen on ${host ?? "any address"} (HOST), port ${port}: ${message}`);
  }
}
