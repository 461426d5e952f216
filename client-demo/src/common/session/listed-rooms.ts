import { useEffect, useState } from "preact/hooks";
import type { RoomListPage, RoomListQuery } from "#shared/engine/protocol/room-lists.js";
import { client } from "./session.js";

export interface ListedRooms {
  page?: RoomListPage;
  error?: string;
}

/** A page of the public rooms. The server sends it again whenever it changes, so nothing is polled. */
export function useListedRooms(query: RoomListQuery): ListedRooms {
  const key = JSON.stringify(query);
  const [listed, setListed] = useState<ListedRooms & { key: string }>({ key });
  useEffect(() => {
    return client.watchRooms(
      query,
      (page) => setListed({ key, page }),
      ({ message }) => setListed({ key, error: message }),
    );
  }, [key]);
  return listed.key === key ? listed : {};
}
