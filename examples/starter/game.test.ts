import assert from "node:assert/strict";
import { test } from "node:test";
import { testMatch } from "duskhall/testing";
import game from "./game.js";

test("the higher card takes the prize, and a card is bid only once", () => {
  const match = testMatch(game, { options: { cards: 3 } });
  const { prize } = match.board;
  match.act("player1", "bid", { card: 3 });
  match.act("player2", "bid", { card: 1 });
  assert.deepEqual(match.board.scores, { player1: prize, player2: 0 });
  assert.deepEqual(match.view("player1").hand, [1, 2]);
  assert.throws(() => match.act("player1", "bid", { card: 3 }), { code: "NO_SUCH_CARD" });
});

test("bots can play a whole match", () => {
  assert.equal(testMatch(game).playOut().reason, "points");
});
