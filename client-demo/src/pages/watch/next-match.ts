import type { RoomSummary } from "#sdk/index.js";

/** People before bots, a rated match before a casual one, and then the closest. */
function appealOf({ seats, rated, outlook }: RoomSummary): number {
  const people = Math.min(2, seats.filter(({ bot }) => !bot).length);
  return 4 * people + 2 * Number(rated) - Math.max(0, ...Object.values(outlook?.chances ?? { unknown: 1 }));
}

/** The match to feature next: the best that has not been `shown`, or else the one that was shown longest ago. */
export function nextMatch(rooms: RoomSummary[], shown: string[]): string | undefined {
  const turnOf = ({ roomId }: RoomSummary): number => shown.indexOf(roomId);
  return rooms.toSorted((one, other) => turnOf(one) - turnOf(other) || appealOf(other) - appealOf(one))[0]?.roomId;
}
