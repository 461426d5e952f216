// Who is winning changes with most moves. No move pays for that: a reader works it out, and leaves it for the next.
import type { RoomSummary } from "#shared/engine/protocol/room-lists.js";
import type { Core } from "#server/core/core.js";
import type { ListedRoom } from "#server/platform/store/store.js";

export type ListContext = Pick<Core, "logs" | "rooms" | "inBackground" | "report">;

/** As of the entry `head`. */
type Standing = Pick<RoomSummary, "outlook" | "score"> & { head: string };

const NONE: Standing = { outlook: null, score: null, head: "" };

export async function withStanding(context: ListContext, row: ListedRoom): Promise<RoomSummary> {
  const summary = JSON.parse(row.summary) as RoomSummary;
  if (summary.phase !== "playing") return { ...summary, outlook: null, score: null };
  const kept = row.standing === null ? NONE : (JSON.parse(row.standing) as Standing);
  // A room that cannot be read must not take the list with it.
  const fresh = kept.head === row.head ? null : await standingOf(context, summary, row.head).catch(context.report);
  const { outlook, score } = fresh ?? kept;
  return { ...summary, outlook, score };
}

async function standingOf(
  { logs, rooms, inBackground }: ListContext,
  { roomId, game: gameId }: RoomSummary,
  head: string,
): Promise<Standing | null> {
  const found = rooms.game(gameId);
  if (!found.ok || !found.game.outlook) return null;
  const room = rooms.get(roomId);
  const stored = room.stored?.head === head ? room.stored : await room.refresh();
  if (!stored) return null;
  const { outlook, board } = stored.record.state;
  const standing = { outlook, score: found.game.commentary?.score(board) ?? null, head: stored.head };
  inBackground(logs.keepStanding(roomId, JSON.stringify(standing)));
  return standing;
}
