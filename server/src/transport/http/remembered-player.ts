import { parse } from "node:querystring";
import { type CookieOptions, type Request, Router } from "express";
import { DAY_MS } from "#server/platform/clock.js";
import type { Core } from "#server/core/core.js";
import { bearerToken } from "./api.js";

/** As long as a browser keeps any cookie. Each visit renews it. */
const LIFETIME_MS = 400 * DAY_MS;

/**
 * `/remembered` keeps a copy of a browser's token in a cookie, since Safari deletes what a page stores after a week
 * without a visit. Only this path is sent the cookie, and it lets nobody do anything: it just gives the token back. No
 * other origin can read that answer, or send a `PUT` or a `DELETE`, as none is granted CORS here.
 */
export function rememberedPlayer({ players, settings }: Core): Router {
  /** Cookies are shared by all the ports of a host. */
  const nameFor = (request: Request): string =>
    `duskhall${/:\d+$/.exec(request.get("host") ?? "")?.[0].replace(":", "-") ?? ""}`;
  const optionsFor = (request: Request): CookieOptions => ({
    path: `${settings.basePath}/remembered`,
    httpOnly: true,
    sameSite: "strict",
    secure: request.get("x-forwarded-proto") === "https" || request.secure,
  });
  /** A host that brings its own users also decides when they are signed out. */
  const known = async (token: string | undefined): Promise<string | null> =>
    token && !settings.authenticate && (await players.recognise(token)) ? token : null;

  const router = Router();
  router
    .route("/")
    .all((_request, response, next) => (response.set("Cache-Control", "no-store"), next()))
    .get(
      async (request, response) =>
        void response.json({
          token: await known(parse(request.get("cookie") ?? "", "; ")[nameFor(request)]?.toString()),
        }),
    )
    .put(async (request, response) => {
      const token = await known(bearerToken(request));
      if (token) response.cookie(nameFor(request), token, { ...optionsFor(request), maxAge: LIFETIME_MS });
      response.json({});
    })
    .delete((request, response) => void response.clearCookie(nameFor(request), optionsFor(request)).json({}));
  return router;
}
