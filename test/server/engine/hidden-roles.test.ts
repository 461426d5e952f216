import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { serveInside } from "../../support/inside.js";
import { fixtureGame } from "../../support/outside-site.js";
import { type TestPlayer, player } from "../../support/player.js";
import { startPushService } from "../../support/push-service.js";
import { getJson } from "../../support/server.js";
import { ADMIN_TOKEN, admin } from "../moderation/steps.js";

/** Seat 1 is the innocent who looks on. Seats 6 and 7 are the ones who go, so they are villagers in each. */
const DEALS = [
  ["villager", "wolf", "seer", "villager", "villager", "villager", "villager"],
  ["villager", "villager", "villager", "seer", "wolf", "villager", "villager"],
];

async function village(roles: string[], game = "dealt-moonrise.js") {
  const push = await startPushService();
  const { url, core } = await serveInside({
    games: [fixtureGame(game)],
    reconnectSeconds: 0.2,
    pushOrigins: [push.origin],
    adminToken: ADMIN_TOKEN,
  });
  const people: TestPlayer[] = [];
  for (const at of roles.keys()) people.push(await player(url, { name: `Name ${at + 1}` }));
  const [innocent, watcher] = [people[0]!, await player(url, { name: "Watcher" })];
  await innocent.must("subscribePush", { subscription: push.subscription("innocent") });
  await innocent.must("watchMyRooms", {});
  const options = { roles, nightSeconds: 4000, turnSeconds: 86_400 };
  const { roomId, code } = await people[6]!.must("createRoom", { game: "moonrise", options });
  await watcher.must("joinRoom", { roomId, as: "spectator" });
  for (const one of people) await one.must("joinRoom", { roomId, as: "player" });
  for (const one of people) await one.must("ready", { roomId });
  const room = core.rooms.get(roomId);
  /** What the scheduler does at the deadline. */
  const timeOut = () => room.commit({ type: "timeOut", turnNumber: room.stored!.record.state.turn!.number }, null);
  return {
    url,
    push,
    room,
    roomId,
    code,
    people,
    innocent,
    watcher,
    timeOut,
    holder: (role: string) => people[roles.indexOf(role)]!,
  };
}

/** All that the innocent seat and a spectator learn of three nights and two days. */
async function witness(roles: string[]) {
  const { url, push, room, roomId, code, people, innocent, watcher, timeOut, holder } = await village(roles);
  const replies: unknown[] = [];
  async function probe() {
    for (const one of [innocent, watcher]) {
      await one.sees(roomId, (_, version) => version === room.stored!.version);
      await one.send("choose", { roomId, seatId: "nobody" });
      await one.send("abortMatch", { roomId });
      await one.send("legalActions", { roomId });
      await one.send("joinRoom", { roomId, as: "spectator" });
    }
    const paths = [
      `rooms/${roomId}`,
      `rooms/${roomId}/replay`,
      "rooms",
      "me/rooms",
      `codes/${code}`,
      `players/${people[1]!.playerId}`,
    ];
    for (const path of paths)
      replies.push(await getJson(`${url}/api/${path}`, { authorization: `Bearer ${innocent.token}` }));
  }

  await probe();
  await holder("wolf").must("chat", { roomId, text: "The seventh, tonight." });
  expect(await innocent.code("chat", { roomId, text: "Who is there?" })).to.equal("SILENCED");
  await holder("wolf").must("choose", { roomId, seatId: "player7" });
  await probe();
  // The seer misses this night.
  await timeOut();
  await push.message(1);
  await people[6]!.must("chat", { roomId, text: "It is cold here." });
  await people[2]!.must("chat", { roomId, text: "Good morning." });
  for (const one of people.slice(0, 6)) await one.must("choose", { roomId, seatId: "player6" });
  await probe();

  // In one match this is the wolf, who loses the night by it. In the other the wolf sleeps through it.
  people[1]!.socket.disconnect();
  await watcher.sees(roomId, ({ board }) => board.people[1].isAway);
  await holder("seer").must("choose", { roomId, seatId: "player1" });
  await probe();
  await timeOut();
  await push.message(2);
  await timeOut();
  await probe();

  // Presence is gathered by time, and chat and rows travel beside the diffs, so each kind is compared by itself.
  const byKind = (one: TestPlayer) => ({
    inOrder: one.frames.filter(([event]) => !["presence", "myRoom", "chat", "welcome"].includes(event)),
    rows: one.all("myRoom"),
    chat: [...new Set(one.all("chat").flatMap(({ messages }) => messages.map(({ text }: any) => text)))],
  });
  let text = JSON.stringify([byKind(innocent), byKind(watcher), replies, push.messages.map(({ notice }) => notice)]);
  for (const [at, id] of [roomId, code, ...people.map(({ playerId }) => playerId)].entries())
    text = text.replaceAll(id, `id ${at}`);
  return JSON.parse(text.replace(/\b1\d{12}\b/g, "0"));
}

describe("a game of hidden roles", () => {
  cleansUp();

  it("looks the same to an innocent seat and a spectator, whoever holds which role", async () => {
    const [one, other] = [await witness(DEALS[0]!), await witness(DEALS[1]!)];
    expect(one[0].chat).to.eql(["Good morning."]);
    expect(one[1].inOrder.length).to.be.above(40);
    expect(one).to.eql(other);
  });

  it("does not tell the village what a wolf wrote in the night, if it arrives at dawn", async () => {
    const { url, roomId, holder, innocent, timeOut } = await village(DEALS[0]!);
    const client = await connect(url, { token: holder("wolf").token });
    onCleanUp(() => client.close());
    const { room } = (await client.joinRoom(roomId)) as any;
    const early = { roomId, text: "Hungry.", turnNumber: 0, commandId: "early" };
    await holder("wolf").must("chat", early);
    await timeOut();
    // The SDK has yet to hear of the dawn.
    expect(room.state.turn.number).to.equal(0);
    expect((await room.chat("The seer, tomorrow.")).error?.code).to.equal("STALE_TURN");
    await holder("wolf").must("chat", early);
    expect(await room.chat("Good morning.")).to.eql({ ok: true });
    await innocent.heard("chat");
    expect(innocent.all("chat").flatMap(({ messages }) => messages.map(({ text }: any) => text))).to.eql([
      "Good morning.",
    ]);
  });

  it("does not tell the village what a wolf wrote in the night, if the match has been stopped since", async () => {
    const { room, roomId, holder } = await village(DEALS[0]!);
    await room.commit({ type: "halt", reason: "aborted", message: "The match is off." }, null);
    expect(await holder("wolf").code("chat", { roomId, text: "The seer.", turnNumber: 0 })).to.equal("STALE_TURN");
    expect(await holder("wolf").code("chat", { roomId, text: "What happened?" })).to.equal("ok");
  });

  it("does not tell spectators what a wolf wrote in the night, if that wolf has left since", async () => {
    const { url, roomId, holder, watcher } = await village(DEALS[0]!.with(3, "wolf"), "leavable-moonrise.js");
    const wolf = holder("wolf");
    await wolf.must("leaveSeat", { roomId });
    expect(await wolf.code("chat", { roomId, text: "The seer.", turnNumber: 0 })).to.equal("STALE_TURN");
    const client = await connect(url, { token: wolf.token });
    onCleanUp(() => client.close());
    const { room } = (await client.joinRoom(roomId, "spectator")) as any;
    expect([room.seatId, room.state.turn.number]).to.eql([null, 0]);
    expect(await room.chat("I only watch now.")).to.eql({ ok: true });
    await watcher.heard("chat");
    expect(watcher.all("chat")[0].messages[0].text).to.equal("I only watch now.");
  });

  it("tells each seat of its own secret turn, and keeps the wolves' chat theirs for good", async () => {
    const { url, roomId, holder, innocent, people, timeOut } = await village(DEALS[0]!);
    const client = await connect(url, { token: holder("wolf").token });
    onCleanUp(() => client.close());
    const { room } = (await client.joinRoom(roomId)) as any;
    expect([
      room.isMyTurn,
      room.state.turn.seatIds,
      (await holder("wolf").must("watchMyRooms", {})).rooms[0].isMyTurn,
    ]).to.eql([true, [], true]);
    await room.chat("Hungry.");
    await room.act({ event: "choose", payload: { seatId: "player7" } });
    expect([room.isMyTurn, innocent.all("diff").at(-1).isMyTurn]).to.eql([false, false]);
    expect((await holder("wolf").heard("chat")).messages[0])
      .to.include({ text: "Hungry.", private: true })
      .and.not.to.have.property("hearers");
    await timeOut();
    for (const one of people.slice(0, 6)) await one.must("choose", { roomId, seatId: "player2" });
    await innocent.must("chat", { roomId, text: "Well played." });
    await innocent.heard("chat", ({ messages }) => messages.some(({ text }: any) => text === "Well played."));
    expect(innocent.state(roomId).result.reason).to.equal("village");
    expect(JSON.stringify(innocent.frames)).not.to.include("Hungry");
  });

  it("shows the wolves' chat to a moderator only once the match is over", async () => {
    const { url, roomId, holder, innocent } = await village(DEALS[0]!);
    await innocent.must("register", { username: "Warden", password: "a long enough password" });
    expect((await admin(url, `PUT /moderators/${innocent.playerId}`)).status).to.equal(200);
    await holder("wolf").must("chat", { roomId, text: "Hungry." });
    const readBy = async (token: string) =>
      (await admin(url, `GET /rooms/${roomId}`, undefined, token)).chat.map(({ text }: any) => text);
    expect([await readBy(innocent.token), await readBy(ADMIN_TOKEN)]).to.eql([[], ["Hungry."]]);
    await holder("wolf").must("resign", { roomId });
    expect(await readBy(innocent.token)).to.eql(["Hungry."]);
  });
});
