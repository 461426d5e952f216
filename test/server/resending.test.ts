import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { getJson, onEachStore, serve } from "../support/server.js";

const MOVES = 150;

describe("a command that is sent again", () => {
  cleansUp();

  onEachStore((newStore) => {
    it("gets its first answer from any later process, however many snapshots ago it was, and after the match", async () => {
      const options = { ...newStore().options, commandsPerSecond: 10_000 };
      let hall = await serve(options);
      let players = [await player(hall.url), await player(hall.url)];
      const restart = async () => {
        await hall.close();
        hall = await serve(options);
        players = await Promise.all(players.map(({ token }) => player(hall.url, { token })));
      };
      const { roomId } = await players[0]!.must("createRoom", { game: "duel", options: { rules: "classic" } });
      const sent: [number, string, object, unknown][] = [];
      const send = async (at: number, event: string, fields = {}) => {
        const payload = { roomId, commandId: `id ${sent.length}`, ...fields };
        const { version, seatId } = await players[at]!.must(event, payload);
        sent.push([at, event, payload, { version, seatId }]);
      };
      const room = async () => (await getJson(`${hall.url}/api/rooms/${roomId}`)).body;
      const resendAll = async () => {
        const { version: before } = await room();
        for (const [at, event, payload, first] of sent) {
          const { version, seatId } = await players[at]!.must(event, payload);
          expect({ version, seatId }).to.eql(first);
        }
        expect((await room()).version).to.equal(before);
      };

      for (const [at, as] of ["hero", "enemy"].entries()) await players[at]!.must("joinRoom", { roomId, as });
      for (const at of [0, 1]) await send(at, "ready");
      const opener = (await room()).state.turn.seatIds[0] === "hero1" ? 0 : 1;
      for (let move = 0; move < MOVES; move++) {
        await send((opener + move) % 2, "pass");
        if (move % 50 === 49) await restart();
      }
      await resendAll();
      await send(0, "resign");
      await restart();
      await resendAll();
    });
  });
});
