import type { ReplayPage } from "#shared/engine/protocol/messages.js";
import type { RoomState, Seat } from "#shared/engine/protocol/state.js";
import { withoutNames } from "#shared/engine/room/erased-names.js";
import type { Guest, RoomRecord } from "#shared/engine/room/record.js";
import type { ErasedPlayers } from "#server/core/players/erased-players.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";
import type { Replays } from "#server/core/rooms/replays.js";

type Hide = <Value>(value: Value) => Value;

const AS_IT_IS: Hide = (value) => value;

/** What hides the erased among these people. */
export async function hiding(people: Guest[], erasedPlayers: ErasedPlayers): Promise<Hide> {
  const erased = await erasedPlayers.among(people);
  if (erased.size === 0) return AS_IT_IS;
  const names = (areErased: boolean): string[] => [
    ...new Set(people.filter(({ playerId }) => erased.has(playerId) === areErased).map(({ name }) => name)),
  ];
  return (value) => withoutNames(value, names(true), names(false));
}

function namedIn({ seats, removed = [] }: RoomState): Guest[] {
  return [...Object.values(seats), ...removed];
}

export function everyoneIn({ state, secret }: RoomRecord): Guest[] {
  return [...namedIn(state), ...(secret.leavers ?? [])];
}

/** Everyone who had a seat in these pages, under each name that they had there. */
function namedInPages(pages: ReplayPage[]): Guest[] {
  const opening = pages[0]?.state;
  const people = opening ? namedIn(opening) : [];
  const seats: Record<string, Guest> = { ...opening?.seats };
  for (const step of pages.flatMap(({ diffs }) => diffs.flatMap(({ patch }) => patch))) {
    const [, top, seatId, field] = step.path.split("/");
    if (top !== "seats" || step.op === "remove" || (field !== undefined && field !== "name")) continue;
    if (seatId === undefined) Object.assign(seats, step.value);
    else seats[seatId] = (field ? { ...seats[seatId], name: step.value } : step.value) as Seat;
    people.push(...Object.values(seats).filter(({ playerId }) => playerId !== undefined));
  }
  return people;
}

/** A finished room never changes, so erased names are hidden whenever it is shown. One that is going on has lost them. */
export async function hidingInRoom(room: CachedRoom, erased: ErasedPlayers): Promise<Hide> {
  const record = (await room.loaded())?.record;
  return record?.state.phase === "finished" ? hiding(everyoneIn(record), erased) : AS_IT_IS;
}

/** A page of a replay as JSON, with no erased player's name in it. */
export async function replayPage(
  room: CachedRoom,
  cursor: number,
  replays: Replays,
  erased: ErasedPlayers,
): Promise<string | null> {
  const text = await replays.page(room.id, cursor);
  if (text === null) return null;
  const page = JSON.parse(text) as ReplayPage;
  // A later page does not say who is playing. The first does, or after a very long lobby the room itself.
  const [first, stored] = page.state ? [] : await Promise.all([replays.page(room.id, 0), room.refresh()]);
  const people = namedInPages(first ? [JSON.parse(first) as ReplayPage, page] : [page]);
  const hide = await hiding([...people, ...(stored ? everyoneIn(stored.record) : [])], erased);
  return hide === AS_IT_IS ? text : JSON.stringify(hide(page));
}
