// What the server does to a match by itself, with no help from the game.
import { refuse } from "#shared/engine/core/outcome.js";
import type { Turn } from "#shared/engine/protocol/state.js";
import { withNoWinner } from "./outlook.js";
import type { Change, RoomRecord, Timer } from "./record.js";

const TIME_GIVEN_BACK = {
  type: "clockExtended",
  message: "The server was away, and the lost time is back on the clock.",
};

export function extendClock({ state, secret }: RoomRecord, deadline: number, repaidUntil: number): Change {
  const turn = { ...(state.turn as Turn), deadline };
  return {
    ok: true,
    record: { state: { ...state, turn }, secret: { ...secret, repaidUntil } },
    events: [TIME_GIVEN_BACK],
  };
}

export function delayTimer({ state, secret }: RoomRecord, name: string, wasDue: number, timer: Timer): Change {
  if (secret.timers?.[name]?.due !== wasDue) return refuse("STALE_TURN", "That timer has been changed.");
  const timers = { ...secret.timers, [name]: timer };
  return { ok: true, record: { state, secret: { ...secret, timers } }, events: [TIME_GIVEN_BACK] };
}

/** Nobody wins, and no rating changes. */
export function halt({ state, secret }: RoomRecord, reason: string, message: string): Change {
  const result = { winner: null, reason, winners: [] };
  const outlook = state.outlook ? withNoWinner(state.outlook, message) : null;
  return {
    ok: true,
    record: {
      state: { ...state, phase: "finished", rated: false, abortable: false, turn: null, result, outlook },
      secret: { ...secret, timers: undefined },
    },
    events: [{ type: "halted", reason, message }],
  };
}
