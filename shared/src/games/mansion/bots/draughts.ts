import type { BotTurn } from "#shared/engine/driver/game.js";
import { type Place, distance } from "#shared/engine/core/place.js";
import type { MansionBoard } from "#shared/games/mansion/board.js";
import { isByOuterWall } from "#shared/games/mansion/grid.js";
import { type Chart, unexplored } from "./chart.js";

/** The rooms where the exit can still be, given every draught and every still room so far. */
export function possibleExits(chart: Chart, { state }: BotTurn<MansionBoard>, danger: number[]): Place[] {
  const placeAt = (index: number): Place => chart.places[index] as Place;
  const found = chart.rooms.findIndex((room) => room?.exit);
  if (found >= 0) return [placeAt(found)];
  const range = state.board.house?.draughtRange ?? 0;
  const readings = chart.rooms.flatMap((room, index) => {
    return room?.clues ? [{ at: placeAt(index), draught: room.clues.draught }] : [];
  });
  return unexplored(chart)
    .filter((index) => (danger[index] ?? 0) < 0.999)
    .map(placeAt)
    .filter((place) => state.options.hasFloorplan === true || isByOuterWall(chart.size, place))
    .filter((place) => {
      return readings.every(({ at, draught }) => {
        return draught === null ? distance(at, place) > range : distance(at, place) === draught;
      });
    });
}

export function stepsToNearest(from: Place, exits: readonly Place[]): number {
  return exits.reduce((least, exit) => Math.min(least, distance(from, exit)), Infinity);
}

export function meanSteps(from: Place, exits: readonly Place[]): number {
  return exits.reduce((sum, exit) => sum + distance(from, exit), 0) / exits.length;
}
