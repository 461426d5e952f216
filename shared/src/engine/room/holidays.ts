// A slow game's deadline always has the holidays of those on turn in it, so nothing else needs to know of them.
import type { RoomState } from "#shared/engine/protocol/state.js";
import { type RoomRecord, type Change, unchanged } from "./record.js";
import { withSeat } from "./seats.js";

type Clocked = Pick<RoomState, "turn" | "seats">;

/** When the turn's clock next runs. A secret turn waits for anyone's holiday, or it would show whose turn it is. */
export function clockRunsFrom({ turn, seats }: Clocked, now: number): number {
  const seatIds = turn?.secret ? Object.keys(seats) : (turn?.seatIds ?? []);
  return seatIds.reduce((latest, seatId) => Math.max(latest, seats[seatId]?.holidayUntil ?? 0), now);
}

export function withHoliday(record: RoomRecord, seatId: string, until: number, now: number): Change {
  const { turn, seats } = record.state;
  const seat = seats[seatId];
  if (!turn || !seat || Math.max(now, seat.holidayUntil ?? 0) === Math.max(now, until)) return unchanged(record);
  const { state, secret } = withSeat(record, seatId, { ...seat, holidayUntil: until });
  const deadline = turn.deadline && turn.deadline + clockRunsFrom(state, now) - clockRunsFrom(record.state, now);
  const message =
    until > now ? `${seat.name} is on holiday, and their clock stands still.` : `${seat.name} is back from holiday.`;
  return {
    ok: true,
    record: { state: { ...state, turn: { ...turn, deadline } }, secret },
    events: [{ type: "holiday", seatId, until, message }],
  };
}
