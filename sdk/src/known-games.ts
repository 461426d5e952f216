import type { DefinedGame, TypesOf } from "#shared/engine/define/types-of.js";
import type { BuiltInGames } from "./built-in-games.js";
import type { Spelt, SpeltFields } from "#shared/engine/core/literals.js";

type BuiltInId = keyof BuiltInGames;

/** How a game is named to the compiler: by a built-in game's id, or as `typeof myGame`. */
export type KnownGame = BuiltInId | DefinedGame;

/**
 * A game's `id`, `options`, `side`, `action`, `board`, `view` and `event`.
 *
 * @example
 * type Move = GameOf<"mansion">["action"];
 */
export type GameOf<Game extends KnownGame> = Game extends DefinedGame ? TypesOf<Game> : BuiltInGames[Game & BuiltInId];

/** A built-in game's id, or a plain `string`. */
export type GameId<Id extends string> = Spelt<Id, BuiltInId>;

/** The options of a built-in game, or any for a game whose id is a plain `string`. */
export type OptionsFor<Id extends string, Given> = Id extends BuiltInId
  ? SpeltFields<Given, BuiltInGames[Id]["options"]>
  : Given;

/** The same for a side. */
export type SideFor<Id extends string, Given extends string> = [Id] extends [BuiltInId]
  ? Spelt<Given, BuiltInGames[Id]["side"]>
  : Given;

// Not `Board extends KnownGame ? never : string`, which nothing fits where `Board` is a caller's own type parameter.
type StringFor<Board> = Board extends unknown ? string : string;

/** Any string, unless the type names a game. It keeps a typed call with a typo from passing as an untyped one. */
export type StringUnlessGame<Board> = StringFor<Exclude<Board, KnownGame>>;
