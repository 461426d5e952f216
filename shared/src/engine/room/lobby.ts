import { markOf } from "#shared/engine/protocol/accounts.js";
import type { Game } from "#shared/engine/driver/game.js";
import { refuse } from "#shared/engine/core/outcome.js";
import { capitalised } from "#shared/engine/core/text.js";
import { type BotLevel, type GameEvent, seatOf } from "#shared/engine/protocol/state.js";
import { afterLobbyChange, takeAttendance } from "./attendance.js";
import { distinctName } from "./distinct-names.js";
import {
  FIXED_BY_QUICK_MATCH,
  REMOVED,
  isFixedByQuickMatch,
  readmit,
  refuseAsHost,
  removePlayer,
  setOptions,
} from "./hosting.js";
import { type Change, type Guest, type LobbyCommand, type RoomRecord, unchanged } from "./record.js";
import {
  NOT_SEATED,
  countOn,
  everyoneIn,
  freeSeat,
  heldSeat,
  people,
  withSeat,
  withoutSeat,
  takeSeat,
  seatFor,
} from "./seats.js";
import { runInTournamentLobby } from "./tournament-lobby.js";
import { botFor } from "#shared/engine/driver/bots.js";

const STARTED = refuse("WRONG_PHASE", "The match has already started.");

/** Applies a command of the lobby. Whether the match can then start is for `isReadyToStart` to say. */
export function runInLobby(game: Game, record: RoomRecord, command: LobbyCommand, now: number): Change {
  const change = runInTournamentLobby(record, command) ?? changeFor(game, record, command, now);
  return change.ok ? afterLobbyChange(game, change, command) : change;
}

function changeFor(game: Game, record: RoomRecord, command: LobbyCommand, now: number): Change {
  if (command.type === "sit") return sit(record, command.player, command.side);
  if (command.type === "readmit") return readmit(record, command.playerId, command.removedId);
  if (record.state.phase !== "lobby") return STARTED;
  switch (command.type) {
    case "switchSeat":
      return switchSeat(record, command.player, command.side);
    case "rename":
      return rename(record, command.player);
    case "leaveSeat":
      return leaveSeat(record, command.playerId);
    case "ready":
      return setReady(game, record, command.playerId, true, command.loadout);
    case "unready":
      return setReady(game, record, command.playerId, false);
    case "passHost":
      return record.state.hostId === command.from ? passHost(record, command.to, []) : unchanged(record);
    case "addBot":
      if (!game.bots[command.level])
        return refuse("INVALID", `level: ${game.title} has no ${game.bots.normal ? "such bot" : "bots"}`);
      return refuseAsHost(record.state, command.playerId) ?? addBot(record, command.side, botFor(game, command.level));
    case "removePlayer":
      return refuseAsHost(record.state, command.playerId) ?? removePlayer(record, command.seatId);
    case "setOptions":
      return refuseAsHost(record.state, command.playerId) ?? setOptions(game, record, command.options);
    case "stepAway":
    case "comeBack":
    case "rollCall":
      return takeAttendance(record, command, now);
  }
}

export function isReadyToStart(game: Game, { state, secret }: RoomRecord): boolean {
  const seats = Object.values(state.seats);
  if (state.phase !== "lobby" || seats.length === 0 || !seats.every((seat) => seat.ready)) return false;
  // Someone whose connection is lost stays ready for a while, and the start waits for them.
  if (seats.some(({ playerId }) => state.lobby?.absent[playerId])) return false;
  if (state.rated && seats.length < (game.quickMatch?.sides.length ?? 0)) return false;
  if (Object.entries(state.minimum ?? {}).some(([side, least]) => countOn(state, side) < least)) return false;
  if (!game.seating(secret.gameOptions).mustFill) return state.hostReady || seatOf(state, state.hostId) !== null;
  return Object.entries(state.capacity).every(([side, capacity]) => countOn(state, side) === capacity);
}

function sit(record: RoomRecord, player: Guest, side: string): Change {
  const { playerId } = player;
  const held = seatOf(record.state, playerId);
  if (held !== null) return unchanged(record, held);
  const free = freeSeat(record.state, side);
  if (!free.ok) return free;
  if (record.state.phase !== "lobby") return STARTED;
  if (record.secret.removed.includes(playerId)) return REMOVED;
  if (isFixedByQuickMatch(record.state)) return refuse("ROOM_FULL", "Every seat of this match is held.");
  const hosted = record.state.hostId === "" ? { ...record, state: { ...record.state, hostId: playerId } } : record;
  return takeSeat(hosted, free.seatId, seatFor(record, player, side));
}

function switchSeat(record: RoomRecord, player: Guest, side: string): Change {
  const held = seatOf(record.state, player.playerId);
  if (held === null || record.state.seats[held]?.side === side) return sit(record, player, side);
  return isFixedByQuickMatch(record.state) ? FIXED_BY_QUICK_MATCH : sit(withoutSeat(record, held), player, side);
}

function addBot(record: RoomRecord, side: string, level: BotLevel): Change {
  if (record.state.rated) return refuse("RATED_ROOM", "A rated match cannot have bots.");
  const free = freeSeat(record.state, side);
  if (!free.ok) return free;
  const title = `${capitalised(level)} bot`;
  const names = new Set(Object.values(record.state.seats).map((seat) => seat.name));
  let name = title;
  for (let number = 2; names.has(name); number++) name = `${title} ${number}`;
  const playerId = `bot:${free.seatId}`;
  return takeSeat(record, free.seatId, { playerId, name, side, ready: true, bot: true, level, missed: 0 });
}

function rename(record: RoomRecord, player: Guest): Change {
  const [seatId, held] = heldSeat(record.state, player.playerId) ?? [];
  if (seatId === undefined || held === undefined) return unchanged(record);
  const { registered, ...seat } = held;
  const name = distinctName(player, everyoneIn(record));
  if (seat.name === name && registered === player.registered) return unchanged(record);
  const event = { type: "renamed", seatId, message: `${seat.name} is now called ${name}.` };
  return {
    ok: true,
    record: withSeat(record, seatId, { ...seat, name, ...markOf(player) }),
    events: seat.name === name ? [] : [event],
  };
}

function leaveSeat(record: RoomRecord, playerId: string): Change {
  const [seatId, seat] = heldSeat(record.state, playerId) ?? [];
  if (seatId === undefined || seat === undefined) return NOT_SEATED;
  const next = withoutSeat(record, seatId);
  const events = [{ type: "seatLeft", seatId, message: `${seat.name} leaves their seat.` }];
  const heir = people(next.state)[0];
  if (record.state.hostId === playerId && heir) return passHost(next, heir.playerId, events);
  return { ok: true, record: next, events };
}

function passHost(record: RoomRecord, playerId: string, earlier: GameEvent[]): Change {
  const [seatId, seat] = heldSeat(record.state, playerId) ?? [];
  if (seat === undefined) return NOT_SEATED;
  return {
    ok: true,
    record: { ...record, state: { ...record.state, hostId: playerId, hostReady: false } },
    events: [
      ...earlier,
      { type: "hostChanged", seatId, playerId, from: record.state.hostId, message: `${seat.name} is now the host.` },
    ],
  };
}

function setReady(game: Game, record: RoomRecord, playerId: string, ready: boolean, input?: unknown): Change {
  const { state, secret } = record;
  const type = ready ? "ready" : "unready";
  const isReady = ready ? "is ready" : "is not ready";
  const [seatId, seat] = heldSeat(state, playerId) ?? [];
  if (seatId === undefined || seat === undefined) {
    if (playerId !== state.hostId || game.seating(secret.gameOptions).mustFill) return NOT_SEATED;
    if (state.hostReady === ready) return unchanged(record);
    const events = [{ type, seatId: null, message: `The host ${isReady}.` }];
    return { ok: true, record: { state: { ...state, hostReady: ready }, secret }, events };
  }

  const events = [{ type, seatId, message: `${seat.name} ${isReady}.` }];
  const next = withSeat(record, seatId, { ...seat, ready });
  if (input === undefined || input === null || !game.loadout) {
    return seat.ready === ready ? unchanged(record) : { ok: true, record: next, events };
  }
  const checked = game.loadout.check(input, { side: seat.side, options: secret.gameOptions });
  if (!checked.ok) return checked;
  const loadouts = { ...secret.loadouts, [seatId]: checked.loadout };
  return { ok: true, record: { ...next, secret: { ...secret, loadouts } }, events };
}
