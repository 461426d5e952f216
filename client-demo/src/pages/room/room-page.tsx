import "#client/common/room/room.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Lobby } from "#client/pages/lobby/lobby.js";
import { LiveMatch } from "#client/pages/match/live-match.js";
import { ReplayPage } from "#client/pages/replay/replay-page.js";
import { RoomExpired, Waiting, isNoSuchRoom } from "#client/common/page/message-screen.js";
import { WithScreens } from "#client/common/games/with-screens.js";
import { lazily } from "#client/common/page/lazily.js";
import { address } from "#client/common/page/router.js";
import { useRoom } from "./follow-room.js";

const SharedScreen = lazily(async () => (await import("./shared-screen.js")).SharedScreen, <Waiting />);

/** `/room/:id`: the lobby, then the match, and for whoever comes after the end, the replay. */
export function RoomPage({ roomId }: { roomId: string }): JSX.Element {
  const { room, news, error } = useRoom(roomId);
  const gone = isNoSuchRoom(error) || Boolean(room?.closedReason);
  const cameLate = useRef<boolean | null>(null);

  if (gone && room?.state.phase !== "finished") return <RoomExpired wasClosed={room?.closedReason === "closed"} />;
  if (!room) return <Waiting error={error} />;
  const isShared = address.value.searchParams.has("screen");
  cameLate.current ??= room.state.phase === "finished" && room.seatId === null;
  if (cameLate.current && !isShared) return <ReplayPage roomId={roomId} />;
  return (
    <WithScreens game={room.state.game} state={room.state}>
      {(game) =>
        isShared ? (
          <SharedScreen {...{ room, game }} />
        ) : room.state.phase === "lobby" ? (
          <Lobby {...{ room, game }} news={news?.value ?? []} />
        ) : (
          <LiveMatch {...{ room, game }} />
        )
      }
    </WithScreens>
  );
}
