import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import type { GameDefinition, SeatOf } from "#shared/engine/define/definition.js";
import { deepFreeze, isPlain, plainCopy } from "#shared/engine/define/json.js";
import { GameFault } from "#shared/engine/driver/faults.js";
import type { Bot, BotTurn, Seating } from "#shared/engine/driver/game.js";
import type { Action, BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { seatsInOrder } from "#shared/engine/room/seats.js";
import { ImaginedMatch, chanceFrom } from "./imagined-match.js";
import { TreeSearch } from "./tree-search.js";

type Level = (typeof BOT_LEVELS)[number];

/** What one decision may spend. It is work that is counted and not time, so that a seeded match repeats. */
const WORK: Record<Level, number> = { easy: 500, normal: 3000, hard: 40_000 };
/** An imagined move is 1 of work, and 1 more for so many characters of state, and for so many actions that it lists. */
const CHARACTERS = 500;
const ACTIONS = 20;
/** A future is cut off after so many moves, or sooner where the game has an `outlook` to judge it by. */
const MOST_MOVES = 300;
const MOST_MOVES_WITH_OUTLOOK = 60;
/** A game that begins with so short a timer is played in real time, where a search would come too late. */
const TICK_MS = 1000;

type Guess = (turn: BotTurn, random: Random) => unknown;

export interface SearchBots {
  bots: Record<Level, Bot>;
  /** What a seat could do, as far as it can tell from what it sees. */
  actionsIn(turn: BotTurn): Action[];
}

/** Bots that search, for a game that lists its actions and whose state a seat can see or guess. */
export function searchBotsOf(game: GameDefinition, seatingOf: (options: unknown) => Seating): SearchBots | null {
  const guess = game.legalActions && guessOf(game, seatingOf);
  if (!guess) return null;
  const at =
    (level: Level): Bot =>
    (turn, isLate) => {
      try {
        return turn.actions.length < 2 ? (turn.actions[0] as Action) : search(game, guess, turn, WORK[level], isLate);
      } catch (error) {
        throw new GameFault(game.id, error);
      }
    };
  return {
    bots: { easy: at("easy"), normal: at("normal"), hard: at("hard") },
    actionsIn: (turn) =>
      (game.legalActions?.(guess(turn, new QuickRandom(0)), turn.seatId) ?? []).map(
        ({ event, payload = {} }) => ({ event, payload }) as Action,
      ),
  };
}

function guessOf(game: GameDefinition, seatingOf: (options: unknown) => Seating): Guess | null {
  const opening = attempt(() => openingOf(game, seatingOf));
  if (Object.values(opening?.timers ?? {}).some((ms) => ms <= TICK_MS)) return null;
  if (game.guess) {
    return ({ state: { board }, view, seatId }, dice) => {
      const random = Object.assign(() => dice.fraction(), chanceFrom(dice));
      const state = game.guess?.({ board: plainCopy(board), view: plainCopy(view), seatId, random });
      if (typeof state !== "object" || state === null) throw new TypeError("guess must return a whole state.");
      return state;
    };
  }
  const isWhole = attempt(() => showsAll(game, opening?.state ?? {}, opening !== null));
  return isWhole ? ({ state }) => state.board : null;
}

function openingOf(game: GameDefinition, seatingOf: (options: unknown) => Seating): ImaginedMatch {
  const options = game.options?.parse({}) ?? {};
  const seats = Object.entries(seatingOf(options).capacity).flatMap(([side, count]) =>
    Array.from({ length: count }, (_, at) => seatOf(game, `${side}${at + 1}`, { side, name: "", playerId: "bot:" })),
  );
  const match = new ImaginedMatch(game, options, seats, new QuickRandom(1));
  match.setUp();
  return match;
}

/** Whether `board` gives back the state, or every field of it as it is. It may add fields, such as `status`. */
function showsAll(game: GameDefinition, state: unknown, isReal: boolean): boolean {
  const board = game.board(state);
  if (board === state) return true;
  if (!isReal || !isPlain(state) || !isPlain(board)) return false;
  // A field that is null or empty so far may be one that the board hides once it is filled.
  const passesOn = (name: string, value: unknown): boolean =>
    (attempt(() => game.board({ ...state, [name]: value }) as typeof state) ?? { [name]: value })[name] === value;
  return Object.entries(state).every(
    ([name, value]) => board[name] === value && passesOn(name, typeof value === "number" ? value + 1 : value || "?"),
  );
}

/** What fails here fails in the game's trial match too, which reports it. */
function attempt<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}

function seatOf(game: GameDefinition, seatId: string, seat: Pick<SeatOf, "name" | "side" | "playerId">): SeatOf {
  const { name, side, playerId } = seat;
  return { seatId, name, side, playerId, loadout: game.loadout?.schema.safeParse({}).data ?? null };
}

function search(game: GameDefinition, guess: Guess, turn: BotTurn, work: number, isLate?: () => boolean): Action {
  const { state, seatId, actions } = turn;
  const random = new QuickRandom(turn.random() * 2 ** 32);
  const options = deepFreeze(plainCopy({ ...(game.options?.safeParse({}).data as object), ...state.options }));
  const seats = seatsInOrder(state).map(([id, seat]) => seatOf(game, id, seat));
  const match = new ImaginedMatch(game, options, seats, random);
  const sample = guess(turn, random);
  // The engine leaves a seat that is out off the turn, though the game may go on naming it.
  const shown = game.guess || state.turn?.secret ? undefined : state.turn?.seatIds;
  const out = shown ? game.turn(sample).seatIds.filter((id) => !shown.includes(id)) : [];

  function worth(id: string): number {
    const { ending } = match;
    if (ending) return ending.winners.length === 0 && !ending.beatenBy ? 0.5 : Number(ending.winners.includes(id));
    const chances = game.outlook?.(game.board(match.state))?.chances ?? {};
    const share = (chances[id] ?? chances[state.seats[id]?.side ?? ""] ?? NaN) / Object.values(chances).reduce(sum, 0);
    return Number.isFinite(share) ? share : 0.5;
  }

  const mostMoves = game.outlook ? MOST_MOVES_WITH_OUTLOOK : MOST_MOVES;
  const imagine = (): void => match.reset(guess(turn, random), out);
  const tree = new TreeSearch({ match, seatId, actions, random, mostMoves, imagine, worth });
  const workAMove = 1 + JSON.stringify(sample).length / CHARACTERS;
  do tree.explore();
  while (tree.moves * workAMove + tree.listed / ACTIONS < work && !isLate?.());
  return tree.best() as Action;
}

function sum(one: number, other: number): number {
  return one + other;
}
