import { z } from "zod";
import type { RoomListQuery } from "#shared/engine/protocol/room-lists.js";
import type { Refusal } from "#shared/engine/core/outcome.js";
import { roomListQuery } from "#shared/engine/protocol/requests.js";
import { paging } from "#server/core/routes.js";
import { PAUSE_REASONS } from "#server/core/scheduler/pauses.js";
import { defineFeature } from "#server/core/feature.js";
import { pausedList } from "#server/core/rooms/listing.js";
import { RoomLists } from "./room-lists.js";
import { ListWatchers } from "./list-watchers.js";

const ofPausedRooms = paging.extend({ paused: z.enum([...PAUSE_REASONS, "any"]).optional() });

/** The public lobbies and running matches, newest first. */
export const roomLists = defineFeature("roomLists", (core) => {
  const lists = new RoomLists(core);
  const watchers = new ListWatchers(lists, core);
  const refuseGame = ({ game }: RoomListQuery): Refusal | null => {
    const found = game === undefined ? null : core.rooms.game(game);
    return found?.ok === false ? found : null;
  };
  return {
    events: {
      watchRooms: (query, { session }) => refuseGame(query) ?? watchers.watch(session, query),
      unwatchRooms({ listId }, { session }) {
        watchers.unwatch(session, listId);
        return { ok: true };
      },
    },
    routes: {
      "GET /rooms"(request) {
        const query = request.query(roomListQuery(z.coerce.number()));
        return refuseGame(query) ?? lists.page(query);
      },
      "GET /admin/rooms"({ query }) {
        const { cursor, limit, paused } = query(ofPausedRooms);
        return lists.page({ limit, cursor: cursor?.toString() }, paused && pausedList(paused));
      },
    },
    feeds: { roomLists: { disconnected: (session) => watchers.disconnected(session) } },
  };
});
