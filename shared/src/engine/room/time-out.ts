import type { Match, MatchEvent } from "#shared/engine/driver/game.js";
import type { Turn, Seat } from "#shared/engine/protocol/state.js";
import { MISSED_TURNS_TO_FORFEIT } from "#shared/engine/protocol/limits.js";
import type { RoomRecord } from "./record.js";
import { outOfBank } from "./clocks.js";
import { seatsOnTurn } from "./seat-view.js";
import { withWithdrawals } from "./aborting.js";

/** What a match does when its turn's clock runs out: the record for `afterPlay` to go on from, and the events. */
export function timeOut(match: Match, record: RoomRecord): { record: RoomRecord; events: MatchEvent[] } {
  const { state } = record;
  const turn = state.turn as Turn;
  const flagged = outOfBank(state);
  const late = flagged.length > 0 ? flagged : seatsOnTurn(record);
  const seats = { ...state.seats };
  const events: MatchEvent[] = [];
  const forfeited: string[] = [];

  for (const seatId of late) {
    const seat = seats[seatId] as Seat;
    // A secret turn is never counted as missed, since a count or a forfeit would show whose it was.
    const missed = seat.missed + (turn.secret || flagged.length > 0 ? 0 : 1);
    seats[seatId] = { ...seat, missed };
    const event = { type: "timedOut", seatId, missed, message: `${seat.name} runs out of time.` };
    events.push(turn.secret ? { ...event, onlyFor: [seatId] } : event);
    const isOut = flagged.length > 0 || (!turn.secret && missed >= MISSED_TURNS_TO_FORFEIT);
    if (!isOut || match.result() !== null) continue;
    const outcome = match.withdraw(seatId, "forfeit", flagged.length > 0);
    if (!outcome.ok) continue;
    events.push(...outcome.events);
    forfeited.push(seatId);
  }

  if (flagged.length > 0) return { record: withWithdrawals(record, forfeited), events };
  if (match.turn()?.number === turn.number) events.push(...match.timeOut());
  if (match.result()?.reason === "forfeit") forfeited.push(...late);
  // With no deadline, the clock starts again even if the game has stayed in this turn.
  const next = { ...record, state: { ...state, seats, turn: { ...turn, deadline: null } } };
  return { record: withWithdrawals(next, forfeited), events };
}
