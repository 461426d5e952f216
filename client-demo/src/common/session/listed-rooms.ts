import type { RoomSummary as Row } from "#sdk/index.js";
import type { Score } from "#shared/engine/driver/commentary.js";
import type { Outlook } from "#shared/engine/protocol/state.js";
import { useFetched } from "./fetched.js";

export type RoomSummary = Row & { outlook?: Outlook | null; score?: Score | null };

export interface ListedRooms {
  page?: { rooms: RoomSummary[]; next: string | null };
  error?: string;
}

/** A page of the public rooms. */
export function useListedRooms(query: { game?: string; phase: string; limit: number; cursor?: string }): ListedRooms {
  const search = new URLSearchParams(JSON.parse(JSON.stringify(query)));
  const { value, error } = useFetched<ListedRooms["page"]>(`/api/rooms?${search}`, { everyMs: 3000 });
  return { page: value, error: error?.message };
}
