import type { BotTurn } from "#shared/engine/driver/game.js";
import type { Explorer, MansionBoard, SeenRoom } from "#shared/games/mansion/board.js";
import { type Direction, indexOf, step } from "#shared/games/mansion/grid.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { Chart } from "./chart.js";

/** The courage that a bot would give to save one step. */
export const COURAGE_A_STEP = 2.5;

/** The cheapest way to a room through explored ones. */
export interface Route {
  to: number;
  /** In steps, with known frights on the way counted at `COURAGE_A_STEP`. */
  cost: number;
  first: Action;
}

export function selfOf({ state, seatId }: BotTurn<MansionBoard>): Explorer {
  return state.board.players[seatId] as Explorer;
}

/** Routes to wherever there is something to find: unexplored rooms, or just the exit once it is known and in reach. */
export function routesOnward(chart: Chart, turn: BotTurn<MansionBoard>): Route[] {
  const self = selfOf(turn);
  const best = new Map<number, Route>();
  const queue: Route[] = [];
  const offer = (to: number, before: number, first: Action): void => {
    const room = chart.rooms[to];
    const cost = before + 1 + toll(room, self.courage);
    if (cost >= (best.get(to)?.cost ?? Infinity)) return;
    const route = { to, cost, first };
    best.set(to, route);
    if (room && !room.exit) queue.push(route);
  };
  for (const action of turn.actions) {
    offer(indexOf(chart.size, step(self, action.payload.direction as Direction)), 0, action);
  }
  for (const { to, cost, first } of queue) for (const next of chart.around[to] ?? []) offer(next, cost, first);

  const routes = [...best.values()];
  const out = routes.find(({ to }) => chart.rooms[to]?.exit);
  return out ? [out] : routes.filter(({ to }) => chart.rooms[to] === null);
}

/** Only an Imp's or a Wraith's room can be walked through. One that would be the end is a last resort. */
function toll(room: SeenRoom | null | undefined, courage: number): number {
  if (!room?.monster) return 0;
  const { kind, fright } = room.monster;
  if (kind !== "imp" && kind !== "wraith") return Infinity;
  return fright >= courage ? 1000 : fright / COURAGE_A_STEP;
}

/** The first step of the route with the lowest score, by lot among equals. */
export function followBest(turn: BotTurn<MansionBoard>, routes: Route[], score: (route: Route) => number): Action {
  const scores = routes.map(score);
  const lowest = Math.min(...scores);
  const choices = routes.filter((_, index) => (scores[index] as number) <= lowest + 1e-9).map(({ first }) => first);
  const from = choices.length > 0 ? choices : turn.actions;
  return from[Math.floor(turn.random() * from.length)] as Action;
}
