import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { type TestPlayer, playOn, player, startMatch } from "../../support/player.js";
import { eventually, getJson, serve } from "../../support/server.js";
import { PASSWORD, getAs, hashesQuickly, member, refusal } from "./steps.js";

const text = async (url: string) => JSON.stringify((await getJson(url)).body);

describe("a player's data", () => {
  cleansUp();
  hashesQuickly();

  it("can be downloaded, and once erased leaves their name in no list, history, chat or replay", async () => {
    const { url } = await serve();
    const [zed, bo] = [await member(url, "Zebulon"), await player(url, { name: "Bo" })];
    for (const one of [zed, bo]) await one.must("quickMatch", { game: "duel" });
    const { roomId } = await zed.heard("matched");
    await bo.heard("matched");
    for (const one of [zed, bo]) await one.must("joinRoom", { roomId, as: "spectator" });
    for (const one of [zed, bo]) await one.must("ready", { roomId });
    for (const one of [zed, bo]) await one.must("chat", { roomId, text: "Good luck" });
    await playOn(roomId, [zed, bo], 4);
    await bo.must("resign", { roomId });
    for (const { playerId } of [zed, bo])
      await eventually(async () => (await getJson(`${url}/api/players/${playerId}`)).body.matches.length);

    const { roomId: lobby } = await bo.must("createRoom", { game: "duel" });
    await zed.must("joinRoom", { roomId: lobby, as: "hero" });
    const { roomId: running } = await bo.must("createRoom", { game: "mansion", options: { turnSeconds: 0 } });
    for (const one of [zed, bo]) await one.must("joinRoom", { roomId: running, as: "explorer" });
    for (const one of [zed, bo]) await one.must("ready", { roomId: running });
    await zed.must("challengePlayer", { playerId: bo.playerId, game: "duel" });

    const rooms = [roomId, lobby, running].flatMap((id) => [`rooms/${id}`, `rooms/${id}/replay`]);
    const places = [
      ...rooms,
      `rooms/${roomId}/replay?cursor=3`,
      "rooms",
      "leaderboard?game=duel",
      `players/${bo.playerId}`,
    ];
    for (const place of places) {
      expect(await text(`${url}/api/${place}`), place).to.contain("Zebulon");
      if (!place.includes("cursor")) expect(await text(`${url}/api/${place}`), place).to.contain('"registered":true');
    }
    const { body: data } = await getAs(zed.token, `${url}/api/me/data`);
    expect(data).to.nested.include({
      "account.username": "Zebulon",
      "history[0].roomId": roomId,
      "ratings.duel.games": 1,
    });
    expect(JSON.stringify(data)).not.to.match(/hash|salt/i);

    expect(await zed.code("deleteAccount", { password: "not the password" })).to.equal("BAD_LOGIN");
    await zed.must("deleteAccount", { password: PASSWORD });
    await zed.heard("signedOut");

    for (const place of places) expect(await text(`${url}/api/${place}`), place).not.to.contain("Zebulon");
    expect(await text(`${url}/api/rooms/${roomId}/replay`))
      .to.contain("Former player")
      .and.to.contain('"Bo"');
    const again = await player(url, { token: bo.token });
    await again.must("joinRoom", { roomId, as: "spectator" });
    expect((await again.heard("chat")).messages.map(({ name }: any) => name)).to.eql(["Bo"]);
    expect(JSON.stringify([again.frames, await getAs(bo.token, `${url}/api/me/data`)])).not.to.contain("Zebulon");
    await playOn(running, [bo], 1);
    const rematch = await bo.must("rematch", { roomId });
    expect(await text(`${url}/api/rooms/${rematch.roomId}`)).not.to.contain("Zebulon");
    expect((await getJson(`${url}/api/players/${zed.playerId}`)).status).to.equal(404);
    expect((await refusal(url, { token: zed.token })).code).to.equal("BAD_TOKEN");
    await member(url, "Zebulon");
  });

  it("is erased without the name of someone who sat down under it later", async () => {
    const { url } = await serve();
    const [bo, sam] = [await player(url, { name: "Bo" }), await player(url, { name: "Sam" })];
    const earlier = await player(url, { name: "Sam" });
    const { roomId } = await bo.must("createRoom", { game: "duel" });
    await earlier.must("joinRoom", { roomId, as: "enemy" });
    await earlier.must("leaveSeat", { roomId });
    await sam.must("joinRoom", { roomId, as: "hero" });
    await bo.must("joinRoom", { roomId, as: "enemy" });
    for (const one of [sam, bo]) await one.must("ready", { roomId });
    await playOn(roomId, [sam, bo], 4);
    await bo.must("resign", { roomId });
    await earlier.must("deleteAccount", {});

    const { diffs } = (await getJson(`${url}/api/rooms/${roomId}/replay`)).body;
    const satAt = diffs.findIndex((diff: any) => JSON.stringify(diff).includes(sam.playerId));
    const [before, since] = [diffs.slice(0, satAt), diffs.slice(satAt)].map((part) => JSON.stringify(part));
    expect(before).to.contain("Former player leaves").and.not.to.contain("Sam");
    expect(since).to.contain("Sam takes").and.not.to.contain("Former player");
    expect(await text(`${url}/api/rooms/${roomId}/replay?cursor=${diffs[satAt].version}`))
      .to.contain("Sam")
      .and.not.to.contain("Former player");
  });

  it("leaves no name in the rows of a match that goes on without them", async () => {
    const { url } = await serve();
    const { players } = await startMatch(url, "duel", ["hero", "enemy", "hero"], { heroes: 2 });
    const [ada, , cleo] = players as [TestPlayer, TestPlayer, TestPlayer];
    const { rooms } = await ada.must("watchMyRooms", {});
    await cleo.must("resign", { roomId: rooms[0].roomId });
    await cleo.must("deleteAccount", {});
    const hasGone = (people: any[] = []) => people.some(({ name }) => name === "Former player");
    await eventually(async () => hasGone((await getJson(`${url}/api/rooms`)).body.rooms[0].seats));
    await eventually(() => hasGone(ada.all("myRoom").at(-1)?.room.others));
  });
});
