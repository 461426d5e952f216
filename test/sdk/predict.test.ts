import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { RoomCopy } from "#sdk/room-copy.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { fixtureGame } from "../support/outside-site.js";
import { startProxy } from "../support/proxy.js";
import { eventually, serve } from "../support/server.js";
import { must } from "../support/table.js";

const add = (room: any, amount: number) =>
  room.act(
    { event: "add", payload: { amount } },
    { predict: (board: any, view: any) => ((board.total += amount), (view.mine += amount)) },
  );

/** Each total that the room shows, leaving out repeats. */
function noteTotals(room: any) {
  const totals: number[] = [];
  room.on("change", ({ state }: any) => state.board.total !== totals.at(-1) && totals.push(state.board.total));
  return totals;
}

describe("A predicted action", () => {
  cleansUp();

  async function table() {
    const server = await serve({ games: [fixtureGame("tally.js")] });
    const proxy = await startProxy([server.port]);
    const [ada, bram] = [await connect(proxy.url), await connect(server.url)];
    onCleanUp(() => [ada, bram].forEach((client) => client.close()));
    const { roomId } = must(await ada.createRoom("tally" as string));
    const room = must(await ada.joinRoom<any>(roomId, "player")).room;
    const other = must(await bram.joinRoom<any>(roomId, "player")).room;
    for (const one of [other, room]) must(await one.ready());
    await other.until(({ phase }) => phase === "playing");
    return { room, other, proxy, totals: noteTotals(room) };
  }

  it("shows at once, apart from the confirmed state, and counts once", async () => {
    const { room, totals } = await table();
    const before = room.state;
    const answers = [add(room, 1), add(room, 10)];
    expect([room.state.board.total, room.view]).to.eql([11, { mine: 11 }]);
    expect(room.confirmed).to.equal(before);
    expect(before.board.total).to.equal(0);
    expect(room.state.board.rules).to.equal(before.board.rules);
    (await Promise.all(answers)).forEach(must);
    expect([totals, room.view]).to.eql([[1, 11], { mine: 11 }]);
    expect(room.state).to.equal(room.confirmed);
  });

  it("is taken back when it is refused, and leaves the next in place", async () => {
    const { room, totals } = await table();
    const [refused, next] = await Promise.all([add(room, 500), add(room, 1)]);
    expect([refused.error.code, next.ok, totals, room.view]).to.eql(["TOO_MUCH", true, [500, 501, 1], { mine: 1 }]);
  });

  it("stays on top of what another player does meanwhile", async () => {
    const { room, other, proxy, totals } = await table();
    proxy.replyDelayMs = 200;
    must(await other.act({ event: "add", payload: { amount: 10 } }));
    must(await add(room, 1));
    expect(totals).to.eql([1, 11]);
  });

  for (const fate of ["its answer was lost", "it never arrived"]) {
    it(`counts once across a reconnect, when ${fate}`, async () => {
      const { room, proxy, totals } = await table();
      if (fate === "it never arrived") proxy.cut();
      else proxy.onRequest = () => ((proxy.onRequest = () => undefined), "lose the reply");
      const snapshots: unknown[] = [];
      room.on("change", ({ isSnapshot }) => isSnapshot && snapshots.push(room.confirmed.board.total));
      must(await add(room, 1));
      await eventually(() => snapshots.length > 0);
      expect([totals, snapshots, room.view]).to.eql([[1], [1], { mine: 1 }]);
    });
  }

  it("is still sent if predict throws", async () => {
    const { room } = await table();
    const { error } = console;
    const logged: unknown[] = [];
    console.error = (line) => logged.push(line);
    onCleanUp(() => (console.error = error));
    must(await room.act({ event: "add", payload: { amount: 1 } }, { predict: (board) => board.nothing.here }));
    expect([room.state.board.total, logged]).to.eql([1, ["A predict function failed."]]);
  });

  describe("whose diff does not name it", () => {
    function copyAt() {
      const sent: { settle(answer: object): void; doubt(): void }[] = [];
      const outbox = {
        send: (_event: string, _payload: object, settle: any, doubt: any) => sent.push({ settle, doubt }),
      };
      const state = { phase: "playing", seats: {}, board: { total: 0 } };
      const copy = new RoomCopy("room", { version: 5, state, view: { mine: 0 } } as any, { outbox } as any);
      const totals = noteTotals(copy.room);
      void add(copy.room, 1);
      const patch = [{ op: "replace" as const, path: "/board/total", value: 1 }];
      return { copy, totals, sent: sent[0]!, diff: { roomId: "room", version: 6, patch, events: [] } };
    }

    it("counts once when the answer comes first", () => {
      const { copy, totals, sent, diff } = copyAt();
      sent.settle({ ok: true, version: 6 });
      copy.apply(diff);
      expect(totals).to.eql([1]);
    });

    it("counts once when the store took it though the server said UNAVAILABLE", () => {
      const { copy, totals, sent, diff } = copyAt();
      sent.doubt();
      copy.apply(diff);
      sent.settle({ ok: true, version: 6 });
      expect(totals).to.eql([1]);
    });

    it("counts once when a snapshot holds it", () => {
      const { copy, totals } = copyAt();
      copy.replaceUnasked({ version: 6, state: { ...copy.joined.state, board: { total: 1 } }, view: { mine: 1 } });
      expect(totals).to.eql([1]);
    });
  });
});
