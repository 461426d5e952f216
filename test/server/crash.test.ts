import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { playOn, player, startDuel } from "../support/player.js";
import { getJson, onEachStore, spawnServer } from "../support/server.js";

describe("a server killed in mid-duel", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("lets the same players finish that duel once it is started again", async () => {
      const { env } = newStore();
      const first = await spawnServer(env);
      const { roomId, hero, enemy } = await startDuel(first.url, { rules: "standard" });
      await playOn(roomId, [hero, enemy], 7);
      const answered = (await getJson(`${first.url}/api/rooms/${roomId}`)).body;
      expect(answered.state.turn.number).to.be.greaterThan(6);
      await first.kill("SIGKILL");

      const { url } = await spawnServer(env);
      const back = await Promise.all([hero, enemy].map(({ token }) => player(url, { token })));
      expect(back.map(({ playerId }) => playerId)).to.eql([hero.playerId, enemy.playerId]);
      expect(await back[0]!.must("joinRoom", { roomId, as: "hero" })).to.eql({
        ok: true,
        seatId: "hero1",
        view: null,
        ...answered,
      });
      await playOn(roomId, back);
      const end = await back[0]!.sees(roomId, ({ phase }) => phase === "finished");
      expect(end.result.reason).to.equal("defeat");
    });
  });
});
