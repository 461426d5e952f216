import type { Bot } from "#shared/engine/driver/game.js";
import type { Place } from "#shared/engine/core/place.js";
import type { MansionBoard } from "#shared/games/mansion/board.js";
import { randomBot } from "#shared/engine/driver/bots.js";
import { chartOf } from "./chart.js";
import { meanSteps, possibleExits, stepsToNearest } from "./draughts.js";
import { expectedSteps } from "./expectimax.js";
import { COURAGE_A_STEP, type Route, followBest, routesOnward, selfOf } from "./routes.js";
import { exactDanger, roughDanger } from "./whispers.js";

/** What meeting an unknown monster costs, in steps: its fright, and the move that it wastes. */
const STEPS_A_FRIGHT = 15 / COURAGE_A_STEP + 2;
/** A step into the unknown is dearer than one through explored rooms, for the detours and frights that it brings. */
const UNKNOWN_STEP = 2;
const WORST_FRIGHT = 25;
const ARRANGEMENTS = 20_000;
const POSITIONS = 12_000;
const DEPTH = 2;

/** That, and the rounds that the house takes away for it. Those count by half, as an early escape never needs them. */
function stepsAMonster({ house }: MansionBoard): number {
  return STEPS_A_FRIGHT + (house?.stir ?? 0) / 2;
}

/** Ignores every clue. */
const nearest: Bot<MansionBoard> = (turn) => {
  return followBest(turn, routesOnward(chartOf(turn.state.board), turn), ({ cost }) => cost);
};

/**
 * Never reads a whisper. It walks round the monsters that it has met to the nearest room that fits the draught, and
 * leans to where most such rooms are.
 */
const deaf: Bot<MansionBoard> = (turn) => {
  const chart = chartOf(turn.state.board);
  const exits = possibleExits(chart, turn, []);
  return followBest(turn, routesOnward(chart, turn), ({ to, cost }) => {
    const at = chart.places[to] as Place;
    return cost + stepsToNearest(at, exits) + meanSteps(at, exits);
  });
};

/** Minds the whispers, but not the draught. */
const easy: Bot<MansionBoard> = (turn) => {
  const chart = chartOf(turn.state.board);
  const danger = roughDanger(chart);
  const monster = stepsAMonster(turn.state.board);
  return followBest(turn, routesOnward(chart, turn), ({ to, cost }) => cost + (danger[to] ?? 0) * monster);
};

/** Minds the whispers, and makes for the nearest room that could be the exit. */
const normal: Bot<MansionBoard> = (turn) => {
  const chart = chartOf(turn.state.board);
  const danger = roughDanger(chart);
  const exits = possibleExits(chart, turn, danger);
  const monster = stepsAMonster(turn.state.board);
  return followBest(turn, routesOnward(chart, turn), ({ to, cost }) => {
    return cost + (danger[to] ?? 0) * monster + stepsToNearest(chart.places[to] as Place, exits);
  });
};

/** Weighs every arrangement of monsters that fits the whispers, and searches for the room that tells it most. */
const hard: Bot<MansionBoard> = (turn) => {
  const { board } = turn.state;
  const chart = chartOf(board);
  const danger = exactDanger(chart, ARRANGEMENTS);
  const exits = possibleExits(chart, turn, danger);
  const search = { size: board.size, draughtRange: board.house?.draughtRange ?? 0, budget: POSITIONS };
  const monster = stepsAMonster(board) * (selfOf(turn).courage <= WORST_FRIGHT ? 4 : 1);
  const outlay = ({ to, cost }: Route): number => cost + (danger[to] ?? 0) * monster;
  const routes = routesOnward(chart, turn);
  // With no draught to read there is nothing to search, and the nearest possible exit is as good as any.
  if (board.house === null) {
    return followBest(turn, routes, (route) => outlay(route) + stepsToNearest(chart.places[route.to] as Place, exits));
  }

  const hopefuls = routes.map((route) => {
    const at = chart.places[route.to] as Place;
    return { route, at, atBest: outlay(route) + UNKNOWN_STEP * meanSteps(at, exits) };
  });
  const scores = new Map<Route, number>();
  let lowest = Infinity;
  for (const { route, at, atBest } of hopefuls.sort((one, other) => one.atBest - other.atBest)) {
    if (atBest > lowest || search.budget <= 0) break;
    const score = outlay(route) + UNKNOWN_STEP * expectedSteps(search, at, exits, DEPTH);
    scores.set(route, score);
    lowest = Math.min(lowest, score);
  }
  return followBest(turn, [...scores.keys()], (route) => scores.get(route) as number);
};

export const MANSION_BOTS = { easy, normal, hard, deaf, nearest, random: randomBot };
