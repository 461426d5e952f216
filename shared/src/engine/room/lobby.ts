import type { Game } from "#shared/engine/driver/game.js";
import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { capitalised, lookUp } from "#shared/engine/core/text.js";
import { type BotLevel, type GameEvent, type RoomState, type Seat, seatOf } from "#shared/engine/protocol/state.js";
import { settleOptions } from "./options.js";
import type { Change, Guest, LobbyCommand, RoomRecord } from "./record.js";
import { NOT_SEATED, countOn, freeSeat, withSeat, withoutSeat } from "./seats.js";

const STARTED = refuse("WRONG_PHASE", "The match has already started.");
const FIXED_BY_QUICK_MATCH = refuse("RATED_ROOM", "The seats and options of a rated match cannot be changed.");

/** Applies a command of the lobby. Whether the match can then start is for `isReadyToStart` to say. */
export function runInLobby(game: Game, record: RoomRecord, command: LobbyCommand): Change {
  if (command.type === "sit") return sit(record, command.player, command.side);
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
      if (!game.bots[command.level]) return refuse("INVALID", `level: ${game.title} has no bots`);
      return refuseAsHost(record.state, command.playerId) ?? addBot(record, command.side, command.level);
    case "removePlayer":
      return refuseAsHost(record.state, command.playerId) ?? removePlayer(record, command.seatId);
    case "setOptions":
      return refuseAsHost(record.state, command.playerId) ?? setOptions(game, record, command.options);
  }
}

export function isReadyToStart(game: Game, { state, secret }: RoomRecord): boolean {
  const seats = Object.values(state.seats);
  if (state.phase !== "lobby" || seats.length === 0 || !seats.every((seat) => seat.ready)) return false;
  if (Object.entries(state.minimum ?? {}).some(([side, least]) => countOn(state, side) < least)) return false;
  if (!game.seating(secret.gameOptions).mustFill) return state.hostReady || seatOf(state, state.hostId) !== null;
  return Object.entries(state.capacity).every(([side, capacity]) => countOn(state, side) === capacity);
}

function unchanged(record: RoomRecord, seatId?: string): Change {
  return { ok: true, record, events: [], seatId };
}

function refuseAsHost(state: RoomState, playerId: string): Refusal | null {
  if (state.hostId !== playerId) return refuse("NOT_HOST", "Only the host can do that.");
  return state.rated ? FIXED_BY_QUICK_MATCH : null;
}

function takeSeat(record: RoomRecord, seatId: string, seat: Seat): Change {
  const event = { type: "seated", seatId, message: `${seat.name} takes the ${seat.side}'s seat.` };
  return { ok: true, record: withSeat(record, seatId, seat), events: [event], seatId };
}

function sit(record: RoomRecord, { playerId, name }: Guest, side: string): Change {
  const held = seatOf(record.state, playerId);
  if (held !== null) return unchanged(record, held);
  const free = freeSeat(record.state, side);
  if (!free.ok) return free;
  if (record.state.phase !== "lobby") return STARTED;
  if (record.secret.removed.includes(playerId)) {
    return refuse("REMOVED", "The host removed you from this room. You can still watch.");
  }
  if (record.state.rated) return refuse("ROOM_FULL", "Every seat of this match is held.");
  return takeSeat(record, free.seatId, { playerId, name, side, ready: false, bot: false, level: null, missed: 0 });
}

function switchSeat(record: RoomRecord, player: Guest, side: string): Change {
  const held = seatOf(record.state, player.playerId);
  if (held === null || record.state.seats[held]?.side === side) return sit(record, player, side);
  return record.state.rated ? FIXED_BY_QUICK_MATCH : sit(withoutSeat(record, held), player, side);
}

function addBot(record: RoomRecord, side: string, level: BotLevel): Change {
  const free = freeSeat(record.state, side);
  if (!free.ok) return free;
  const title = `${capitalised(level)} bot`;
  const names = new Set(Object.values(record.state.seats).map((seat) => seat.name));
  let name = title;
  for (let number = 2; names.has(name); number++) name = `${title} ${number}`;
  const playerId = `bot:${free.seatId}`;
  return takeSeat(record, free.seatId, { playerId, name, side, ready: true, bot: true, level, missed: 0 });
}

function heldSeat(state: RoomState, playerId: string): [string, Seat] | undefined {
  return Object.entries(state.seats).find(([, seat]) => seat.playerId === playerId);
}

function rename(record: RoomRecord, { playerId, name }: Guest): Change {
  const [seatId, seat] = heldSeat(record.state, playerId) ?? [];
  if (seatId === undefined || seat === undefined || seat.name === name) return unchanged(record);
  const event = { type: "renamed", seatId, message: `${seat.name} is now called ${name}.` };
  return { ok: true, record: withSeat(record, seatId, { ...seat, name }), events: [event] };
}

function leaveSeat(record: RoomRecord, playerId: string): Change {
  const [seatId, seat] = heldSeat(record.state, playerId) ?? [];
  if (seatId === undefined || seat === undefined) return NOT_SEATED;
  const next = withoutSeat(record, seatId);
  const events = [{ type: "seatLeft", seatId, message: `${seat.name} leaves their seat.` }];
  const heir = Object.values(next.state.seats).find((other) => !other.bot);
  if (record.state.hostId === playerId && heir) return passHost(next, heir.playerId, events);
  return { ok: true, record: next, events };
}

function passHost(record: RoomRecord, playerId: string, earlier: GameEvent[]): Change {
  const [seatId, seat] = heldSeat(record.state, playerId) ?? [];
  if (seat === undefined) return NOT_SEATED;
  return {
    ok: true,
    record: { ...record, state: { ...record.state, hostId: playerId, hostReady: false } },
    events: [...earlier, { type: "hostChanged", seatId, message: `${seat.name} is now the host.` }],
  };
}

function removePlayer(record: RoomRecord, seatId: string): Change {
  const seat = lookUp(record.state.seats, seatId);
  if (!seat) return refuse("INVALID", "seatId: nobody holds that seat");
  if (seat.playerId === record.state.hostId) return refuse("INVALID", "seatId: that seat is yours; use leaveSeat");
  const { state, secret } = withoutSeat(record, seatId);
  const removed = seat.bot ? secret.removed : [...secret.removed, seat.playerId];
  const event = { type: "playerRemoved", seatId, message: `The host removes ${seat.name}.` };
  return { ok: true, record: { state, secret: { ...secret, removed } }, events: [event] };
}

/** People agreed to the old options, so each must say `ready` again, with a loadout that fits the new ones. */
function setOptions(game: Game, { state, secret }: RoomRecord, options: Record<string, unknown>): Change {
  const settled = settleOptions(game, { ...secret.givenOptions, ...options });
  if (!settled.ok) return settled;
  for (const side of Object.keys(state.capacity)) {
    const [seated, capacity] = [countOn(state, side), settled.state.capacity[side] ?? 0];
    if (seated > capacity) {
      return refuse("INVALID", `options: that leaves ${capacity} ${side} seats for the ${seated} who sit there`);
    }
  }
  const { minimum: _outdated, ...rest } = state;
  const seats = Object.fromEntries(Object.entries(state.seats).map(([id, seat]) => [id, { ...seat, ready: seat.bot }]));
  return {
    ok: true,
    record: {
      state: { ...rest, ...settled.state, seats, hostReady: false },
      secret: { ...secret, ...settled.secret, loadouts: {} },
    },
    events: [{ type: "optionsChanged", message: "The host changes the options." }],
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
