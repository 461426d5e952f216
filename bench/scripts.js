import { botTurn } from "../dist/shared/src/engine/driver/bots.js";
import { GAMES } from "../dist/shared/src/games/index.js";
import { Table } from "../dist/shared/src/engine/room/table.js";

const sides = ["hero", "enemy"];

/** A seeded match of normal bots under the default options, for the load to send as it stands. */
export function recordMatch(gameId, seed) {
  const game = GAMES.find(({ id }) => id === gameId);
  const { table } = Table.open(game, "0", { seed });
  sides.forEach((side, seat) => table.run({ type: "sit", player: { playerId: `${seat}`, name: side }, side }, 0));
  sides.forEach((_, seat) => table.run({ type: "ready", playerId: `${seat}` }, 0));
  const moves = [];
  while (table.state.turn) {
    const [seatId] = table.state.turn.seatIds;
    const { playerId } = table.state.seats[seatId];
    const action = game.bots.normal(botTurn(table.botRequest(seatId)));
    table.run({ type: "act", playerId, action }, 0);
    moves.push({ seat: Number(playerId), ...action });
  }
  return { setup: { game: gameId, sides, options: { seed } }, moves };
}
