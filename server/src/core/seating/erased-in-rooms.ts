import type { ReplayPage } from "#shared/engine/protocol/messages.js";
import type { Diff, RoomState } from "#shared/engine/protocol/state.js";
import { withoutNames } from "#shared/engine/room/erased-names.js";
import type { Guest } from "#shared/engine/room/record.js";
import { everyoneIn, namedIn } from "#shared/engine/room/seats.js";
import type { ErasedPlayers } from "#server/core/players/erased-players.js";
import type { CachedRoom } from "#server/core/rooms/cached-room.js";
import type { Replays } from "#server/core/rooms/replays.js";

/** `seated` had a seat at the value's moment. One of them may have a name that an erased player had earlier or later. */
type Hide = <Value>(value: Value, seated?: Guest[]) => Value;

const AS_IT_IS: Hide = (value) => value;

/** What hides the erased among these people. */
export async function hiding(people: Guest[], erasedPlayers: ErasedPlayers): Promise<Hide> {
  const erased = await erasedPlayers.among(people);
  if (erased.size === 0) return AS_IT_IS;
  const names = (among: Guest[], areErased: boolean): string[] => [
    ...new Set(among.filter(({ playerId }) => erased.has(playerId) === areErased).map(({ name }) => name)),
  ];
  const [gone, kept] = [names(people, true), names(people, false)];
  return (value, seated = []) => {
    const isAnothers = (name: string): boolean =>
      names(seated, false).includes(name) && !names(seated, true).includes(name);
    const hidden = gone.filter((name) => !isAnothers(name));
    return withoutNames(value, hidden, kept);
  };
}

/** For each diff: everyone who had a seat before or after it, under each name that they had. */
function seatedIn(opening: RoomState | undefined, diffs: Diff[]): Guest[][] {
  const seats: Record<string, Guest | undefined> = { ...opening?.seats };
  const seatedNow = (): Guest[] => Object.values(seats).filter((seat): seat is Guest => seat?.playerId !== undefined);
  let seated = seatedNow();
  return diffs.map(({ patch }) => {
    const before = seated;
    for (const step of patch) {
      const [, top, seatId, field] = step.path.split("/");
      if (top !== "seats" || (field !== undefined && field !== "name")) continue;
      const value = step.op === "remove" ? undefined : step.value;
      if (seatId === undefined) Object.assign(seats, value);
      else seats[seatId] = (field ? { ...seats[seatId], name: value } : value) as Guest | undefined;
      seated = seatedNow();
    }
    return seated === before ? seated : [...before, ...seated];
  });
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
  const { state, diffs } = first ? (JSON.parse(first) as ReplayPage) : { state: page.state, diffs: [] };
  const seated = seatedIn(state, [...diffs, ...page.diffs]);
  const atTheEnd = stored ? everyoneIn(stored.record) : [];
  const hide = await hiding([...(state ? namedIn(state) : []), ...[...new Set(seated)].flat(), ...atTheEnd], erased);
  if (hide === AS_IT_IS) return text;
  const hidden = page.diffs.map((diff, at) => hide(diff, [...(seated[diffs.length + at] ?? []), ...atTheEnd]));
  return JSON.stringify({ ...page, state: hide(page.state), diffs: hidden });
}
