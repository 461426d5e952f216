import { expect } from "chai";
import { isPlayerId } from "#server/core/players/host-users.js";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { type TestPlayer, player } from "../../support/player.js";
import { ROOT, getJson, serve } from "../../support/server.js";
import { untilRefused } from "../budgets/steps.js";
import { begin, invited, join, stateOf } from "./steps.js";

const DAY_SECONDS = 86_400;
const fixture = (name: string) => `${ROOT}test/fixtures/games/${name}.js`;

/** A duel that Ada hosted and resigned. */
async function finished(settings = {}, options = {}) {
  const { url } = await serve(settings);
  const [ada, bob] = [await player(url), await player(url)];
  const roomId = await begin(await invited(ada, bob, options), [ada, bob]);
  await ada.must("resign", { roomId });
  return { url, ada, bob, roomId };
}

/** Offers a game, and walks out of its lobby. */
async function offerAndLeave(one: TestPlayer, roomId: string, game: string) {
  const answer = await one.send("rematch", { roomId, game });
  if (answer.ok) await one.must("leaveRoom", { roomId: answer.roomId });
  return answer;
}

describe("a rematch", () => {
  cleansUp();

  it("of a slow match starts though its players never meet, and is still on offer hours later", async () => {
    const { url, ada, bob, roomId } = await finished(
      { finishedRoomSeconds: DAY_SECONDS },
      { turnSeconds: DAY_SECONDS },
    );
    const next = (await offerAndLeave(ada, roomId, "duel")).roomId;
    for (const one of [ada, bob]) one.socket.disconnect();
    moveClock(3 * 3_600_000);
    const back = await player(url, { token: bob.token });
    expect((await back.must("rematch", { roomId })).roomId).to.equal(next);
    expect((await stateOf(url, next)).phase).to.equal("playing");
  });

  it("needs its players there again once the host gives it a short clock", async () => {
    const { url, ada, bob, roomId: last } = await finished({}, { turnSeconds: DAY_SECONDS });
    const { roomId } = await ada.must("rematch", { roomId: last });
    await ada.must("setOptions", { roomId, options: { turnSeconds: 60 } });
    await ada.must("ready", { roomId });
    await ada.must("leaveRoom", { roomId });
    await bob.must("ready", { roomId });
    expect((await stateOf(url, roomId)).phase).to.equal("lobby");
  });

  it("can still be had after someone asked for a game that needs an option", async () => {
    const { ada, bob, roomId } = await finished({ games: ["duel", fixture("choosy")] });
    expect(await bob.code("rematch", { roomId, game: "choosy" })).to.equal("INVALID");
    expect(await ada.code("rematch", { roomId })).to.equal("ok");
  });

  it("counts against whoever asked for it, and not against the host", async () => {
    // That has space for two rooms, and the match that the host made is one.
    const { ada, bob, roomId } = await finished({ playerBudgetMb: 0.2 });
    for (const game of ["duel", "mansion"]) expect((await offerAndLeave(bob, roomId, game)).ok).to.equal(true);
    expect(await bob.code("createRoom", { game: "duel" })).to.equal("TOO_MANY_ROOMS");
    expect(await ada.code("createRoom", { game: "duel" })).to.equal("ok");
  });

  it("makes only a few lobbies, however often its game is changed, and lists none that is deserted", async () => {
    const { url, ada, bob, roomId } = await finished();
    const refused = await untilRefused((count) => offerAndLeave(bob, roomId, count % 2 ? "duel" : "mansion"), 10);
    expect(refused).to.include({ count: 4, code: "TOO_MANY_ROOMS" });
    const { body } = await getJson(`${url}/api/me/rooms`, { authorization: `Bearer ${ada.token}` });
    expect(body.rooms).to.eql([]);
    expect(await ada.code("rematch", { roomId, game: "duel" })).to.equal("ok");
  });

  it("does not give the host's role back to someone who has been removed since", async () => {
    const { url, ada, bob, roomId } = await finished();
    const first = (await ada.must("rematch", { roomId })).roomId;
    await ada.must("leaveSeat", { roomId: first });
    await ada.must("joinRoom", { roomId: first, as: "hero" });
    await join(bob, first);
    await bob.must("removePlayer", { roomId: first, seatId: "hero1" });
    await bob.heard("rematchWithdrawn");
    const second = (await bob.must("rematch", { roomId, game: "mansion" })).roomId;
    expect(await stateOf(url, second)).to.include({ game: "mansion", hostId: bob.playerId });
  });
});

describe("a challenge", () => {
  cleansUp();

  it("counts against its sender's budget while it is stored", async () => {
    const { url } = await serve({ playerBudgetMb: 0.002 });
    const ada = await player(url);
    const challenge = async () => ada.send("challengePlayer", { playerId: (await player(url)).playerId, game: "duel" });
    expect(await untilRefused(challenge)).to.include({ code: "TOO_MANY_ROOMS" });
  });

  it("reaches a host's user with the longest id, and no user has an id that every object holds", async () => {
    const { url } = await serve({ authenticate: ({ token }) => ({ id: token as string, name: "Someone" }) });
    const playerId = "x".repeat(128);
    const [ada] = [await player(url, { token: "ada" }), await player(url, { token: playerId })];
    expect(await ada.code("challengePlayer", { playerId, game: "duel" })).to.equal("ok");
    expect(["constructor", "__proto__"].filter(isPlayerId)).to.eql([]);
  });
});
