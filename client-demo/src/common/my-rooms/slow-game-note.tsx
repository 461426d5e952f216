import "./my-rooms.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { NotificationSwitch } from "#client/common/notifications/notification-switch.js";
import { dismissNotification } from "#client/common/notifications/push.js";
import { client } from "#client/common/session/session.js";
import { dayAndTime } from "#client/common/page/time.js";
import { slowRoom } from "./my-rooms.js";

/** For a seated player who has nothing to do in a slow game: they may go, and can be called back. */
export function SlowGameNote({ roomId }: { roomId: string }): JSX.Element | null {
  const room = slowRoom(roomId);
  useEffect(() => void (room && dismissNotification(roomId)), [roomId, room?.isMyTurn]);
  if (!room || room.isMyTurn) return null;
  return (
    <div class="panel slow-game-note">
      {room.others.map(
        ({ name, holidayUntil = 0 }) =>
          holidayUntil > client.serverNow() && (
            <p key={name}>
              {name} is on holiday until {dayAndTime(holidayUntil)}, and their clock stands still.
            </p>
          ),
      )}
      <p>
        This is a slow game. {room.phase === "lobby" ? "Once you are ready, you" : "You"} can close this page, and find
        it again under Your games on the home page.
      </p>
      <NotificationSwitch />
    </div>
  );
}
