import { existsSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import express, { Router } from "express";
import { refuse } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import { Refused } from "./errors.js";

const PAGES = [
  "/",
  "/room/:id",
  "/replay/:id",
  "/player/:id",
  "/play/:game",
  "/watch",
  "/watch/featured",
  "/tournaments",
  "/tournament/:id",
  "/leaderboard",
  "/identity",
  "/identity/sign-in",
  "/admin",
];
const ENCODINGS = [
  ["br", ".br"],
  ["gzip", ".gz"],
] as const;

/** `dist/client`, seen from the built server or from its source. */
function builtClient(): string {
  return fileURLToPath(
    new URL(import.meta.url.endsWith(".ts") ? "../../../dist/client" : "../../../client", import.meta.url),
  );
}

/** The browser game. Its assets have their hash in their names, and were compressed when they were built. */
export function pageRoutes(games: readonly Game[], clientDir = builtClient()): Router {
  const root = resolve(clientDir);
  const pages = Router();

  const loadoutPages = games.flatMap(({ loadout }) => (loadout ? `/${loadout.plural}` : []));
  pages.get([...PAGES, ...loadoutPages], (_request, response) => {
    if (!existsSync(join(root, "index.html"))) {
      throw new Refused(refuse("NOT_FOUND", "The browser game has not been built. Run: npm run build"));
    }
    response.sendFile("index.html", { root, headers: { "Cache-Control": "no-cache" } });
  });

  pages.get("/assets/:file", (request, response, next) => {
    const { file } = request.params;
    if (!/^\w[\w.-]*$/.test(file) || !existsSync(join(root, "assets", file))) return next();
    const [encoding, suffix = ""] =
      ENCODINGS.find(
        ([name, ending]) => request.acceptsEncodings(name) && existsSync(join(root, "assets", file + ending)),
      ) ?? [];
    response.type(extname(file)).vary("Accept-Encoding");
    const headers = encoding ? { "Content-Encoding": encoding } : {};
    response.sendFile(file + suffix, { root: join(root, "assets"), maxAge: "1y", immutable: true, headers });
  });

  pages.use(express.static(root, { index: false, redirect: false }));
  return pages;
}
