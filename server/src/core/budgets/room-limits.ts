// What one room may use. A person's commands count against that person, and never against another seat.
import { refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { seatOf, type Seat } from "#shared/engine/protocol/state.js";
import { heldSeat, people } from "#shared/engine/room/seats.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import type { Settings } from "#server/platform/settings.js";
import { spentBy, NOBODY } from "#server/core/rooms/meter.js";
import type { Sizes } from "#server/platform/store/space.js";

/** A game with timers stores each tick, and its players send commands as fast. */
const TIMES_MORE_WITH_TIMERS = 20;
/** Of a room's budget: what one person may spend in its lobby, and all who come and go there. */
const LOBBY_SHARE = { each: 1 / 16, all: 1 / 2 };
/** Once a match has used half of what it may, nobody spends more than this many times what an opponent has. */
const MOST_TIMES_AN_OPPONENT = 2;

const TOO_MUCH = refuse(
  "ROOM_LIMIT",
  "You have sent this room all that one player may. You can still leave or resign.",
);
const NO_NEWCOMERS = refuse("ROOM_LIMIT", "This lobby has been changed so often that it seats nobody new.");

/** What is known of a room's size beside its meter. Null where budgets are lifted. */
export interface Weight {
  sizes: Sizes;
  stateBytes: number;
  /** Those who have sent this room more than is ordinary, and are over their own budget. */
  overBudget: string[];
}

function mostCommands({ record }: StoredRoom, { maxCommandsPerRoom }: Settings): number {
  return record.secret.timers ? maxCommandsPerRoom * TIMES_MORE_WITH_TIMERS : maxCommandsPerRoom;
}

/** The share of its budget that a match needs even without its oldest entries. Its lobby is not held against it. */
function shareOfSize({ meter }: StoredRoom, weight: Weight | null): number {
  if (!weight) return 0;
  const { sizes, stateBytes } = weight;
  const keyBytes = meter.keyBytes - (meter.lobbyKeyBytes ?? 0);
  const ofMatch = meter.spent?.reduce((sum, one) => sum + one[1], 0) ?? 0;
  const logBytes = Math.min(ofMatch, meter.logBytes - meter.logBytesAtSnapshot);
  // A log holds the state twice: in its snapshot, and in its first entry.
  return Math.max((keyBytes + logBytes + 2 * stateBytes) / sizes.room, stateBytes / sizes.state);
}

/** The setting that a match has outgrown, if it has used `share` of what that allows. */
export function limitReached(room: StoredRoom, weight: Weight | null, settings: Settings, share = 1): string | null {
  if (spentBy(room.meter, NOBODY)[0] >= share * mostCommands(room, settings)) return "MAX_COMMANDS_PER_ROOM";
  return shareOfSize(room, weight) >= share ? "ROOM_BUDGET_MB" : null;
}

/** Refuses a person who has spent their part, well before the room would have to pause. */
export function refuseSpender(
  room: StoredRoom,
  playerId: string,
  weight: Weight | null,
  settings: Settings,
): Refusal | null {
  const { meter } = room;
  const { state } = room.record;
  const [commands, bytes] = spentBy(meter, playerId);
  if (commands >= mostCommands(room, settings)) return TOO_MUCH;
  if (!weight) return null;
  if (state.phase === "lobby") {
    if (bytes > weight.sizes.room * LOBBY_SHARE.each) return TOO_MUCH;
    const isNew = playerId !== state.hostId && seatOf(state, playerId) === null;
    return isNew && meter.logBytes + meter.keyBytes > weight.sizes.room * LOBBY_SHARE.all ? NO_NEWCOMERS : null;
  }
  if (weight.overBudget.includes(playerId)) return TOO_MUCH;
  // At an open table, whoever has sat longest is always far ahead of the newcomers.
  if (state.joinable || shareOfSize(room, weight) < 1 / 2) return null;
  const side = heldSeat(state, playerId)?.[1].side;
  const others = people(state).filter((seat) => seat.playerId !== playerId);
  const opponents = others.some((seat) => seat.side !== side) ? others.filter((seat) => seat.side !== side) : others;
  const isFarAhead = (seat: Seat): boolean => bytes > MOST_TIMES_AN_OPPONENT * spentBy(meter, seat.playerId)[1];
  return opponents.length > 0 && opponents.every(isFarAhead) ? TOO_MUCH : null;
}
