import express, { type ErrorRequestHandler, type Request, Router } from "express";
import { refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { playerId } from "#shared/engine/protocol/requests.js";
import { check } from "#shared/engine/core/check.js";
import { Refused, orRefuse, TextReply, type ApiRequest, NO_PLAYER } from "#server/core/routes.js";
import type { Core } from "#server/core/core.js";
import type { Parts } from "#server/core/feature.js";
import { isFromThisMachine, hallUrls } from "#server/platform/addresses.js";
import type { Identity } from "#server/core/players/players.js";
import { trustedHeaders } from "#server/transport/origins.js";

const NOT_A_MEMBER = refuse(
  "MEMBERS_ONLY",
  "This server is for members. Send a player's token, as Authorization: Bearer <token>.",
);

const badBody: ErrorRequestHandler = (_error, _request, _response, next) =>
  next(new Refused(refuse("INVALID", "The body must be a JSON object of at most 4 KB.")));

/** What follows `Authorization: Bearer`, unchecked. */
export function bearerToken({ headers }: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
}

/** Serves the routes that the features declare, under `/api`. */
export function apiRoutes(core: Core, parts: Parts[]): Router {
  const api = Router().use((_request, response, next) => {
    core.activity.touch();
    response.set("Cache-Control", "no-store");
    next();
  });
  // The token is checked before anything else is read.
  api.use("/admin", async (request, response, next) => {
    const who = await core.ports.authorise(bearerToken(request), core.limits.addressOf(request));
    response.locals.moderatorId = orRefuse(who).moderatorId;
    next();
  });
  api.use("/admin", Router().use(express.json({ limit: "4kb", type: () => true }), badBody));
  for (const { routes = {}, openRoutes = {} } of parts) {
    for (const [line, route] of Object.entries({ ...routes, ...openRoutes })) {
      const [method = "", path = ""] = line.split(" ");
      api[method.toLowerCase() as "get"](path, async (request, response) => {
        const asked = requestOf(core, request);
        if (path.startsWith("/admin/")) asked.askerId = response.locals.moderatorId as string | null;
        else if (line in routes) asked.askerId = await admit(core, asked, path.startsWith("/me/"));
        const reply = await route(asked);
        if ((reply as Partial<Refusal>).ok === false) throw new Refused(reply as Refusal);
        if (!(reply instanceof TextReply)) response.json(reply);
        else (reply.file ? response.attachment(reply.file) : response.type("json")).send(reply.text);
      });
    }
  }
  return api.use("/admin", () => {
    throw new Refused(refuse("NOT_FOUND", "There is no such admin route."));
  });
}

/** Gives the player, where one is needed. */
async function admit({ players, settings }: Core, request: ApiRequest, isOwn: boolean): Promise<string | null> {
  if (!isOwn && settings.invitationCode === undefined) return null;
  const playerId = await request.player();
  if (playerId === undefined) throw new Refused(isOwn ? NO_PLAYER : NOT_A_MEMBER);
  orRefuse((await players.refuseIf("ban", playerId)) ?? { ok: true });
  return playerId;
}

function requestOf({ players, limits, settings }: Core, request: Request): ApiRequest {
  const token = bearerToken(request);
  const id = String(request.params.id ?? "");
  const identify = async (): Promise<Identity | null> => {
    const headers = settings.authenticate && trustedHeaders(request, settings);
    if (headers && (token ?? headers.cookie)) return players.welcomeHostUser(token ? { token } : {}, headers);
    return token === undefined ? null : players.recognise(token);
  };
  let player: Promise<string | undefined> | undefined;
  return {
    line: `${request.method} ${request.path}`,
    // No id is longer than a player's may be, so one that is names nothing.
    id: playerId.safeParse(id).success ? id : "",
    address: limits.addressOf(request),
    lanUrl: () => (isFromThisMachine(request) ? hallUrls(settings, request.socket.localPort as number).lanUrl : null),
    // An empty value counts as left out.
    query: (schema) =>
      orRefuse(check(schema, Object.fromEntries(Object.entries(request.query).filter(([, value]) => value !== ""))))
        .value,
    body: (schema) => orRefuse(check(schema, request.body ?? {})).value,
    player: () => (player ??= identify().then((known) => known?.playerId)),
    askerId: null,
  };
}
