import { markOf } from "#shared/engine/protocol/accounts.js";
import type { RoomSummary } from "#shared/engine/protocol/messages.js";
import type { RoomState, Pause } from "#shared/engine/protocol/state.js";
import { hasSameSeats } from "#shared/engine/room/open-seats.js";
import { isDeserted } from "#shared/engine/room/attendance.js";
import type { Listing } from "#server/platform/store/store.js";
import { randomBelow } from "#server/platform/ids.js";
import { LONGEST_MATCH_MS } from "#server/platform/clock.js";

const LONGEST_STATUS = 200;

let lastOrder = 0;

/**
 * A place in the list above all that this process has given, or with `isLast` below all ordinary ones. The random part
 * keeps other processes' places apart.
 */
export function newListOrder(now: number, isLast: boolean): number {
  lastOrder = Math.max(lastOrder + 1, now * 1000 + randomBelow(1000));
  return isLast ? lastOrder - LONGEST_MATCH_MS * 1000 : lastOrder;
}

export function listName({ game = "", phase = "" }: { game?: string; phase?: string }): string {
  return `${game}/${phase}`;
}

/** A room is on a list for each way of filtering that finds it. */
function listsOf({ game, phase }: { game: string; phase: string }): string[] {
  return [{}, { game }, { phase }, { game, phase }].map(listName);
}

/** The list of the rooms that are paused for this reason, or for any. Private ones are on it too. */
export function pausedList(reason: Pause["reason"] | "any"): string {
  return `:paused/${reason}`;
}

function isListed(state: RoomState): boolean {
  return !state.options.private && state.phase !== "finished" && !isDeserted(state);
}

/** An outside game's board may have no status, or anything at all under that name. */
function statusOf({ board, phase }: RoomState): string {
  const status = (board as { status?: unknown } | null)?.status;
  if (typeof status === "string" && status !== "" && status.length <= LONGEST_STATUS) return status;
  return phase === "lobby" ? "Waiting for players." : "Under way.";
}

function summaryOf(roomId: string, state: RoomState): string | null {
  if (!isListed(state) && !state.paused) return null;
  const { game, phase, capacity, rated, paused, joinable } = state;
  const seats = Object.entries(state.seats).map(([seatId, { name, side, bot, ...seat }]) => ({
    seatId,
    playerId: seat.playerId,
    name,
    side,
    bot,
    ...markOf(seat),
  }));
  const summary: Omit<RoomSummary, "outlook" | "score"> = {
    roomId,
    game,
    phase,
    status: statusOf(state),
    seats,
    capacity,
    rated,
    paused: paused ?? undefined,
    joinable,
  };
  return JSON.stringify(summary);
}

/** What a command does to the room's row in the public lists. Most do nothing, and are told apart cheaply. */
export function listingChange(
  roomId: string,
  order: number,
  before: RoomState | null,
  after: RoomState,
): Listing | null {
  const isMove = before?.phase === "playing" && after.phase === "playing" && before.paused === after.paused;
  if (isMove && hasSameSeats(before, after) && statusOf(before) === statusOf(after)) return null;
  const summary = summaryOf(roomId, after);
  if (summary === (before && summaryOf(roomId, before))) return null;
  const paused = after.paused ? [pausedList("any"), pausedList(after.paused.reason)] : [];
  return { order, summary, lists: isListed(after) ? [...listsOf(after), ...paused] : paused };
}
