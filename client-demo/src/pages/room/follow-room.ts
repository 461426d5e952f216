import { type Signal, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { ErrorBody, Room } from "#sdk/index.js";
import { followNews } from "#client/common/lobby/news.js";
import { client } from "#client/common/session/session.js";

const ROOM_EVENTS = ["change", "presence", "chat", "rematchOffered", "rematchWithdrawn", "closed"] as const;

interface Followed {
  room?: Room;
  /** What has happened to this player in the lobby. */
  news?: Signal<string[]>;
  error?: ErrorBody;
}

let wantedRoomId: string | null = null;

/**
 * The room, made so that any component which reads it is drawn again when it changes. Drawing its parent again would
 * not do: a room changes in place, and a component that reads a signal is skipped while its props stay the same.
 */
function observe(room: Room): { observed: Room; stop(): void } {
  const revision = signal(0);
  const stops = ROOM_EVENTS.map((name) => room.on(name, () => revision.value++));
  const observed = new Proxy(room, {
    get(_, key) {
      void revision.value;
      const member: unknown = Reflect.get(room, key);
      return typeof member === "function" ? member.bind(room) : member;
    },
  });
  return { observed, stop: () => stops.forEach((stop) => stop()) };
}

/** Joins a room for as long as the component is shown. */
export function useRoom(roomId: string): Followed {
  const [followed, setFollowed] = useState<Followed>({});
  useEffect(() => {
    wantedRoomId = roomId;
    const joining = client.joinRoom(roomId).then((answer) => {
      if (!answer.ok) return setFollowed({ error: answer.error });
      const joined = observe(answer.room);
      // At once: the server's next change clears the record of why this player was away.
      const { news, stop: stopNews } = followNews(answer.room);
      setFollowed({ room: joined.observed, news });
      return { ...joined, stopNews };
    });
    return () => {
      if (wantedRoomId === roomId) wantedRoomId = null;
      void joining.then((joined) => {
        joined?.stop();
        joined?.stopNews();
        // The page may have come back to this room while the first join was on its way.
        if (wantedRoomId !== roomId && joined?.observed.closedReason === null) void joined.observed.leave();
      });
    };
  }, [roomId]);
  return followed;
}
