import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { MANSION_BOTS } from "#shared/games/mansion/bots/index.js";
import { KEEP_ALL, embeddedFixture } from "../formats/fixtures.js";
import { cleansUp } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { serve } from "../support/server.js";

describe("a mansion that the first release began", () => {
  cleansUp();

  it("ends under the rules that it began with", async () => {
    const { options, recorded } = await embeddedFixture(1);
    const { url } = await serve({ ...options, ...KEEP_ALL });
    const roomId = recorded.live.find((id: string) => recorded.replies[`rooms/${id}`].state.game === "mansion");
    const players = await Promise.all(recorded.players.map(({ token }: any) => player(url, { token })));
    for (const one of players) await one.must("joinRoom", { roomId, as: "explorer" });

    const [watcher] = players;
    const random = new QuickRandom(1);
    for (let state = watcher.state(roomId); state.turn; state = watcher.state(roomId)) {
      const [seatId] = state.turn.seatIds;
      const mover = players.find(({ playerId }) => playerId === state.seats[seatId].playerId);
      const { actions } = await mover.must("legalActions", { roomId });
      // They dawdle until midnight, and then blunder on.
      const safeSteps = actions.filter(
        ({ payload }: any) => payload.direction === (state.turn.number % 2 ? "right" : "left"),
      );
      const turn = { state, seatId, actions, random: () => random.fraction() };
      const { payload } = state.turn.number < 36 ? safeSteps[0] : MANSION_BOTS.nearest(turn);
      const { version } = await mover.must("move", payload);
      await watcher.sees(roomId, (_: unknown, seen: number) => seen >= version);
    }

    const events = watcher.all("diff").flatMap((diff: any) => diff.events);
    const changes = (type: string) =>
      events.filter((event: any) => event.type === type).map(({ change }: any) => -change);
    expect(changes("frightened")).to.have.length.above(2);
    expect([2, 4]).to.include.members(changes("dread"));
    expect(changes("dread")).to.include(4);
    expect(changes("stirred")).to.eql([]);
    expect(watcher.state(roomId).board.house).to.eql({ midnight: 38, dread: 4, draughtRange: 4, darkMoves: 4 });
  });
});
