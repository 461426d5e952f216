import type { DefinedGame, TypesOf } from "#shared/engine/define/types-of.js";
import { type TestSetup, TestMatch } from "./test-match.js";

export { RefusedError, type TestMatch, type TestSetup } from "./test-match.js";

export type { Difference } from "./history.js";

/**
 * Starts a match of a game from `defineGame`, with no server and on a fake clock. It works under any test runner.
 *
 * @example
 * const match = testMatch(game, { options: { top: 100 } });
 * match.act("player1", "guess", { number: match.view("player2").mine });
 * assert.deepEqual(match.result?.winners, ["player1"]);
 */
export function testMatch<Game extends DefinedGame>(
  game: Game,
  setup: TestSetup<TypesOf<Game>> = {},
): TestMatch<TypesOf<Game>> {
  return new TestMatch(game, setup);
}
