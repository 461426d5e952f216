import "#client/common/room/room.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { lastRooms } from "#client/design/preferences.js";
import { Lobby } from "#client/pages/lobby/lobby.js";
import { LiveMatch } from "#client/pages/match/live-match.js";
import { ReplayPage } from "#client/pages/replay/replay-page.js";
import { client } from "#client/common/session/session.js";
import { RoomExpired, Waiting, isNoSuchRoom } from "#client/common/page/message-screen.js";
import { WithScreens } from "#client/common/games/with-screens.js";
import { useRoom } from "./follow-room.js";

/** Lets the home page offer the way back to a seat, for as long as there is one to go back to. */
function rememberSeat(roomId: string, room: Room | null): void {
  const { [client.playerId]: last, ...others } = lastRooms.peek();
  if (room?.seatId && room.state.phase !== "finished") {
    lastRooms.value = { ...others, [client.playerId]: { roomId, game: room.state.game } };
  } else if (last?.roomId === roomId) lastRooms.value = others;
}

/** `/room/:id`: the lobby, then the match, and for whoever comes after the end, the replay. */
export function RoomPage({ roomId }: { roomId: string }): JSX.Element {
  const { room, error } = useRoom(roomId);
  const gone = isNoSuchRoom(error) || Boolean(room?.closedReason);
  const cameLate = useRef<boolean | null>(null);
  useEffect(() => {
    if (room || gone) rememberSeat(roomId, gone ? null : (room ?? null));
  }, [gone, room?.seatId, room?.state.phase]);

  if (gone && room?.state.phase !== "finished") return <RoomExpired />;
  if (!room) return <Waiting error={error} />;
  cameLate.current ??= room.state.phase === "finished" && room.seatId === null;
  if (cameLate.current) return <ReplayPage roomId={roomId} />;
  return (
    <WithScreens game={room.state.game}>
      {(game) => (room.state.phase === "lobby" ? <Lobby {...{ room, game }} /> : <LiveMatch {...{ room, game }} />)}
    </WithScreens>
  );
}
