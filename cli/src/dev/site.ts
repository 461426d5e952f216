import type { IncomingMessage } from "node:http";
import { dirname, join } from "node:path";
import express, { type Express, Router } from "express";
import { PROTOCOL_VERSION } from "#shared/engine/protocol/state.js";
import type { Moment } from "#shared/engine/testing/history.js";
import type { ReplayPage } from "#shared/engine/protocol/messages.js";
import { BENCH_ROOM } from "#shared/engine/protocol/workbench.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import { eventsFor } from "#shared/engine/room/seat-view.js";
import { describeGame } from "#server/core/games/describe.js";
import type { Settings } from "#server/platform/settings.js";
import { builtClient, pageRoutes } from "#server/transport/http/pages.js";
import { securityHeaders } from "#server/transport/http/security-headers.js";
import type { Bench } from "./bench.js";

const LOOPBACK = /^(localhost|127\.0\.0\.1)(:\d+)?$/;

/** The workbench shows every secret and writes files, so no other site's page may reach it, also not by a name that leads here. */
export function isOwnPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return LOOPBACK.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** The workbench's page, and under `/seats/<id>` the whole site once for each frame. */
export function workbenchSite(bench: Bench, settings: Settings): Express {
  const site = Router({ mergeParams: true });
  site.get("/api/games", (_request, response) => void response.json({ games: [describeGame(bench.game)] }));
  site.get("/api/catalogue", (_request, response) => void response.json(bench.game.catalogue ?? {}));
  site.get(
    "/api/server",
    (_request, response) => void response.json({ protocol: PROTOCOL_VERSION, publicUrl: null, lanUrl: null }),
  );
  site.all("/remembered", (_request, response) => void response.json({ token: null }));
  site.get("/api/me/tournaments", (_request, response) => void response.json({ tournaments: [] }));
  site.get("/api/rooms/:id/replay", (_request, response) => void response.json(replayOf(bench.timeline.past)));
  site.use(
    "/api",
    (_request, response) =>
      void response.status(404).json({ error: { code: "NOT_FOUND", message: "The workbench has only its match." } }),
  );
  site.use("/games/:id/screen", (request, response, next) => {
    const { screen } = bench.game;
    return screen
      ? express.static(dirname(screen), { index: false, redirect: false })(request, response, next)
      : next();
  });
  site.use((request, response, next) =>
    pageRoutes([bench.game], { ...settings, basePath: request.baseUrl })(request, response, next),
  );

  return express()
    .use((request, response, next) => (isOwnPage(request) ? next() : void response.sendStatus(403)))
    .use(securityHeaders(settings, true))
    .use(/^\/seats\/[\w-]+/, site)
    .use(express.static(join(settings.clientDir ?? builtClient(), "../workbench")));
}

function replayOf(moments: Moment[]): ReplayPage {
  const [{ version, record }, ...later] = moments as [Moment, ...Moment[]];
  const diffs = later.map(({ version, record, events }, at) => ({
    roomId: BENCH_ROOM,
    version,
    patch: patchBetween(moments[at]?.record.state, record.state),
    events: eventsFor(events, null),
  }));
  return { version, state: record.state, diffs, next: null };
}
