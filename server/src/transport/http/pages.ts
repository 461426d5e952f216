import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import express, { type Request, type Response, Router } from "express";
import { refuse } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { Settings } from "#server/platform/settings.js";
import { Refused } from "#server/core/routes.js";
import { withLinkPreview } from "./link-preview.js";

const PAGES = [
  "/",
  "/room/:id",
  "/replay",
  "/replay/:id",
  "/player/:id",
  "/play/:game",
  "/daily/:game",
  "/watch",
  "/watch/featured",
  "/tournaments",
  "/tournament/:id",
  "/leaderboard",
  "/identity",
  "/identity/sign-in",
  "/admin",
];
/** A path of ours, and then what ended the sentence that it was pasted from. A host's own player ids may end so. */
const WITH_PUNCTUATION = /^(?!\/player\/)(\/(?:[\w-]+(?:\/[\w-]+)*)?)(?:[.,;:!)\]'*~]|%[\dA-F]{2})+$/i;
const ENCODINGS = [
  ["br", ".br"],
  ["gzip", ".gz"],
] as const;

/** `dist/client`, seen from the built server or from its source. */
export function builtClient(): string {
  return fileURLToPath(
    new URL(import.meta.url.endsWith(".ts") ? "../../../../dist/client" : "../../../../client", import.meta.url),
  );
}

/** The build names its files from the page's folder, and a page may be at any depth. */
function withBasePath(html: string, basePath: string): string {
  return html
    .replace(/ (src|href)="\.?\//g, ` $1="${basePath}/`)
    .replace("<title>", `<meta name="base-path" content="${basePath}" /><title>`);
}

/** The browser game. Its assets have their hash in their names, and were compressed when they were built. */
export function pageRoutes(games: readonly Game[], settings: Settings): Router {
  const root = resolve(settings.clientDir ?? builtClient());
  const pages = Router();

  async function sendPage(request: Request, response: Response): Promise<void> {
    const html = await readFile(join(root, "index.html"), "utf8").catch(() => null);
    if (html === null)
      throw new Refused(refuse("NOT_FOUND", "The browser game has not been built. Run: npm run build"));
    response
      .set("Cache-Control", "no-cache")
      .send(withLinkPreview(withBasePath(html, settings.basePath), request, settings));
  }

  pages.get(/.*/, ({ path, url }, response, next) => {
    const meant = WITH_PUNCTUATION.exec(path)?.[1];
    if (meant === undefined || path.startsWith("/api/")) next();
    else response.redirect(settings.basePath + meant + url.slice(path.length));
  });

  const loadoutPages = games.flatMap(({ loadout }) => (loadout ? `/${loadout.plural}` : []));
  pages.get([...PAGES, ...loadoutPages], sendPage);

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

  // A browser that has lost its way gets the game's own "No such page". Programs get JSON.
  pages.get(/^\/(?!api\/)/, (request, response, next) =>
    request.accepts("json", "html") === "html" ? sendPage(request, response.status(404)) : next(),
  );
  return pages;
}
