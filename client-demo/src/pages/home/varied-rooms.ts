import type { RoomSummary } from "#sdk/index.js";

const MOST_FOR_ONE_NAME = 2;

/** The first `count` rooms, with no more than two for any one person. Those that nobody sits in come last. */
export function variedRooms(rooms: RoomSummary[], count: number): RoomSummary[] {
  const shown = new Map<string, number>();
  const namesIn = ({ seats }: RoomSummary): string[] => seats.filter(({ bot }) => !bot).map(({ name }) => name);
  const withPeople = rooms.filter((room) => {
    const names = namesIn(room);
    if (names.every((name) => (shown.get(name) ?? 0) >= MOST_FOR_ONE_NAME)) return false;
    for (const name of names) shown.set(name, (shown.get(name) ?? 0) + 1);
    return true;
  });
  const empty = rooms.filter((room) => namesIn(room).length === 0).slice(0, MOST_FOR_ONE_NAME);
  return [...withPeople, ...empty].slice(0, count);
}
