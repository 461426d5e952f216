// What the server does to a room by itself, with no help from the game.
import { refuse } from "#shared/engine/core/outcome.js";
import { type Pause, turnMs } from "#shared/engine/protocol/state.js";
import {
  type RoomRecord,
  type RoomCommand,
  type Change,
  unchanged,
  type Timer,
  type Outage,
  type Intervention,
} from "./record.js";
import { eraseName } from "./erased-names.js";
import { pauseSentence } from "./result-words.js";
import { isSlow } from "./options.js";
import { withNoWinner } from "./outlook.js";
import { settleLoans } from "./loans.js";
import { TIME_TO_RECONNECT_MS, withPlayStopped } from "./clocks.js";
import { withHoliday } from "./holidays.js";

const COUNTDOWN_AFTER_PAUSE_MS = 60_000;
const OVER = refuse("WRONG_PHASE", "The match is over.");
const TIME_GIVEN_BACK = {
  type: "clockExtended",
  message: "The server could take no moves for a while, and the lost time is back on the clock.",
};

/** Null for a command that is not an `Intervention`. */
export function intervene(record: RoomRecord, command: RoomCommand, now: number): Change | null {
  const { phase, paused } = record.state;
  switch (command.type) {
    case "giveTimeBack": {
      const repaid = withTimeBack(record, command.outages);
      return repaid === record ? unchanged(record) : { ok: true, record: repaid, events: [TIME_GIVEN_BACK] };
    }
    case "pause":
      if (phase === "finished") return OVER;
      return paused?.reason === command.reason ? unchanged(record) : pause(record, command, now);
    case "resume":
      return paused ? resume(record, paused, now) : unchanged(record);
    case "halt":
      return phase === "playing" ? halt(record, command.reason, command.message) : OVER;
    case "settleLoans":
      return settleLoans(record, command);
    case "holiday":
      return withHoliday(record, command.seatId, command.until, paused?.since ?? now);
    case "eraseName":
      return eraseName(record, command.playerId);
    default:
      return null;
  }
}

/** A wait that has run since `since`, made longer by what these outages took from it. The very same one if nothing. */
export function afterOutages(wait: Timer, outages: Outage[]): Timer {
  for (const { from, to } of outages) {
    if (to <= wait.since || from >= wait.due) continue;
    wait = { due: wait.due + to - Math.max(from, wait.since) + TIME_TO_RECONNECT_MS, since: to };
  }
  return wait;
}

/** The very same record if the outages took nothing from it, or that has been given back. */
export function withTimeBack(record: RoomRecord, outages: Outage[]): RoomRecord {
  return record.state.paused ? record : withWaits(record, (wait) => afterOutages(wait, outages));
}

/** The same for its time of play too. A command that can see the time must come after this. */
export function afterAllOutages(record: RoomRecord, outages: Outage[]): RoomRecord {
  return record.state.paused ? record : withPlayStopped(withTimeBack(record, outages), outages);
}

/** Changes all that the match is waiting for: its turn's clock, and its timers. */
function withWaits(record: RoomRecord, change: (wait: Timer, isClock: boolean) => Timer): RoomRecord {
  let { state, secret } = record;
  if (state.turn?.deadline) {
    const { deadline } = state.turn;
    const clock = { due: deadline, since: Math.max(secret.repaidUntil, deadline - turnMs(state)) };
    const { due, since } = change(clock, true);
    if (due !== deadline) {
      state = { ...state, turn: { ...state.turn, deadline: due } };
      secret = { ...secret, repaidUntil: since };
    }
  }
  for (const [name, timer] of Object.entries(secret.timers ?? {})) {
    const changed = change(timer, false);
    if (changed !== timer) secret = { ...secret, timers: { ...secret.timers, [name]: changed } };
  }
  return secret === record.secret ? record : { state, secret };
}

function pause(record: RoomRecord, { reason, outages, failed }: Intervention & { type: "pause" }, now: number): Change {
  const { state, secret } = afterAllOutages(record, outages);
  const paused = { reason, since: state.paused?.since ?? now };
  return {
    ok: true,
    record: { state: { ...state, paused }, secret: { ...secret, failed } },
    events: [{ type: "paused", reason, message: pauseSentence(paused) }],
  };
}

/** A clock or a countdown that had run out starts again, as the trouble may have been what kept the player. */
function resume(record: RoomRecord, { since }: Pause, now: number): Change {
  const { state, secret } = withWaits(withPlayStopped(record, [{ from: since, to: now }]), ({ due }, isClock) => {
    const left = due > since ? due - since : isClock ? turnMs(record.state) : 0;
    return { due: now + left + TIME_TO_RECONNECT_MS, since: now };
  });
  const countdown = Math.max(COUNTDOWN_AFTER_PAUSE_MS, isSlow(state.options) ? turnMs(state) : 0);
  const lobby = state.lobby?.readyBy ? { lobby: { ...state.lobby, readyBy: now + countdown } } : null;
  return {
    ok: true,
    record: { state: { ...state, ...lobby, paused: null }, secret: { ...secret, failed: undefined } },
    events: [{ type: "resumed", message: "The match goes on." }],
  };
}

/** Nobody wins, and no rating changes. */
export function halt({ state, secret }: RoomRecord, reason: string, message: string): Change {
  const result = { winner: null, reason, winners: [] };
  const outlook = state.outlook ? withNoWinner(state.outlook, message) : null;
  const over = { phase: "finished", rated: false, abortable: false, turn: null, result, outlook } as const;
  return {
    ok: true,
    record: {
      state: { ...state, ...over, ...(state.paused && { paused: null }) },
      secret: { ...secret, timers: undefined, failed: undefined },
    },
    events: [{ type: "halted", reason, message }],
  };
}
