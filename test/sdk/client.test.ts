import { expect } from "chai";
import { Client, type ClientOptions, connect } from "#sdk/index.js";
import { ADMIN_TOKEN, admin } from "../server/moderation/steps.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { player, startDuel } from "../support/player.js";
import { startProxy } from "../support/proxy.js";
import { freePort } from "../support/redis.js";
import { eventually, getJson, serve } from "../support/server.js";
import { must } from "../support/table.js";

async function client(url: string, options: ClientOptions = {}) {
  const connected = await connect(url, options);
  onCleanUp(() => connected.close());
  return connected;
}

/** A duel whose hero also has an SDK client, behind a link that the test can break. */
async function duel(options = {}) {
  const server = await serve(options);
  const started = await startDuel(server.url);
  const link = await startProxy([server.port]);
  const sdk = await client(link.url, { token: started.hero.token });
  return { ...started, server, link, sdk, room: must(await sdk.joinRoom(started.roomId)).room };
}

describe("the SDK", () => {
  cleansUp();

  it("keeps a live copy, never changed in place, that shows a command by the time it is answered", async () => {
    const { room, enemy, roomId } = await duel();
    const before = room.state;
    const change = room.next("change");
    expect([room.seatId, room.isMyTurn]).to.eql(["hero1", true]);
    expect(await room.pass()).to.eql({ ok: true, version: room.version });
    expect([room.isMyTurn, before.turn!.seatIds, (await change).events[0]!.type]).to.eql([false, ["hero1"], "passed"]);
    expect(room.state).to.eql(await enemy.sees(roomId, (_, version) => version === 5));
    expect(await room.pass()).to.have.nested.property("error.code", "NOT_YOUR_TURN");
  });

  it("resends under the same id when the ack is lost, and is caught up when it answers", async () => {
    const { room, link, sdk, server, roomId } = await duel();
    const statuses: string[] = [];
    sdk.on("status", (status) => statuses.push(status));
    link.onReply = (chunk) => {
      if (!chunk.includes('"version":5')) return;
      link.onReply = () => undefined;
      link.cut();
    };
    expect(await room.pass()).to.eql({ ok: true, version: 5 });
    expect([room.version, (await getJson(`${server.url}/api/rooms/${roomId}`)).body.version]).to.eql([5, 5]);
    expect(statuses).to.eql(["reconnecting", "online"]);
  });

  it("never lands an action made offline in a later turn", async () => {
    const { room, link, sdk, hero, enemy, roomId } = await duel();
    link.isDown = true;
    link.cut();
    await sdk.next("status");
    const answer = room.pass();
    await hero.must("pass", { roomId });
    await enemy.must("pass", { roomId });
    link.isDown = false;
    expect(await answer).to.have.nested.property("error.code", "STALE_TURN");
    expect(room.version).to.equal(6);
  });

  it("asks for the state again when a diff goes missing", async () => {
    const { room, link, hero, enemy, roomId } = await duel();
    const dropped = new Promise(
      (resolve) => (link.onReply = (chunk) => (chunk.includes('"version":5') ? (resolve(null), "drop") : undefined)),
    );
    await hero.must("pass", { roomId });
    await dropped;
    await enemy.must("pass", { roomId });
    expect(await room.until(() => room.version === 6)).to.eql(enemy.state(roomId));
  });

  it("takes a garbled frame for a broken link, and catches up on another", async () => {
    const { room, link, sdk, hero, roomId } = await duel();
    link.onReply = (chunk) => {
      const at = chunk.indexOf('"patch":');
      if (at >= 0) chunk.write("}", at);
    };
    const status = sdk.next("status");
    await hero.must("pass", { roomId });
    expect(await status).to.equal("reconnecting");
    expect(await room.until(() => room.version === 5)).to.eql(hero.state(roomId));
  });

  it("reports a listener's fault as uncaught, and goes on", async () => {
    const { room } = await duel();
    const uncaught = new Promise((resolve) => process.setUncaughtExceptionCaptureCallback(resolve));
    onCleanUp(() => process.setUncaughtExceptionCaptureCallback(null));
    const fault = new Error("a listener's own");
    room.on("change", () => {
      throw fault;
    });
    expect(await room.pass()).to.eql({ ok: true, version: 5 });
    expect(await uncaught).to.equal(fault);
    process.setUncaughtExceptionCaptureCallback(null);
  });

  it("refuses a payload that is no JSON, and holds up nothing for it", async () => {
    const { room } = await duel();
    expect(await room.act({ event: "pass", payload: { count: 1n } })).to.have.nested.property("error.code", "INVALID");
    expect(await room.pass()).to.eql({ ok: true, version: 5 });
  });

  it("answers a command that a listener sends as the client closes", async () => {
    const { room, sdk } = await duel();
    const answer = new Promise((resolve) => room.on("closed", () => resolve(room.pass())));
    sdk.close();
    expect(await answer).to.have.nested.property("error.code", "UNAVAILABLE");
  });

  it("waits out a short rate limit by itself", async () => {
    const sdk = await client((await serve({ rateLimits: true, commandsPerSecond: 20 })).url);
    const answers = await Promise.all(Array.from({ length: 106 }, () => sdk.listArmies()));
    expect(answers.filter(({ ok }) => !ok)).to.eql([]);
  });

  it("holds up no move for a report, and nothing for long for a resend that must wait minutes", async () => {
    const { room, link, sdk, enemy, roomId } = await duel({ rateLimits: true });
    const report = (reason: string) => sdk.moderation.report(enemy.playerId, reason, { roomId });
    for (let count = 0; count < 10; count++) must(await report(`Reason ${count}`));
    const last = report("One too many");
    link.cut();
    must(await room.pass());
    const { error } = (await last) as any;
    expect(error.code).to.equal("UNAVAILABLE");
    expect(error.message).to.match(/^Too many reports.* An earlier try may have gone through\.$/);
  });

  it("never lets a cancel overtake the search that it cancels", async () => {
    const { url } = await serve({ rateLimits: true, roomsPerMinute: 120 });
    const [sdk, filler] = [await client(url), await player(url)];
    await eventually(async () =>
      (await Promise.all(Array.from({ length: 45 }, () => filler.code("createRoom", { game: "none" })))).includes(
        "RATE_LIMITED",
      ),
    );
    const order: string[] = [];
    await Promise.all([
      sdk.quickMatch("duel").then(() => order.push("search")),
      sdk.cancelQuickMatch().then(() => order.push("cancel")),
    ]);
    expect(order).to.eql(["search", "cancel"]);
  });

  it("stays in the queue across a reconnect", async () => {
    const { link, sdk, server } = await duel();
    must(await sdk.quickMatch("duel"));
    const matched = sdk.next("matched");
    link.cut();
    await sdk.next("welcome");
    const other = await player(server.url);
    await other.must("quickMatch", { game: "duel" });
    expect(await matched).to.eql(await other.heard("matched"));
  });

  it("tells of a room that closes, and fails whoever waits on it", async () => {
    const { room, server } = await duel({ adminToken: ADMIN_TOKEN });
    const waiting = room.until(({ result }) => result !== null).catch((error) => error.message);
    await admin(server.url, `POST /rooms/${room.id}/close`);
    expect(await waiting).to.equal("The room was closed: closed");
  });

  it("gives up on a token that the server does not know, and on a server that is not there", async () => {
    const code = (url: string, options: object) => connect(url, options).catch((error) => error.code);
    expect(await code((await serve()).url, { token: "unknown" })).to.equal("BAD_TOKEN");
    expect(await code(`http://127.0.0.1:${await freePort()}`, { timeoutMs: 50 })).to.equal("UNAVAILABLE");
  });

  it("holds commands until there is a server, and answers them all when closed", async () => {
    const port = await freePort();
    const early = new Client(`http://127.0.0.1:${port}`, { name: "Ada" });
    const created = early.createRoom("duel");
    await early.next("connectError");
    const server = await serve({ port });
    must(await created);
    await server.close();
    await eventually(() => early.status === "reconnecting");
    const unanswered = early.listArmies();
    early.close();
    expect([await unanswered, await early.listArmies()].map((answer: any) => answer.error.code)).to.eql([
      "UNAVAILABLE",
      "UNAVAILABLE",
    ]);
  });
});
