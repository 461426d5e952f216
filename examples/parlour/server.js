// A site of its own, with a hall under /play. After `npm install`, run `npm run dev`, or `npm run build` and `npm start`.
import { createHash, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { optionsFromEnv, startServer } from "duskhall/server";
import express from "express";

/** In place of your own accounts. The cookie holds a name and a secret, and the id is a hash of both. */
function userOf({ cookie = "" }) {
  const [session, name] = /\bparlour=([^;.]+)\.[^;]+/.exec(cookie) ?? [];
  if (!session) return null;
  const id = createHash("sha256").update(session).digest("hex").slice(0, 24);
  return { id, name: Buffer.from(name, "base64url").toString() };
}

const app = express();
const server = createServer(app);
const settings = optionsFromEnv();
const hall = await startServer({
  ...settings,
  server,
  basePath: "/play",
  hallName: "The Parlour",
  games: ["./rules/game.ts"],
  authenticate: (_auth, { headers }) => userOf(headers),
  mayCreateRoom: ({ options }) => options.turnSeconds !== 0 || "Every match in the Parlour has a clock.",
});

// Whoever follows an invitation signs in first. Chat apps do not ask for HTML by name, and still get their preview.
app.get("/play{/*page}", (request, response, next) => {
  if (userOf(request.headers) || request.accepts("json", "html") !== "html") next();
  else response.redirect(`/?next=${encodeURIComponent(request.originalUrl)}`);
});
app.use(hall.handler);

app.use(express.urlencoded());
app.get("/me", (request, response) => response.json(userOf(request.headers)));
app.post("/sign-in", ({ body: { name = "", next = "" } = {} }, response) => {
  const session = `${Buffer.from(String(name).trim()).toString("base64url")}.${randomUUID()}`;
  response.cookie("parlour", session, { httpOnly: true, sameSite: "lax", maxAge: 365 * 86_400_000 });
  response.redirect(/^\/(play|table)\//.test(next) ? next : "/");
});
app.post("/tables", async ({ headers, body: { key, turnSeconds } = {} }, response) => {
  const user = userOf(headers);
  if (!user) return response.redirect("/");
  // A form that is sent twice has the same key, and so opens one table.
  const { roomId } = await hall.createRoom("four", {
    key: `${user.id} ${key} ${turnSeconds}`,
    options: { turnSeconds: turnSeconds === "86400" ? 86_400 : 60 },
    seats: [{ playerId: user.id, name: user.name, as: "player" }],
  });
  response.redirect(`/table/${roomId}`);
});

if (process.argv.includes("--dev")) {
  const vite = await import("vite");
  const { middlewares } = await vite.createServer({ server: { middlewareMode: true, hmr: { server } } });
  app.use(middlewares);
} else {
  app.use(express.static("dist"));
  app.get("/table/:id", (_request, response) => response.sendFile("index.html", { root: "dist" }));
}

// Vite would serve the rules and the store to whoever can reach it, so in development only this machine can.
server.listen(settings.port, settings.host ?? (process.argv.includes("--dev") ? "localhost" : undefined));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => hall.close().then(() => process.exit()));
