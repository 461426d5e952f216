import type { Bot } from "#shared/engine/driver/game.js";
import { type Place, distance } from "#shared/engine/core/place.js";
import type { MansionBoard } from "#shared/games/mansion/board.js";
import { randomBot } from "#shared/engine/driver/bots.js";
import { chartOf } from "./chart.js";
import { possibleExits, stepsToNearest } from "./draughts.js";
import { expectedSteps } from "./expectimax.js";
import { COURAGE_A_STEP, type Route, followBest, routesOnward, selfOf } from "./routes.js";
import { exactDanger, roughDanger } from "./whispers.js";

/** What meeting an unknown monster costs, in steps: its fright, and the move that it wastes. */
const STEPS_A_MONSTER = 15 / COURAGE_A_STEP + 2;
/** A step into the unknown is dearer than one through explored rooms, for the detours and frights that it brings. */
const UNKNOWN_STEP = 2;
const WORST_FRIGHT = 25;
const ARRANGEMENTS = 20_000;
const POSITIONS = 12_000;
const DEPTH = 2;

/** Ignores every clue. */
const nearest: Bot<MansionBoard> = (turn) => {
  return followBest(turn, routesOnward(chartOf(turn.state.board), turn), ({ cost }) => cost);
};

/** Minds the whispers, but not the draught. */
const easy: Bot<MansionBoard> = (turn) => {
  const chart = chartOf(turn.state.board);
  const danger = roughDanger(chart);
  return followBest(turn, routesOnward(chart, turn), ({ to, cost }) => cost + (danger[to] ?? 0) * STEPS_A_MONSTER);
};

/** Minds the whispers, and makes for the nearest room that could be the exit. */
const normal: Bot<MansionBoard> = (turn) => {
  const chart = chartOf(turn.state.board);
  const danger = roughDanger(chart);
  const exits = possibleExits(chart, turn, danger);
  return followBest(turn, routesOnward(chart, turn), ({ to, cost }) => {
    return cost + (danger[to] ?? 0) * STEPS_A_MONSTER + stepsToNearest(chart.places[to] as Place, exits);
  });
};

/** Weighs every arrangement of monsters that fits the whispers, and searches for the room that tells it most. */
const hard: Bot<MansionBoard> = (turn) => {
  const { board } = turn.state;
  const chart = chartOf(board);
  const danger = exactDanger(chart, ARRANGEMENTS);
  const exits = possibleExits(chart, turn, danger);
  const search = { size: board.size, draughtRange: board.house?.draughtRange ?? 0, budget: POSITIONS };
  const monster = STEPS_A_MONSTER * (selfOf(turn).courage <= WORST_FRIGHT ? 4 : 1.5);
  const outlay = ({ to, cost }: Route): number => cost + (danger[to] ?? 0) * monster;
  const routes = routesOnward(chart, turn);
  // With no draught to read there is nothing to search, and the nearest possible exit is as good as any.
  if (board.house === null) {
    return followBest(turn, routes, (route) => outlay(route) + stepsToNearest(chart.places[route.to] as Place, exits));
  }

  const hopefuls = routes.map((route) => {
    const at = chart.places[route.to] as Place;
    const straight = exits.reduce((sum, exit) => sum + distance(at, exit), 0) / exits.length;
    return { route, at, atBest: outlay(route) + UNKNOWN_STEP * straight };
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

export const MANSION_BOTS = { easy, normal, hard, nearest, random: randomBot };
