import { once } from "node:events";
import { expect } from "chai";
import { io } from "socket.io-client";
import { connect } from "#sdk/index.js";
import type { ServerOptions } from "#server/index.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { serveInHost } from "../support/host.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { eventually, getJson, serve } from "../support/server.js";
import { must } from "../support/table.js";

const authenticate: ServerOptions["authenticate"] = ({ token }, { headers }) => {
  const id = token ?? /user=(\w+)/.exec(headers.cookie ?? "")?.[1];
  return typeof id === "string" ? { id, name: id.toUpperCase() } : null;
};
const seats = [
  { playerId: "ada", name: "Ada", as: "hero" },
  { playerId: "bram", name: "Bram", as: "enemy" },
];

async function user(url: string, token: string) {
  const client = await connect(url, { token });
  onCleanUp(() => client.close());
  return client;
}

describe("A room that a host's program makes", () => {
  cleansUp();

  it("holds its seats and options for users who have yet to connect", async () => {
    const { hall } = await serveInHost({ authenticate, mayCreateRoom: () => "The house opens the tables." });
    const { roomId } = await hall.createRoom("duel", { options: { health: 50 }, seats });
    expect((await getJson(`${hall.url}/api/rooms`)).body.rooms).to.eql([]);
    expect(await (await user(hall.url, "cleo")).joinRoom(roomId, "enemy")).to.nested.include({
      "error.code": "ROOM_FULL",
    });
    const { room: hero } = must(await (await user(hall.url, "ada")).joinRoom<any>(roomId));
    const { room: enemy } = must(await (await user(hall.url, "bram")).joinRoom<any>(roomId));
    expect([hero.seatId, enemy.seatId]).to.eql(["hero1", "enemy1"]);
    expect(await hero.removePlayer("enemy1")).to.nested.include({ "error.code": "FORBIDDEN" });
    for (const room of [hero, enemy]) must(await room.ready());
    expect((await hero.until(({ phase }) => phase === "playing")).options).to.include({ health: 50 });
  });

  it("gets its host from whoever sits first, and counts against no player's limits", async () => {
    const hall = await serve({ authenticate, maxRoomsPerPlayer: 1, roomsPerMinute: 1 });
    const made = await Promise.all([1, 2, 3].map(() => hall.createRoom("mansion")));
    expect(new Set(made.map(({ roomId }) => roomId)).size).to.equal(3);
    const { room } = must(await (await user(hall.url, "ada")).joinRoom<any>(made[0]!.roomId, "explorer"));
    expect(await room.setOptions({ size: 5 })).to.nested.include({ "error.code": "FORBIDDEN" });
    must(await room.ready());
    expect(room.state).to.include({ phase: "playing", hostId: "ada" });
  });

  it("says why it cannot be made", async () => {
    const [hall, ofGuests] = [await serve({ authenticate }), await serve()];
    const cause = (made: Promise<unknown>) => made.catch(({ code, message }) => `${code} ${message}`);
    const [ada, bram] = seats as [any, any];
    expect(await cause(hall.createRoom("chess"))).to.match(/^INVALID game/);
    expect(await cause(hall.createRoom("duel", { options: { health: -1 } }))).to.include("options.health");
    expect(await cause(hall.createRoom("duel", { seats: [ada, ada] }))).to.include("ada is named twice");
    expect(await cause(hall.createRoom("duel", { seats: [ada, { ...bram, as: "hero" }] }))).to.match(
      /^ROOM_FULL seats: bram/,
    );
    expect(await cause(hall.createRoom("duel", { seats: [{ ...ada, playerId: "a b" }] }))).to.include("A seat must");
    expect(await cause(ofGuests.createRoom("duel", { seats }))).to.include("there is no player ada");
  });

  it("is made anew under its key once its lobby has expired", async () => {
    const hall = await serve({ authenticate, lobbyIdleSeconds: 0.2 });
    const first = await hall.createRoom("duel", { key: "table-7", seats });
    await eventually(async () => (await getJson(`${hall.url}/api/rooms/${first.roomId}`)).status === 404);
    expect(await hall.createRoom("duel", { key: "table-7", seats })).not.to.eql(first);
  });

  describe("on Redis", () => {
    needs("redis");

    it("is the same for one key from any process, also once it is finished", async () => {
      const settings = { authenticate, redisUrl: (await startRedis()).url, finishedRoomSeconds: 0.2 };
      const halls = [await serve(settings), await serve(settings)];
      const ask = (key: string) =>
        Promise.all([...halls, ...halls].map(async (hall) => (await hall.createRoom("duel", { key, seats })).roomId));
      const ids = await ask("table-7");
      expect(new Set(ids).size).to.equal(1);
      expect(await ask("table-8")).not.to.include(ids[0]);
      const rooms = [];
      for (const id of ["ada", "bram"]) rooms.push(must(await (await user(halls[0]!.url, id)).joinRoom(ids[0]!)).room);
      for (const room of rooms) must(await room.ready());
      must(await rooms[0]!.resign());
      await eventually(async () => /^duskhall_rooms 1$/m.test(await (await fetch(`${halls[0]!.url}/metrics`)).text()));
      expect(await ask("table-7")).to.eql(ids);
    });
  });
});

describe("A host's mayCreateRoom", () => {
  cleansUp();
  const FORBIDDEN = { ok: false, error: { code: "FORBIDDEN", message: "Members make the rooms." } };

  it("holds on every way to a room", async () => {
    const asked: object[] = [];
    const hall = await serve({
      authenticate,
      mayCreateRoom: async (request) => (asked.push(request), request.playerId === "ada" || FORBIDDEN.error.message),
    });
    const [ada, bram] = [await user(hall.url, "ada"), await user(hall.url, "bram")];
    expect(await bram.createRoom("duel", { health: 50 })).to.eql(FORBIDDEN);
    expect(asked).to.eql([{ playerId: "bram", game: "duel", options: { health: 50 } }]);
    expect(await bram.quickMatch("duel")).to.eql(FORBIDDEN);
    expect(await bram.challenges.send("ada", "duel")).to.eql(FORBIDDEN);
    expect(await bram.tournaments.create("duel", { format: "swiss" })).to.eql(FORBIDDEN);
    expect(await bram.send("startDaily", { game: "mansion" })).to.eql(FORBIDDEN);

    // He may still play in what she brings about.
    const { challengeId } = must(await ada.challenges.send("bram", "duel"));
    const { roomId } = must(await bram.challenges.accept(challengeId));
    const [hers, his] = [must(await ada.joinRoom(roomId)).room, must(await bram.joinRoom(roomId)).room];
    for (const room of [hers, his]) must(await room.ready());
    must(await his.resign());
    expect(await his.rematch()).to.eql(FORBIDDEN);
    expect(must(await hers.rematch()).roomId).to.equal(must(await his.rematch()).roomId);
  });

  it("is not dodged by changing a lobby's options, and is not asked again of a resend", async () => {
    let most = 50;
    const hall = await serve({ authenticate, mayCreateRoom: ({ options }) => Number(options.health) <= most });
    const ada = await user(hall.url, "ada");
    const request = { game: "duel", options: { health: 50 }, commandId: "once" };
    const { roomId } = must(await ada.send<any>("createRoom", request));
    const { room } = must(await ada.joinRoom<any>(roomId, "hero"));
    for (const health of [51, null])
      expect(await room.setOptions({ health })).to.nested.include({ "error.code": "FORBIDDEN" });
    must(await room.setOptions({ private: true }));
    expect(room.state.options).to.include({ health: 50, private: true });
    most = 0;
    expect(await ada.send("createRoom", request)).to.include({ roomId });
  });
});

describe("A host's cookie", () => {
  cleansUp();

  it("signs in pages of the site and of those listed by name, and no others", async () => {
    const { hall, site } = await serveInHost({ authenticate, allowedOrigins: ["*", "https://shop.example.com"] });
    async function visitorFrom(origin: string) {
      const extraHeaders = { origin, cookie: "user=ada" };
      const socket = io(site, { path: "/play/socket.io", transports: ["websocket"], forceNew: true, extraHeaders });
      onCleanUp(() => socket.close());
      const [said] = await Promise.race(["welcome", "connect_error"].map((event) => once(socket as any, event)));
      return [said.playerId ?? said.data.code, (await getJson(`${hall.url}/api/me/rooms`, extraHeaders)).status];
    }
    expect(await visitorFrom(site)).to.eql(["ada", 200]);
    expect(await visitorFrom("https://shop.example.com")).to.eql(["ada", 200]);
    expect(await visitorFrom("https://other.example.com")).to.eql(["BAD_LOGIN", 401]);
  });

  it("is not stood in for by the header of a proxy that has read it, when the page is not known", async () => {
    const { url } = await serve({
      authenticate: (_auth, { headers: { "x-user": id } }) => (typeof id === "string" ? { id, name: id } : null),
    });
    async function visitorWith(query: Record<string, string>) {
      const extraHeaders = { "x-user": "ada" };
      const socket = io(url, { transports: ["websocket"], forceNew: true, extraHeaders, query });
      onCleanUp(() => socket.close());
      const [said] = await Promise.race(["welcome", "connect_error"].map((event) => once(socket as any, event)));
      return said.playerId ?? said.data.code;
    }
    expect([await visitorWith({}), await visitorWith({ j: "0" })]).to.eql(["ada", "BAD_LOGIN"]);
  });
});
