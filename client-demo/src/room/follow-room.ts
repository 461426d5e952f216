import { useEffect, useState } from "preact/hooks";
import type { ErrorBody, Room } from "#sdk/index.js";
import { client } from "../session/session.js";

let wantedRoomId: string | null = null;

/** Joins a room for as long as the component is shown, and draws it again whenever anything in the room changes. */
export function useRoom(roomId: string): { room?: Room; error?: ErrorBody } {
  const [followed, setFollowed] = useState<{ room?: Room; error?: ErrorBody }>({});
  useEffect(() => {
    wantedRoomId = roomId;
    const joining = client.joinRoom(roomId).then((answer) => {
      if (!answer.ok) return setFollowed({ error: answer.error });
      const { room } = answer;
      const redraw = (): void => setFollowed({ room });
      const stops = (["change", "presence", "chat", "rematchOffered", "closed"] as const).map((name) => {
        return room.on(name, redraw);
      });
      redraw();
      return { room, stops };
    });
    return () => {
      if (wantedRoomId === roomId) wantedRoomId = null;
      void joining.then((joined) => {
        for (const stop of joined?.stops ?? []) stop();
        // The page may have come back to this room while the first join was on its way.
        if (wantedRoomId !== roomId && joined?.room.closedReason === null) void joined.room.leave();
      });
    };
  }, [roomId]);
  return followed;
}
