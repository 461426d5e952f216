// The rules of an arranged lobby: nobody is started without being there, and nobody waits for ever.
import type { Game } from "#shared/engine/driver/game.js";
import type { Absence, ArrangedLobby } from "#shared/engine/protocol/matchmaking.js";
import { type GameEvent, type RoomState, type Seat, seatOf } from "#shared/engine/protocol/state.js";
import { isSlow } from "./options.js";
import type { AttendanceCommand, Change, LobbyCommand, RoomRecord } from "./record.js";
import { heldSeat, people, withSeat, withoutSeat } from "./seats.js";

type Done = Change & { ok: true };

const GONE: Record<Absence["reason"], string> = {
  left: "has left",
  lost: "has lost their connection",
  searching: "is looking for another match",
  playing: "has begun another match",
};

/** The lobby as one that the server arranged. With `readyBy`, whoever is not ready by then loses their seat. */
export function arranged(record: RoomRecord, readyBy: number | null = null): RoomRecord {
  return { ...record, state: { ...record.state, lobby: { readyBy, absent: {}, letDown: false } } };
}

/** A ready stands without its player in a tournament, and in a slow match whose lobby has no countdown. */
function asksForPresence({ lobby, options, tournament }: RoomState): boolean {
  if (tournament) return false;
  return lobby !== undefined && (lobby.readyBy !== null || lobby.letDown || !isSlow(options));
}

/** Whether this is a rematch's lobby that whoever asked for it has left, with nobody else ready. They may come back. */
export function isDeserted(state: RoomState): boolean {
  const hasGone = ({ playerId }: Seat): boolean => state.lobby?.absent[playerId]?.until === null;
  return (
    state.rematch === true &&
    state.lobby !== undefined &&
    people(state).some(hasGone) &&
    !people(state).some(({ ready }) => ready)
  );
}

/** Whether someone's ready depends on their being there, so that the server must keep looking. */
export function needsRollCall(state: RoomState): boolean {
  return (
    asksForPresence(state) && people(state).some(({ ready, playerId }) => ready || state.lobby?.absent[playerId]?.until)
  );
}

export function takeAttendance(record: RoomRecord, command: AttendanceCommand, now: number): Done {
  let change: Done = { ok: true, record, events: [] };
  if (!record.state.lobby || !asksForPresence(record.state)) return change;
  if (command.type === "comeBack") return comeBack(change, command.playerId, now);
  if (command.type === "stepAway") return stepAway(change, command);

  for (const { playerId, ready } of people(record.state)) {
    const absence = record.state.lobby.absent[playerId];
    if (!absence) {
      const isMissed = ready && !command.present.includes(playerId);
      if (isMissed) change = withAbsence(change, playerId, { reason: "lost", until: command.backBy });
    } else if (absence.until !== null && absence.reason === "lost" && command.present.includes(playerId)) {
      change = withAbsence(change, playerId, null);
    } else if (absence.until !== null && absence.until <= now) {
      change = stepAway(change, { playerId, absence: { ...absence, until: null } });
    }
  }
  const { readyBy } = record.state.lobby;
  if (readyBy === null || readyBy > now) return change;
  return (command.readyBy ?? 0) > now ? withLobby(change, { readyBy: command.readyBy }) : unseatLatecomers(change);
}

/** What any change to an arranged lobby brings with it. */
export function afterLobbyChange(game: Game, change: Done, command: LobbyCommand): Done {
  const { state } = change.record;
  if (!state.lobby || state.tournament) return change;
  if (command.type === "setOptions") return withLobby(change, { absent: {}, readyBy: null });
  for (const playerId of Object.keys(state.lobby.absent)) {
    const hasSpoken = (command.type === "ready" || command.type === "unready") && command.playerId === playerId;
    if (hasSpoken || seatOf(state, playerId) === null) change = withAbsence(change, playerId, null);
  }
  if (state.lobby.readyBy === null || people(state).length >= (game.quickMatch?.sides.length ?? 0)) return change;

  // Whoever is left agreed to play these players, and not whoever comes next, or alone.
  for (const { playerId } of people(state)) change = withReady(change, playerId, false);
  const absent = Object.entries(change.record.state.lobby?.absent ?? {}).map(([playerId, { reason }]) => [
    playerId,
    { reason, until: null },
  ]);
  const event = { type: "letDown", message: "The match is off. Whoever is still here goes to the front of the queue." };
  return withEvent(withLobby(change, { readyBy: null, letDown: true, absent: Object.fromEntries(absent) }), event);
}

function stepAway(change: Done, away: { playerId: string; absence: Absence; readyBy?: number }): Done {
  const { playerId, absence, readyBy = Infinity } = away;
  const { state } = change.record;
  const [seatId, seat] = heldSeat(state, playerId) ?? [];
  if (!seat || !state.lobby) return change;
  // Only a ready can be kept for someone.
  const until = seat.ready ? absence.until : null;
  const known = state.lobby.absent[playerId];
  if (known?.reason === absence.reason && known.until === until) return change;
  let next = withAbsence(withReady(change, playerId, false), playerId, { reason: absence.reason, until });
  if (readyBy < (state.lobby.readyBy ?? -Infinity)) next = withLobby(next, { readyBy });
  if (known && !seat.ready) return next;
  const message = `${seat.name} ${GONE[absence.reason]}${seat.ready ? ", and is no longer ready" : ""}.`;
  return withEvent(next, { type: seat.ready ? "unready" : "steppedAway", seatId, reason: absence.reason, message });
}

function comeBack(change: Done, playerId: string, now: number): Done {
  const absence = change.record.state.lobby?.absent[playerId];
  const [seatId, seat] = heldSeat(change.record.state, playerId) ?? [];
  if (!absence || !seat) return change;
  const back = withAbsence(change, playerId, null);
  if (seat.ready || (absence.until ?? 0) < now) return back;
  return withEvent(withReady(back, playerId, true), { type: "ready", seatId, message: `${seat.name} is ready.` });
}

function unseatLatecomers(change: Done): Done {
  for (const [seatId, { playerId, name, ready }] of Object.entries(change.record.state.seats)) {
    if (ready) continue;
    const event = { type: "seatLeft", seatId, playerId, reason: "late", message: `${name} was not ready in time.` };
    change = withEvent({ ...change, record: withoutSeat(change.record, seatId) }, event);
  }
  const { state, secret } = change.record;
  const heir = seatOf(state, state.hostId) === null ? people(state)[0] : undefined;
  return heir ? { ...change, record: { state: { ...state, hostId: heir.playerId }, secret } } : change;
}

function withEvent(change: Done, event: GameEvent): Done {
  return { ...change, events: [...change.events, event] };
}

function withReady(change: Done, playerId: string, ready: boolean): Done {
  const [seatId, seat] = heldSeat(change.record.state, playerId) as [string, Seat];
  return seat.ready === ready ? change : { ...change, record: withSeat(change.record, seatId, { ...seat, ready }) };
}

function withLobby(change: Done, fields: Partial<ArrangedLobby>): Done {
  const { state, secret } = change.record;
  const lobby = { ...(state.lobby as ArrangedLobby), ...fields };
  return { ...change, record: { state: { ...state, lobby }, secret } };
}

function withAbsence(change: Done, playerId: string, absence: Absence | null): Done {
  const { [playerId]: _earlier, ...absent } = change.record.state.lobby?.absent ?? {};
  return withLobby(change, { absent: absence ? { ...absent, [playerId]: absence } : absent });
}
