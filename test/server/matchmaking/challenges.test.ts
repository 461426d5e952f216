import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { type TestPlayer, player } from "../../support/player.js";
import { serve } from "../../support/server.js";
import { connectMany } from "./crowd.js";
import { begin, join, onTwoServers, skipAhead } from "./steps.js";

/** The player's list, once its statuses are these. */
const listed = (one: TestPlayer, ...statuses: string[]) =>
  one.until(() => {
    const list = one.all("challengesChanged").at(-1)?.challenges;
    return list?.map(({ status }: any) => status).join() === statuses.join() && list;
  });

const to = ({ playerId }: TestPlayer, more = {}) => ({ playerId, game: "duel", ...more });

describe("a challenge", () => {
  cleansUp();

  describe("across two servers", () => {
    const meet = onTwoServers();

    it("is told on every connection and on reconnect, and seats both once however often it is accepted", async () => {
      const { urls, ada, bob } = await meet();
      const tab = await player(urls[0], { token: bob.token });
      const request = to(bob, { as: "enemy", options: { rated: true }, commandId: "once" });
      const { challengeId } = await ada.must("challengePlayer", request);
      expect(await ada.must("challengePlayer", request)).to.eql({ ok: true, challengeId });
      for (const one of [ada, bob, tab, await player(urls[1], { token: bob.token })]) {
        const from = { playerId: ada.playerId, name: "Ada", side: "enemy" };
        expect((await listed(one, "open"))[0]).to.deep.include({ challengeId, from, rated: true, roomId: null });
      }

      ada.socket.disconnect();
      const [first, second] = await Promise.all([bob, tab].map((one) => one.must("acceptChallenge", { challengeId })));
      expect(second).to.eql(first);
      const back = await player(urls[0], { token: ada.token });
      const [{ roomId }] = await listed(back, "accepted");
      expect([(await join(back, roomId)).seatId, (await join(bob, first.roomId)).seatId]).to.eql(["enemy1", "hero1"]);
      await bob.must("ready", { roomId });
      await bob.must("leaveRoom", { roomId });
      await back.must("ready", { roomId });
      expect(back.state(roomId)).to.nested.include({ phase: "lobby", rated: true, "options.private": true });
      await join(bob, roomId);
      await begin(roomId, [bob]);
    });

    it("is either accepted or withdrawn, never both, and by nobody else", async () => {
      const { urls, ada, bob } = await meet();
      const challenge = await ada.must("challengePlayer", to(bob));
      for (const [one, event] of [
        [ada, "acceptChallenge"],
        [bob, "withdrawChallenge"],
        [await player(urls[0]), "declineChallenge"],
      ] as const) {
        expect(await one.code(event, challenge)).to.equal("CHALLENGE_NOT_FOUND");
      }
      const codes = await Promise.all([
        ada.code("withdrawChallenge", challenge),
        bob.code("acceptChallenge", challenge),
      ]);
      expect(codes).to.have.members(["ok", "CHALLENGE_NOT_FOUND"]);
    });

    it("stays withdrawn when it is sent again, and shows no secret option", async () => {
      const { ada, bob } = await meet();
      const request = to(bob, {
        game: "mansion",
        options: { floorplan: ["...", "...", "..E"], seed: 987654321987 },
        commandId: "a",
      });
      const challenge = await ada.must("challengePlayer", request);
      expect(JSON.stringify(await listed(bob, "open"))).not.to.match(/\.\.E|987654321987/);
      await ada.must("withdrawChallenge", challenge);
      await listed(bob);
      await ada.must("challengePlayer", request);
      expect(await bob.code("acceptChallenge", challenge)).to.equal("CHALLENGE_NOT_FOUND");
    });

    it("to a slow match starts it, with the challenger away", async () => {
      const { ada, bob } = await meet();
      const challenge = await ada.must("challengePlayer", to(bob, { options: { turnSeconds: 86_400 } }));
      ada.socket.disconnect();
      expect((await join(bob, (await bob.must("acceptChallenge", challenge)).roomId)).state.phase).to.equal("playing");
    });
  });

  it("names what is wrong with it", async () => {
    const [ada, bob] = (await connectMany([(await serve()).url], 2)) as [TestPlayer, TestPlayer];
    for (const [field, request] of [
      ["playerId", to(ada)],
      ["playerId", to(bob, { playerId: "nobody" })],
      ["game", to(bob, { game: "chess" })],
      ["as", to(bob, { as: "wizard" })],
      ["options.helth", to(bob, { options: { helth: 5 } })],
    ] as const) {
      expect((await ada.send("challengePlayer", request)).error.message).to.contain(`${field}: `);
    }
  });

  it("cannot be repeated while it is open or lately declined, and expires", async () => {
    const { url } = await serve();
    const [ada, bob] = [await player(url), await player(url)];
    const declined = await ada.must("challengePlayer", to(bob));
    expect(await ada.code("challengePlayer", to(bob))).to.equal("ALREADY_CHALLENGED");
    await bob.must("declineChallenge", declined);
    await listed(ada, "declined");
    expect(await ada.code("challengePlayer", to(bob))).to.equal("CHALLENGE_REFUSED");
    skipAhead(600_000);
    const ignored = await (await player(url, { token: ada.token })).must("challengePlayer", to(bob));
    skipAhead(600_000);
    const later = await player(url, { token: bob.token });
    expect(await later.code("acceptChallenge", ignored)).to.equal("CHALLENGE_NOT_FOUND");
  });

  it("is bounded for the sender, for the receiver, and between the two", async () => {
    const [spammer, star, ...crowd] = (await connectMany([(await serve()).url], 23)) as [
      TestPlayer,
      TestPlayer,
      ...TestPlayer[],
    ];
    for (let round = 0; round < 3; round++)
      await spammer.must("withdrawChallenge", await spammer.must("challengePlayer", to(star)));
    expect(await spammer.code("challengePlayer", to(star))).to.equal("CHALLENGE_REFUSED");
    const sent = await Promise.all(crowd.map((one) => spammer.code("challengePlayer", to(one))));
    const received = await Promise.all(crowd.map((one) => one.code("challengePlayer", to(star))));
    expect([sent, received].map((codes) => codes.filter((code) => code === "ok").length)).to.eql([7, 20]);
    expect(new Set([...sent, ...received])).to.eql(new Set(["ok", "TOO_MANY_CHALLENGES"]));
  });
});
