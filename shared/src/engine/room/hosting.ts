// What only a room's host may do.
import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { counted, lookUp } from "#shared/engine/core/text.js";
import type { Game } from "#shared/engine/driver/game.js";
import { markOf } from "#shared/engine/protocol/accounts.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { settleOptions } from "./options.js";
import { type Change, type RoomRecord, unchanged } from "./record.js";
import { countOn, withoutSeat } from "./seats.js";

/** Removals follow a group from room to room, so the oldest are forgotten. */
const MOST_REMOVED = 100;
const NOT_HOST = refuse("NOT_HOST", "Only the host can do that.");

export const FIXED_BY_QUICK_MATCH = refuse("RATED_ROOM", "The seats and options of a rated match cannot be changed.");
export const REMOVED = refuse("REMOVED", "The host removed you from this room. You can still watch.");

/** A rated quick match is for the players and the options that the queue chose. */
export function isFixedByQuickMatch({ rated, quickMatch }: RoomState): boolean {
  return rated && quickMatch;
}

export function refuseAsHost(state: RoomState, playerId: string): Refusal | null {
  if (state.hostId !== playerId) return NOT_HOST;
  return isFixedByQuickMatch(state) ? FIXED_BY_QUICK_MATCH : null;
}

export function removePlayer(record: RoomRecord, seatId: string): Change {
  const seat = lookUp(record.state.seats, seatId);
  if (!seat) return refuse("INVALID", "seatId: nobody holds that seat");
  const { playerId, name, bot } = seat;
  if (playerId === record.state.hostId) return refuse("INVALID", "seatId: that seat is yours; use leaveSeat");
  if (record.state.heldFor?.includes(playerId)) return refuse("FORBIDDEN", `This seat is held for ${name}.`);
  const { state, secret } = withoutSeat(record, seatId);
  const events = [{ type: "playerRemoved", seatId, playerId, message: `The host removes ${name}.` }];
  if (bot) return { ok: true, record: { state, secret }, events };
  return {
    ok: true,
    record: {
      state: {
        ...state,
        removed: [...(state.removed ?? []), { playerId, name, ...markOf(seat) }].slice(-MOST_REMOVED),
      },
      secret: { ...secret, removed: [...secret.removed, playerId].slice(-MOST_REMOVED) },
    },
    events,
  };
}

/** Undoes a removal. The player may chat again, and take a seat if there is one. */
export function readmit(record: RoomRecord, hostId: string, playerId: string): Change {
  const { state, secret } = record;
  if (state.hostId !== hostId) return NOT_HOST;
  if (state.phase === "finished") return refuse("WRONG_PHASE", "The match is over. Let them back in to the next one.");
  if (!secret.removed.includes(playerId)) return unchanged(record);
  const name = state.removed?.find((one) => one.playerId === playerId)?.name ?? "a player";
  return {
    ok: true,
    record: {
      state: { ...state, removed: (state.removed ?? []).filter((one) => one.playerId !== playerId) },
      secret: { ...secret, removed: secret.removed.filter((other) => other !== playerId) },
    },
    events: [{ type: "playerReadmitted", playerId, message: `The host lets ${name} back in.` }],
  };
}

/** People agreed to the old options, so each must say `ready` again, with a loadout that fits the new ones. */
export function setOptions(game: Game, { state, secret }: RoomRecord, options: Record<string, unknown>): Change {
  if (state.heldFor) return refuse("FORBIDDEN", "The options of this room are set by the site that made it.");
  // A turn's clock that is asked for takes the place of a chess clock.
  const noBank = secret.bank && typeof options.turnSeconds === "number" && { bankSeconds: null };
  const settled = settleOptions(game, { ...secret.givenOptions, ...noBank, ...options });
  if (!settled.ok) return settled;
  for (const side of Object.keys(state.capacity)) {
    const [seated, capacity] = [countOn(state, side), settled.state.capacity[side] ?? 0];
    if (seated > capacity) {
      const left = `${counted(capacity, `${side} seat`)} for ${counted(seated, "seated player")}`;
      return refuse("INVALID", `options: that leaves ${left}`);
    }
  }
  const before = Object.entries(state.seats);
  if (settled.state.rated && state.quickMatch) return refuse("INVALID", "options.rated: this quick match is not rated");
  if (settled.state.rated && before.some(([, { bot }]) => bot)) {
    return refuse("INVALID", "options.rated: a rated match cannot have bots");
  }
  const { minimum: _outdated, ...rest } = state;
  const seats = Object.fromEntries(before.map(([seatId, seat]) => [seatId, { ...seat, ready: seat.bot }]));
  const unreadied = before.filter(([, { ready, bot }]) => ready && !bot).map(([seatId]) => seatId);
  const message = `The host changes the options${unreadied.length > 0 ? ", so everyone must be ready again" : ""}.`;
  return {
    ok: true,
    record: {
      state: { ...rest, ...settled.state, seats, hostReady: false },
      secret: { ...secret, bank: undefined, ...settled.secret, loadouts: {} },
    },
    events: [{ type: "optionsChanged", unreadied, message }],
  };
}
