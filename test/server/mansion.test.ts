import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { startMatch } from "../support/player.js";
import { getJson, serve } from "../support/server.js";

const PAIR = ["explorer", "explorer"];
const HERE = ["E......", ".G.....", ".......", "..U.P..", ".......", ".....W.", "S......"];
const THERE = [".....IS", ".......", "G......", "..U.P..", ".......", "P......", "......E"];

describe("a mansion on a server", () => {
  cleansUp();

  /** All that two explorers and an HTTP visitor get in the first rounds, with ids and times taken out. */
  async function overhear(floorplan: string[]) {
    const { url } = await serve();
    const { roomId, players } = await startMatch(url, "mansion", PAIR, { floorplan, seed: 5 });
    const ada = players[0]!;
    const ben = players[1]!;
    const heard = async () => {
      const replies = [];
      for (const one of players) {
        await one.must("legalActions", { roomId });
        await one.must("joinRoom", { roomId, as: "explorer" });
      }
      for (const path of ["", `/${roomId}`, `/${roomId}/replay`])
        replies.push(await getJson(`${url}/api/rooms${path}`));
      // Presence is throttled, and so comes when it will.
      const frames = players.map((one) => one.frames.filter(([event]) => !["welcome", "presence"].includes(event)));
      let text = JSON.stringify({ frames, replies }).replace(/\b\d{13}\b/g, "0");
      for (const id of [roomId, ada.playerId, ben.playerId]) text = text.replaceAll(id, "id");
      return text.replace(/"code":"[A-Z]{6}"/g, "");
    };
    const move = async (one: typeof ada, direction: string) => {
      const { version, error } = await one.send("move", { roomId, direction });
      for (const other of players) await other.sees(roomId, (_, seen) => seen >= (version ?? 0));
      return error?.code ?? "ok";
    };

    const codes = [await move(ada, "left"), await move(ada, "up"), await move(ben, "left"), await move(ben, "up")];
    codes.push(await move(ada, "right"), await move(ben, "sideways"), await move(ben, "down"));
    for (const corner of [0, 6]) await ada.must("mark", { roomId, row: corner, col: corner, mark: "go" });
    const before = await heard();
    for (const direction of ["up", "left"]) for (const one of players) await move(one, direction);
    return { codes, before, after: await heard() };
  }

  it("sends the same for two mansions that differ only in unexplored rooms, until a clue tells them apart", async () => {
    const [here, there] = [await overhear(HERE), await overhear(THERE)];
    expect(here.codes).to.deep.equal(["ok", "NOT_YOUR_TURN", "LOCKED", "ok", "ok", "INVALID", "ok"]);
    expect(here.before).to.include("trapdoor").and.include('"rooms":[{"roomId":"id"').and.equal(there.before);
    expect(here.after).to.not.equal(there.after);
  });

  it("lets an idler hold the others up no longer than the clock, and then not at all", async () => {
    const { url } = await serve();
    const { roomId, players } = await startMatch(url, "mansion", PAIR, { floorplan: HERE, turnSeconds: 1 });
    const ada = players[0]!;
    players[1]!.socket.disconnect();
    for (const [round, direction] of ["up", "down", "up"].entries()) {
      await ada.must("move", { roomId, direction });
      await ada.sees(roomId, ({ turn }) => turn.number > round + 1);
    }
    expect(ada.state(roomId).board.players.explorer2).to.include({ fate: "lost", row: 3, col: 3 });
    const { number } = ada.state(roomId).turn;
    await ada.must("move", { roomId, direction: "up" });
    expect(ada.state(roomId).turn).to.deep.include({ number: number + 1, seatIds: ["explorer1"] });
  });

  it("counts the moves of eight explorers who all step at once, and feeds the snack to one", async () => {
    const { url } = await serve();
    const { roomId, players } = await startMatch(url, "mansion", Array(8).fill("explorer"), {
      floorplan: ["...", "S..", "..E"],
    });
    await Promise.all(players.map((one) => one.must("move", { roomId, direction: "left", turnNumber: 1 })));
    const { board } = await players[0]!.sees(roomId, ({ turn }) => turn.number === 2);
    const courage = Object.values<any>(board.players).map((explorer) => explorer.courage);
    expect(courage.sort()).to.deep.equal([150, 150, 150, 150, 150, 150, 150, 175]);
  });
});
