import type { RoomSummary } from "#shared/engine/protocol/messages.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import type { Append, RoomLogs } from "#server/store/store.js";

const ROWS_AT_ONCE = 200;
const MOST_READS_PER_PAGE = 10;

let lastOrder = 0;

/** A place in the list above all that this process has given. The random part keeps other processes' places apart. */
export function newListOrder(now: number): number {
  return (lastOrder = Math.max(lastOrder + 1, now * 1000 + Math.floor(Math.random() * 1000)));
}

function statusOf({ board }: RoomState): string {
  return (board as { status?: string } | null)?.status ?? "Waiting for players.";
}

function summaryOf(roomId: string, state: RoomState): string | null {
  if (state.options.private || state.phase === "finished") return null;
  const { game, phase, capacity, rated } = state;
  const seats = Object.values(state.seats).map(({ name, side, bot }) => ({ name, side, bot }));
  return JSON.stringify({ roomId, game, phase, status: statusOf(state), seats, capacity, rated } satisfies RoomSummary);
}

/** What a command does to the room's row in the public list. Most do nothing, and are told apart cheaply. */
export function listingChange(
  roomId: string,
  order: number,
  before: RoomState | null,
  after: RoomState,
): Append["listing"] {
  if (before?.phase === "playing" && after.phase === "playing" && statusOf(before) === statusOf(after)) return null;
  const summary = summaryOf(roomId, after);
  return summary === (before && summaryOf(roomId, before)) ? null : { order, summary };
}

export interface ListQuery {
  game?: string;
  phase?: string;
  limit: number;
  cursor?: number;
}

/** Public lobbies and running matches, newest first. A page may come short of its limit and still have a `next`. */
export async function listRooms(
  logs: RoomLogs,
  query: ListQuery,
): Promise<{ rooms: RoomSummary[]; next: string | null }> {
  const rooms: RoomSummary[] = [];
  const count = query.game || query.phase ? ROWS_AT_ONCE : query.limit + 1;
  let before = query.cursor ?? Number.MAX_SAFE_INTEGER;
  for (let reads = 0; reads < MOST_READS_PER_PAGE; reads++) {
    const rows = await logs.list(before, count);
    for (const { order, summary } of rows) {
      const room = JSON.parse(summary) as RoomSummary;
      if ((query.game ?? room.game) === room.game && (query.phase ?? room.phase) === room.phase) {
        if (rooms.length === query.limit) return { rooms, next: String(before) };
        rooms.push(room);
      }
      before = order;
    }
    if (rows.length < count) return { rooms, next: null };
  }
  return { rooms, next: String(before) };
}
