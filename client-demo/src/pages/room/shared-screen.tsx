import "./shared-screen.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { resultSentence } from "#shared/engine/room/result-words.js";
import { Button, PlayerName, inReadingOrder } from "#client/design/index.js";
import type { MatchState } from "#client/common/games/game-ui.js";
import { type LoadedGame, WithScreens } from "#client/common/games/with-screens.js";
import { navigate } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { Banks, TurnClock } from "#client/common/room/clocks.js";
import { whoseTurn } from "#client/common/room/line-up.js";
import { useRecentEvents } from "#client/common/room/recent-events.js";
import { type Step, eventsOf, latestOf, merged } from "#client/common/room/steps.js";
import { WatchedBoard } from "#client/common/room/watched-board.js";
import { announced } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { QrCode } from "#client/pages/lobby/qr-code.js";
import { isAwaitedAsHost, takesPlayers } from "#client/pages/lobby/roles.js";
import { RoomCode } from "#client/pages/lobby/room-code.js";
import { stillAwaited } from "#client/pages/lobby/waiting-for.js";
import { useRoom } from "./follow-room.js";

interface Shown {
  room: Room;
  game: LoadedGame;
}

function Gathering({ room, game: { card } }: Shown): JSX.Element {
  const { seats, hostReady } = room.state;
  return (
    <div class="gathering-room">
      <ul aria-label="Who has come">
        {Object.entries(seats).map(([seatId, seat]) => (
          <li key={seatId} class="appear">
            <PlayerName of={seat} />
            <span class={seat.ready ? "good" : "muted"}>{seat.ready ? "Ready" : "Not ready"}</span>
          </li>
        ))}
      </ul>
      <p role="status">{stillAwaited(room, card)}</p>
      {room.seatId !== null && takesPlayers(room) && (
        <Button onClick={() => announced(room.leaveSeat())}>Free this device's seat</Button>
      )}
      {isAwaitedAsHost(room, card) && (
        <Button
          kind={hostReady ? "plain" : "primary"}
          onClick={() => announced(hostReady ? room.unready() : room.ready())}
        >
          {hostReady ? "Wait for more players" : "Start when all are ready"}
        </Button>
      )}
    </div>
  );
}

/** It gets only the public state. A seat's events may be secret, and nothing marks those that are, so it gets none. */
function PublicBoard({ room, game: { screens } }: Shown): JSX.Element {
  const state = room.state as MatchState;
  const { recent, show } = useRecentEvents(screens);
  const [steps, setSteps] = useState<Step[]>([]);
  useLayoutEffect(() => {
    let wasSeated = room.seatId !== null;
    return room.on("change", (step) => {
      const isPublic = !wasSeated && room.seatId === null && !step.isSnapshot;
      wasSeated = room.seatId !== null;
      if (isPublic) show(step.events);
      setSteps((earlier) => (isPublic ? merged(earlier, [step]) : []));
    });
  }, [room]);
  const { result } = state;
  return (
    <>
      <div class="shared-caption">
        <p role="status">
          <b>
            {result
              ? inReadingOrder(resultSentence({ ...state, result }, screens.judge?.commentary))
              : whoseTurn(state)}
          </b>{" "}
          <span class="muted">{inReadingOrder(latestOf(steps))}</span>
        </p>
        <TurnClock state={state} />
      </div>
      <Banks state={state} />
      <WatchedBoard
        {...{ state, screens, recent }}
        at={{ roomId: room.id, version: room.version }}
        past={eventsOf(steps)}
        why="This is the shared screen."
      />
    </>
  );
}

function Stage({ room, game, lastResult }: Shown & { lastResult?: string }): JSX.Element {
  useTitle(`${game.card.title} on a shared screen`);
  return (
    <div class="shared-screen">
      <div class="room-main">
        {lastResult && <p class="shared-caption">{lastResult}</p>}
        {room.state.phase === "lobby" ? <Gathering {...{ room, game }} /> : <PublicBoard {...{ room, game }} />}
      </div>
      <div class="shared-invite">
        <h1>{game.card.title}</h1>
        {takesPlayers(room) ? <RoomCode room={room} /> : <p class="muted">Scan to open this match</p>}
        <QrCode url={shareUrl(`/room/${room.id}`)} />
      </div>
    </div>
  );
}

/** The screen moves on only once the next match starts: until then its offer may give way to another. */
function NextLobby({ roomId, ...last }: Shown & { roomId: string }): JSX.Element {
  const { room } = useRoom(roomId);
  const hasBegun = room !== undefined && room.state.phase !== "lobby";
  useEffect(() => {
    if (hasBegun) navigate(`/room/${roomId}?screen`, { replace: true });
  }, [hasBegun]);
  const { state } = last.room;
  if (!room || hasBegun || !state.result) return <Stage {...last} />;
  const lastResult = resultSentence({ ...state, result: state.result }, last.game.screens.judge?.commentary);
  return <WithScreens game={room.state.game}>{(game) => <Stage {...{ room, game, lastResult }} />}</WithScreens>;
}

/** `/room/:id?screen`: what everyone in the room may see, while their phones are the controllers. */
export function SharedScreen(shown: Shown): JSX.Element {
  const next = shown.room.rematchOffer?.nextRoomId;
  return next ? <NextLobby key={next} roomId={next} {...shown} /> : <Stage {...shown} />;
}
