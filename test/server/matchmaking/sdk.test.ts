import { expect } from "chai";
import { type ClientOptions, connect } from "#sdk/index.js";
import { ChallengeList } from "#sdk/challenges.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { startProxy } from "../../support/proxy.js";
import { eventually, serve } from "../../support/server.js";
import { must } from "../../support/table.js";

async function client(url: string, options: ClientOptions = {}) {
  const connected = await connect(url, options);
  onCleanUp(() => connected.close());
  return connected;
}

describe("matchmaking through the SDK", () => {
  cleansUp();

  it("goes from a challenge to an abort, and to a rematch that is offered and withdrawn", async () => {
    const { url } = await serve();
    const [ada, bob] = [await client(url), await client(url)];
    const told = bob.next("challengesChanged");
    const { challengeId } = must(await ada.challenges.send(bob.playerId, "duel", { options: { rated: true } }));
    expect((await told).challenges)
      .to.eql(bob.challenges.all)
      .and.have.nested.property("[0].challengeId", challengeId);
    const { roomId } = must(await bob.challenges.accept(challengeId));
    const [mine, theirs] = [must(await ada.joinRoom(roomId)).room, must(await bob.joinRoom(roomId)).room];
    for (const room of [mine, theirs]) must(await room.ready());
    must(await theirs.abort());
    expect(theirs.state.result?.reason).to.equal("aborted");

    const [offered, withdrawn] = [theirs.next("rematchOffered"), theirs.next("rematchWithdrawn")];
    must(await mine.rematch());
    await offered;
    must(await ada.quickMatch("mansion"));
    await withdrawn;
    expect(theirs.rematchOffer).to.equal(null);
  });

  it("learns that its search was cancelled in another tab while it was offline", async () => {
    const server = await serve();
    const link = await startProxy([server.port]);
    const ada = await client(link.url);
    must(await ada.quickMatch("duel"));
    const tab = await client(server.url, { token: ada.token });
    await eventually(() => ada.search && tab.search);
    must(await tab.quickMatch("duel"));
    link.isDown = true;
    link.cut();
    must(await tab.cancelQuickMatch());
    link.isDown = false;
    await eventually(() => ada.search === null);
  });

  it("drops a challenge as it expires", async () => {
    const lengths: number[] = [];
    const list = new ChallengeList({ serverNow: Date.now } as any, ({ length }) => lengths.push(length));
    list.replace([-1, 200, 60_000].map((left) => ({ expiresAt: Date.now() + left }) as any));
    onCleanUp(() => list.close());
    await eventually(() => list.all.length === 1);
    expect(lengths[0]).to.equal(2);
  });
});
