import type { JSX } from "preact";
import { type RoomState, bankLeft, runningBanks } from "#shared/engine/protocol/state.js";
import { Countdown, HURRY_SECONDS, useServerNow } from "#client/common/page/countdown.js";
import { timeLeft } from "#client/common/page/time.js";

/** The clock of this turn, unless it is a chess clock's. One that had run out before a pause starts afresh after it. */
export function TurnClock({ state }: { state: RoomState }): JSX.Element | null {
  const { turn, paused } = state;
  if (!turn?.deadline || runningBanks(state).length > 0) return null;
  if (!paused) return <Countdown deadline={turn.deadline} />;
  const seconds = Math.ceil((turn.deadline - paused.since) / 1000);
  return seconds > 0 ? (
    <span class="clock" role="timer">
      {timeLeft(seconds)}
    </span>
  ) : null;
}

interface BankProps {
  state: RoomState;
  /** The viewer's own seat. */
  seatId?: string | null;
  /** Shows what each had when the turn began. */
  isReplay?: boolean;
}

function BankList({ state, seatId: own, isReplay }: BankProps): JSX.Element {
  const now = useServerNow();
  const running = state.paused ? [] : runningBanks(state);
  return (
    <ul class="banks" aria-label="Clocks">
      {Object.entries(state.seats).map(([seatId, { name, bankMs }]) => {
        const seconds = Math.ceil(((isReplay ? bankMs : bankLeft(state, seatId, now)) ?? 0) / 1000);
        return (
          <li key={seatId} class={running.includes(seatId) ? "ticking" : undefined}>
            <bdi>{seatId === own ? "You" : name}</bdi>{" "}
            <span class={`clock ${seconds <= HURRY_SECONDS ? "bad" : ""}`} role="timer" aria-live="off">
              {timeLeft(seconds)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** Each seat's chess clock, in a room that has them. */
export function Banks(props: BankProps): JSX.Element | null {
  return Object.values(props.state.seats).some(({ bankMs }) => bankMs !== undefined) ? <BankList {...props} /> : null;
}
