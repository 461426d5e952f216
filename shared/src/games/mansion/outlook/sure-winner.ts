import { type Place, distance } from "#shared/engine/core/place.js";
import type { Explorer, MansionBoard } from "#shared/games/mansion/board.js";
import { type Chart, chartOf, unexplored } from "#shared/games/mansion/bots/chart.js";
import { roughDanger } from "#shared/games/mansion/bots/whispers.js";
import { indexOf, isByOuterWall } from "#shared/games/mansion/grid.js";

/** With more places left for the exit than this, the whispers are not asked to rule all but one out. */
const MOST_EXITS = 4;

/** Who wins, if the clues prove that someone can get out, or that nobody can. Someone must be inside. */
export function sureWinner(board: MansionBoard): "explorers" | "mansion" | null {
  const inside = Object.values(board.players).filter(({ fate }) => fate === "inside");
  const chart = chartOf(board);
  if (inside.every((explorer) => isDoomed(board, chart, explorer, inside.length > 1))) return "mansion";

  const possible = possibleExits(board, chart);
  if (possible.length > MOST_EXITS) return null;
  const danger = roughDanger(chart);
  const [exit, another] = possible.filter((room) => danger[room] !== 1);
  if (exit === undefined || another !== undefined) return null;
  const steps = safeStepsTo(exit, chart, danger);
  const roaming = chart.rooms.reduce(
    (worst, room) => Math.max(worst, room?.monster?.roaming ? room.monster.fright : 0),
    0,
  );
  const getsOut = (explorer: Explorer): boolean => {
    const way = steps.get(indexOf(board.size, explorer));
    return way !== undefined && explorer.courage > dreadBefore(way, board, explorer) + roaming * (way - 1);
  };
  return inside.some(getsOut) ? "explorers" : null;
}

/** What the rounds cost someone on their own before they have taken so many steps. */
function dreadBefore(steps: number, { house, round }: MansionBoard, { moved }: Explorer): number {
  if (house === null) return 0;
  return house.dread * Math.max(0, round + steps - 1 + Number(moved) - Math.max(round, house.midnight));
}

/** Whether their courage ends before they can reach any room that might help: a new one, a snack, or a monster's drop. */
function isDoomed(board: MansionBoard, { rooms, places }: Chart, explorer: Explorer, hasCompany: boolean): boolean {
  if (board.house === null || board.round + board.size < board.house.midnight) return false;
  return rooms.every((room, index) => {
    if (room && room.snack !== "waiting" && room.monster?.kind !== "poltergeist") return true;
    const dread = dreadBefore(distance(explorer, places[index] as Place), board, explorer);
    return explorer.courage <= (hasCompany ? dread / 2 : dread);
  });
}

function possibleExits({ house, size }: MansionBoard, chart: Chart): number[] {
  const { rooms, places } = chart;
  let left = unexplored(chart).filter((room) => !house?.isExitByWall || isByOuterWall(size, places[room] as Place));
  rooms.forEach((room, at) => {
    if (!room?.clues) return;
    const { draught } = room.clues;
    left = left.filter((other) => {
      const steps = distance(places[at] as Place, places[other] as Place);
      return draught === null ? steps > (house?.draughtRange ?? 0) : steps === draught;
    });
  });
  return left;
}

/** By room: how far the exit is, through rooms that are known to be open and to hold no monster. */
function safeStepsTo(exit: number, { rooms, around }: Chart, danger: number[]): Map<number, number> {
  const steps = new Map([[exit, 0]]);
  for (const [room, way] of steps) {
    if (room !== exit && (danger[room] !== 0 || rooms[room]?.monster || rooms[room]?.locked)) continue;
    for (const next of around[room] ?? []) if (!steps.has(next)) steps.set(next, way + 1);
  }
  return steps;
}
