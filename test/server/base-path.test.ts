import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect } from "chai";
import express from "express";
import { Server as SocketServer } from "socket.io";
import { io } from "socket.io-client";
import { WebSocket, WebSocketServer } from "ws";
import { findAddress } from "#cli/common/address.js";
import { findTournament } from "#cli/bot/tournament-address.js";
import { connect } from "#sdk/index.js";
import { optionsFromEnv } from "#server/index.js";
import { cleansUp, onCleanUp, tempFolder } from "../support/clean-up.js";
import { serveInHost } from "../support/host.js";
import { ROOT, getJson, serve } from "../support/server.js";
import { must } from "../support/table.js";

async function player(url: string) {
  const client = await connect(url, { name: "Ada" });
  onCleanUp(() => client.close());
  return client;
}

function pageFolder() {
  const folder = tempFolder();
  copyFileSync(join(ROOT, "client-demo/index.html"), join(folder, "index.html"));
  return folder;
}

describe("A hall in a host's own server", () => {
  cleansUp();

  it("opens no port, and is played under its path", async () => {
    const server = createServer();
    const idle = await serve({ server, basePath: "/play" });
    expect([server.listening, idle.port]).to.eql([false, 0]);

    const { hall, site } = await serveInHost();
    expect([hall.url, hall.lanUrl]).to.eql([`${site}/play`, null]);
    for (const url of [hall.url, `${hall.url}/`, hall.url.replace("http", "ws")]) {
      const ada = await player(url);
      const { tournamentId } = must(await ada.tournaments.create("duel", { format: "swiss" }));
      expect(must(await ada.tournaments.get(tournamentId)).tournament.game).to.equal("duel");
    }
    const polling = io(site, { path: "/play/socket.io", transports: ["polling"], forceNew: true });
    onCleanUp(() => polling.close());
    expect((await polling.emitWithAck("createRoom", { game: "duel" })).ok).to.equal(true);
  });

  it("leaves every other route alone, and puts no header on it", async () => {
    const { site } = await serveInHost({ publicUrl: "https://example.com" });
    for (const path of ["/", "/api/games", "/healthz", "/metrics", "/socket.io/?EIO=4", "/playground", "/room/a."]) {
      const response = await fetch(site + path);
      expect(await response.json()).to.eql({ host: path });
      expect(response.headers.get("content-security-policy")).to.equal(null);
    }
    const own = await fetch(`${site}/play/api/server`);
    expect(await own.json()).to.include({ publicUrl: "https://example.com/play" });
    expect(own.headers.get("strict-transport-security")).to.equal(null);
  });

  it("leaves a request that only offers an upgrade to the host's routes", async () => {
    const { site } = await serveInHost();
    const headers = { connection: "Upgrade", upgrade: "h2c", "content-type": "application/json" };
    const [response] = await once(request(`${site}/orders`, { method: "POST", headers }).end('{"n":1}'), "response");
    expect(await json(response)).to.eql({ host: "/orders", body: { n: 1 } });
  });

  for (const path of ["/chat", undefined]) {
    it(`shares the server with the host's own ws server, ${path ? "at a path" : "which takes every path"}`, async () => {
      const { hall, server, site } = await serveInHost();
      const urls: unknown[] = [];
      new WebSocketServer({ server, path }).on("connection", (socket, { url }) => {
        urls.push(url);
        socket.on("message", (data) => socket.send(`heard ${data}`));
      });
      const chat = new WebSocket(`${site}/chat`);
      onCleanUp(() => chat.close());
      await once(chat, "open");
      must(await (await player(hall.url)).createRoom("duel"));
      await hall.close();
      chat.send("hello");
      expect(String((await once(chat, "message"))[0])).to.equal("heard hello");
      expect(urls).to.eql(["/chat"]);
      expect((await fetch(`${hall.url}/api/games`)).status).to.equal(503);
      expect((await getJson(`${site}/shop`)).body).to.eql({ host: "/shop" });
    });
  }

  it("shares it with the host's own Socket.IO", async () => {
    const { hall, server, site } = await serveInHost();
    new SocketServer(server).on("connection", (socket) => socket.on("ask", (answer) => answer("the host")));
    const own = io(site, { transports: ["websocket"], forceNew: true });
    onCleanUp(() => own.close());
    expect(await own.emitWithAck("ask")).to.equal("the host");
    must(await (await player(hall.url)).createRoom("duel"));
  });

  it("also works when Express mounts its handler at the path", async () => {
    const app = express();
    const server = createServer(app);
    await once(server.listen(0, "127.0.0.1"), "listening");
    onCleanUp(() => void server.close().closeAllConnections());
    const hall = await serve({ server, basePath: "/games/hall/" });
    app.use("/games/hall", hall.handler);
    expect((await getJson(`${hall.url}/api/games`)).body.games).to.have.length(3);
  });

  it("names what is wrong with its options", async () => {
    const refusal = (options: object) => serve(options).catch(({ message }) => message);
    expect(await refusal({ server: express() })).to.include("server: must be an HTTP server");
    for (const basePath of ["play", "/a b", "/..", "/:id", "//example.com"])
      expect(await refusal({ basePath }), basePath).to.include("basePath: must be a path such as /play");
    expect(await refusal({ basePath: "/a", publicUrl: "https://example.com/b" })).to.include("path of publicUrl is /b");
  });
});

describe("A hall whose PUBLIC_URL has a path", () => {
  cleansUp();
  const hallAt = (PUBLIC_URL: string) =>
    serve({ publicUrl: optionsFromEnv({ PUBLIC_URL }).publicUrl, clientDir: pageFolder() });

  it("serves pages, previews and redirects under it", async () => {
    const { url } = await hallAt("https://example.com/play/");
    const html = await (await fetch(`${url}/room/abc`)).text();
    const paths = [...html.matchAll(/ (?:src|href)="([^"]*)"/g)].map(([, path]) => path!);
    expect(paths).to.include("/play/manifest.webmanifest");
    expect(paths.filter((path) => !path.startsWith("/play/"))).to.eql([]);
    expect(html).to.include('content="https://example.com/play/preview.jpg"').and.include("Come and play");
    const leadsTo = async (path: string) => (await fetch(url + path, { redirect: "manual" })).headers.get("location");
    expect([await leadsTo("?a=1"), await leadsTo("/room/abc).")]).to.eql(["/play/?a=1", "/play/room/abc"]);
  });

  it("answers a platform's probes at the root, and tells others where it is", async () => {
    const { origin } = new URL((await hallAt("https://example.com/play")).url);
    for (const path of ["/healthz", "/readyz", "/metrics", "/play/readyz"])
      expect((await fetch(origin + path)).status, path).to.equal(200);
    const lost = await fetch(`${origin}/api/games`);
    expect([lost.status, await lost.text()].join()).to.match(/^404,This hall is under \/play\//);
  });

  it("lets in its own pages, whatever host the proxy names", async () => {
    const { url } = await hallAt("https://example.com/play");
    const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`, { origin: "https://example.com" });
    onCleanUp(() => socket.close());
    await once(socket, "open");
  });

  it("is found in the links that commands are given", () => {
    const server = "https://example.com/play";
    expect(findAddress(`${server}/room/abc).`, {})).to.include({ server, roomId: "abc" });
    expect(findAddress("abc", { server: `${server}/` })).to.include({ server, roomId: "abc" });
    expect(findTournament(`${server}/tournament/t1?projector`, {} as any)).to.eql({ server, tournamentId: "t1" });
  });
});
