import "./my-rooms.css";
import "#client/design/room-rows.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MyRoom } from "#sdk/index.js";
import { Button, Icon, Panel, PlayerName, icon } from "#client/design/index.js";
import { cardOf, titleOf } from "#client/common/games/registry.js";
import { NotificationSwitch } from "#client/common/notifications/notification-switch.js";
import { useSecondsLeft } from "#client/common/page/countdown.js";
import { lazily } from "#client/common/page/lazily.js";
import { client } from "#client/common/session/session.js";
import { timeLeft } from "#client/common/page/time.js";
import { myRooms } from "./my-rooms.js";

const SHOWN_AT_FIRST = 6;
const HolidaySwitch = lazily(async () => (await import("./holiday.js")).HolidaySwitch);

function TimeLeft({ deadline }: { deadline: number }): JSX.Element {
  const { seconds, isPaused } = useSecondsLeft(deadline);
  return (
    <>
      {" "}
      · {timeLeft(seconds)} left{isPaused && " (paused)"}
    </>
  );
}

function Row({ roomId, game, phase, isMyTurn, awaitsReady, daily, deadline, others, paused }: MyRoom): JSX.Element {
  const wait = paused ? "Paused" : phase === "lobby" ? "In the lobby" : "Their turn";
  return (
    <li>
      <a class={`room-link ${isMyTurn || awaitsReady ? "my-turn" : ""}`} href={`/room/${roomId}`}>
        <span class="medallion">
          <Icon name={cardOf(game)?.icon ?? icon("wooden-door")} />
        </span>
        <span>
          <span class="sr-only">Back to your seat: </span>
          <b>{titleOf(game)}</b>
          {daily && `, the daily of ${daily}`}
          {others.map((other, at) => (
            <span key={at} class="muted">
              {at === 0 ? " with " : ", "}
              <PlayerName of={other} />
              {(other.holidayUntil ?? 0) > client.serverNow() && " (on holiday)"}
            </span>
          ))}
          <span class="room-link-players muted small">
            {isMyTurn || awaitsReady ? <b>{isMyTurn ? "Your turn" : "Waiting for you to get ready"}</b> : wait}
            {deadline !== null && <TimeLeft deadline={deadline} />}
          </span>
        </span>
        <span class="room-link-verb" aria-hidden="true">
          {isMyTurn ? "Move" : "Open"}
        </span>
      </a>
    </li>
  );
}

/** For the home page. With no games it takes no room. */
export function YourGames(): JSX.Element | null {
  const [showsAll, setShowsAll] = useState(false);
  const rooms = myRooms.value;
  if (rooms.length === 0) return null;
  return (
    <Panel title="Your games" icon="hourglass" class="your-games">
      <ul class="room-list">
        {(showsAll ? rooms : rooms.slice(0, SHOWN_AT_FIRST)).map((room) => (
          <Row key={room.roomId} {...room} />
        ))}
      </ul>
      {rooms.length > SHOWN_AT_FIRST && (
        <Button kind="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${rooms.length}`}
        </Button>
      )}
      {rooms.some(({ isSlow }) => isSlow) && (
        <>
          <NotificationSwitch />
          <HolidaySwitch />
        </>
      )}
    </Panel>
  );
}
