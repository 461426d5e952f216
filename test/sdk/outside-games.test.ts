import { join } from "node:path";
import { expect } from "chai";
import { type ClientOptions, connect } from "#sdk/index.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { startProxy } from "../support/proxy.js";
import { ROOT, serve } from "../support/server.js";
import { must } from "../support/table.js";

async function client(url: string, options: ClientOptions = {}) {
  const connected = await connect(url, options);
  onCleanUp(() => connected.close());
  return connected;
}

describe("the SDK, with someone else's game and users", () => {
  cleansUp();

  it("keeps a seat's view current from the start, through a reconnect, and for a second tab", async () => {
    const server = await serve({ games: [join(ROOT, "test/fixtures/games/guess.ts")] });
    const link = await startProxy([server.port]);
    const [ada, bram, watcher] = await Promise.all([client(link.url), client(server.url), client(server.url)]);
    const { roomId } = must(await ada.createRoom("guess" as string, { top: 1000, seed: 1 }));
    const mine = must(await ada.joinRoom(roomId, "player")).room;
    const theirs = must(await bram.joinRoom(roomId, "player")).room;
    const watched = must(await watcher.joinRoom(roomId)).room;
    expect(mine.view).to.equal(null);
    must(await theirs.ready());
    const told: unknown[] = [];
    mine.on("change", ({ view }) => told.push(view));
    must(await mine.ready());
    const view = mine.view as { mine: number };
    expect(view.mine).to.be.a("number");
    expect(told.at(-1)).to.equal(view);

    link.cut();
    expect(await mine.next("change")).to.deep.include({ view, events: [], isSnapshot: true });
    const tab = await client(server.url, { token: ada.token });
    expect(must(await tab.joinRoom(roomId)).room.view).to.eql(view);
    must(await mine.act({ event: "guess", payload: { number: 0 } }));
    await theirs.until(() => theirs.isMyTurn);
    must(await theirs.act({ event: "guess", payload: { number: view.mine } }));
    expect((await watched.until(({ result }) => result !== null)).result!.winners).to.eql(["player2"]);
    expect(watched.view).to.equal(null);
  });

  it("asks for `auth` on every connect, outlives its failure, and closes once the host refuses", async () => {
    const server = await serve({ authenticate: ({ pass }) => (pass === "good" ? { id: "7", name: "Ada" } : null) });
    const link = await startProxy([server.port]);
    const passes = ["good", undefined, "good", "expired"];
    const auth = async () => ({ pass: passes.shift() ?? (await Promise.reject(new Error("offline"))) });
    const ada = await client(link.url, { auth });
    expect(ada.name).to.equal("Ada");
    link.cut();
    expect(await ada.next("connectError")).to.eql({
      code: "UNAVAILABLE",
      message: "The auth function failed: offline",
    });
    await ada.next("welcome");
    link.cut();
    expect([(await ada.next("connectError")).code, ada.status]).to.eql(["BAD_LOGIN", "closed"]);
    expect((await client(server.url, { auth: { pass: "good" } })).playerId).to.equal(ada.playerId);
  });
});
