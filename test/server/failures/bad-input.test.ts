import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { expect } from "chai";
import fc from "fast-check";
import WebSocket from "ws";
import { GAMES } from "#shared/games/index.js";
import { EVENTS } from "#shared/engine/protocol/events.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { player, startDuel, startMatch } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { type TestRedis, startRedis } from "../../support/redis.js";
import { type ServerProcess, getJson, spawnServer } from "../../support/server.js";

const NAMES = [
  ...new Set([
    ...Object.keys(EVENTS),
    "saveArmy",
    "deleteArmy",
    "listArmies",
    ...GAMES.flatMap(({ actions }) => Object.keys(actions)),
  ]),
];

describe("bad input", () => {
  cleansUp();
  needs("redis");
  let redis: TestRedis;
  let server: ServerProcess;
  let bystanders: Awaited<ReturnType<typeof startDuel>>;

  before(async () => {
    redis = await startRedis();
    server = await spawnServer({
      REDIS_URL: redis.url,
      CHAT_MESSAGES_PER_MINUTE: "100000",
      COMMANDS_PER_SECOND: "100000",
    });
    bystanders = await startDuel(server.url);
  });

  afterEach("the bystanders' match goes on, and the server has logged no error", async () => {
    const { roomId, hero, enemy } = bystanders;
    const { version } = hero.rooms.get(roomId)!;
    await hero.must("pass", { roomId });
    expect((await enemy.must("pass", { roomId })).version).to.equal(version + 2);
    await hero.sees(roomId, (_, seen) => seen === version + 2);
    expect(server.lines.filter((line) => !/"level":"(info|warn)"/.test(line))).to.eql([]);
  });

  it("is INVALID in the place of any event's payload", async () => {
    const sender = await player(server.url);
    const wrong = { roomId: 5, game: 5, name: 5, commandId: 5, army: 5 };
    for (const event of NAMES) {
      const payloads = [undefined, null, [], "text", 7, true, ...(event === "listArmies" ? [] : [wrong])];
      if (/Room$|^ready|pass|attack|move/.test(event))
        payloads.push({ roomId: "__proto__", as: "hero" } as any, Buffer.from("x") as any);
      for (const payload of payloads)
        expect(await sender.code(event, payload), `${event} ${JSON.stringify(payload)}`).to.equal("INVALID");
      sender.socket.emit(event);
      sender.socket.emit(event, null, "a string for the ack");
      expect((await sender.socket.emitWithAck(event, null, "extra", 3)).error.code).to.equal("INVALID");
      expect((await sender.socket.emitWithAck(event)).error.code).to.equal("INVALID");
    }
    for (const event of ["__proto__", "constructor", "error", "diff", 5])
      expect(await sender.code(event as string, {})).to.equal("INVALID");
  });

  it("names the field, also for an id that does not exist, and changes nothing", async () => {
    const { roomId, hero } = await startDuel(server.url);
    const cases: [string, object, string][] = [
      ["attack", { targetId: "__proto__" }, "targetId"],
      ["attack", { targetId: 1 }, "targetId"],
      ["attack", { targetId: 1, roomId: "unknown" }, "targetId"],
      ["learnSpell", { spellId: "constructor" }, "spellId"],
      ["pass", { commandId: "x".repeat(65) }, "commandId"],
      ["pass", { turnNumber: "1" }, "turnNumber"],
      ["move", { direction: "left" }, "event"],
      ["createRoom", { game: "toString" }, "game"],
      ["createRoom", { game: "duel", options: { health: 0 } }, "options.health"],
    ];
    for (const [event, payload, field] of cases) {
      const { error } = await hero.send(event, { roomId, ...payload });
      expect([error.code, error.message.split(":")[0]]).to.eql(["INVALID", field]);
    }
    expect((await getJson(`${server.url}/api/rooms/${roomId}`)).body.version).to.equal(4);
  });

  it("never breaks a handler, in any phase of any game (seeded fuzz)", async () => {
    const words = [
      "hero",
      "enemy",
      "explorer",
      "spectator",
      "hero1",
      "enemy1",
      "duel",
      "mansion",
      "left",
      "easy",
      "__proto__",
      "",
    ];
    const scalar = fc.oneof(
      fc.constantFrom(...words),
      fc.integer({ min: -2, max: 12 }),
      fc.double(),
      fc.string({ unit: "binary" }),
    );
    const fields =
      "as game level seatId targetId spellId unitId direction to row col mark options army name units id upgrades text";
    const key = fc.constantFrom(
      ...fields.split(" "),
      ..."commandId turnNumber size floorplan rules health pointsLimit seed __proto__".split(" "),
    );
    const { payload } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 2 }, scalar, scalar, fc.array(tie("value"), { maxLength: 3 }), tie("payload")),
      payload: fc.dictionary(key, tie("value"), { minKeys: 3, maxKeys: 9 }),
    }));
    const lobbyHost = await player(server.url);
    const targets = [{ sender: lobbyHost, roomId: (await lobbyHost.must("createRoom", { game: "skirmish" })).roomId }];
    for (const [game, sides] of Object.entries({
      duel: ["hero", "enemy"],
      skirmish: ["hero", "enemy"],
      mansion: ["explorer"],
    })) {
      const { roomId, players } = await startMatch(server.url, game, sides);
      targets.push(...players.map((sender) => ({ sender, roomId })));
    }
    const event = fc.constantFrom(...NAMES.filter((name) => !["resign", "deleteAccount"].includes(name)));
    const codes = new Set<string>();
    for (const [at, name, body] of fc.sample(fc.tuple(fc.nat(targets.length - 1), event, payload), {
      seed: 11,
      numRuns: 1500,
    })) {
      codes.add(await targets[at]!.sender.code(name, { ...(body as object), roomId: targets[at]!.roomId }));
    }
    expect([...codes])
      .to.include.members(["ok", "INVALID", "NOT_YOUR_TURN", "WRONG_PHASE"])
      .and.not.include("INTERNAL");
  });

  describe("in a frame", () => {
    const frames: Record<string, [string | Buffer, string]> = {
      "cut off": ['421["pass",{"roomId":"a', "INVALID"],
      "deeply nested": [`421["pass",${"[".repeat(9000)}${"]".repeat(9000)}]`, "INVALID"],
      "over the limit": [`421["pass",{"roomId":"${"a".repeat(40_000)}"}]`, "INVALID"],
      "far over the limit": [`421["pass","${"a".repeat(2_000_000)}"]`, "dropped"],
      "of no known type": ["9nonsense", "dropped"],
      "with nothing in it": ["4", "ROOM_NOT_FOUND"],
      "for another namespace": ['42/admin,1["pass",{}]', "dropped"],
      "that connects a second time": ["40", "dropped"],
      "that is binary": [Buffer.from([0, 255, 4, 2]), "ROOM_NOT_FOUND"],
      "that promises attachments": ['45999999-1["pass",{"_placeholder":true,"num":0}]', "INVALID"],
    };
    for (const [what, [frame, outcome]] of Object.entries(frames)) {
      it(`${what} costs at most the sender's connection`, async () => {
        const socket = new WebSocket(`${server.url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`);
        onCleanUp(() => socket.terminate());
        const result = new Promise((resolve) => {
          socket.on("error", () => undefined).on("close", () => resolve("dropped"));
          socket.on("message", (data) => {
            const text = data.toString();
            if (text.startsWith("0")) socket.send("40");
            if (text.startsWith("43")) resolve(JSON.parse(text.slice(3))[0].error.code);
            if (!text.startsWith('42["welcome"')) return;
            socket.send(frame);
            socket.send('422["pass",{"roomId":"unknown"}]');
          });
        });
        expect(await result).to.equal(outcome);
      });
    }
  });

  it("gets a typed error over HTTP, as does an unknown room on a socket, and leaves nothing in the store", async () => {
    const visitor = await player(server.url);
    const before = await redis.command("KEYS", "*");
    const ask = async (line: string) => {
      const [method, path, body] = line.split(" ");
      const sent = request(server.url, { method, path, headers: { "content-type": "application/json" } }).end(body);
      const [response] = (await once(sent, "response")) as [IncomingMessage];
      return `${response.statusCode} ${JSON.parse((await response.toArray()).join("")).error.code}`;
    };
    const expected = {
      "GET /api/rooms/%E0%A4%A": "400 INVALID",
      "GET /room/%": "400 INVALID",
      "GET /api/rooms?cursor=abc": "400 INVALID",
      "GET /api/rooms?limit=1&limit=2": "400 INVALID",
      "GET /api/leaderboard?game=chess": "400 INVALID",
      "GET /api/rooms/unknown": "404 ROOM_NOT_FOUND",
      "GET /api/rooms/__proto__/replay": "404 ROOM_NOT_FOUND",
      "GET /api/rooms/unknown/replay": "404 ROOM_NOT_FOUND",
      "GET /api/players/%00": "404 PLAYER_NOT_FOUND",
      "GET /assets/..%2f..%2fpackage.json": "404 NOT_FOUND",
      'POST /api/rooms {"broken': "405 METHOD_NOT_ALLOWED",
    };
    for (const [line, answer] of Object.entries(expected)) expect(await ask(line), line).to.equal(answer);
    for (const event of ["joinRoom", "ready", "chat", "rematch", "legalActions"]) {
      expect(await visitor.code(event, { roomId: "unknown", as: "spectator", text: "hi", commandId: event })).to.equal(
        "ROOM_NOT_FOUND",
      );
    }
    // Other keys come and go meanwhile, as the earlier tests' rooms and jobs run their course.
    const isTheirs = new RegExp(`unknown|__proto__|chess|\\0|${visitor.playerId}`);
    const after: string[] = await redis.command("KEYS", "*");
    expect(before).to.include.members(after.filter((key) => isTheirs.test(key)));
  });
});
