import type { Frame } from "#client/common/room/recording.js";

/** A step that changed the chances, told for the side that gained most. */
export interface Swing {
  index: number;
  side: string;
  from: number;
  to: number;
}

/** The largest swings of a match, in the order in which they came. */
export function largestSwings(frames: Frame[], count: number): Swing[] {
  const byGain = (one: Swing, other: Swing): number => other.to - other.from - (one.to - one.from);
  const swings = frames.flatMap(({ state }, index) => {
    const before = frames[index - 1]?.state.outlook?.chances ?? {};
    const changes = Object.entries(state.outlook?.chances ?? {}).map(([side, to]) => {
      return { index, side, from: before[side] ?? to, to };
    });
    return changes
      .filter(({ from, to }) => to > from)
      .sort(byGain)
      .slice(0, 1);
  });
  return swings
    .sort(byGain)
    .slice(0, count)
    .sort((one, other) => one.index - other.index);
}
