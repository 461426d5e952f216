import { type Sides, type Ticket, pairOff } from "./pairing.js";

export const HOLD_MS = 3000;
export const FORGET_AFTER_MS = 600_000;
const MOST_TICKETS = 2000;
const MOST_KEYS = 8;

export interface Pairing {
  roomId: string;
  game: string;
  at: number;
  seats: { playerId: string; name: string; side: string; commandKeys: string[] }[];
  /** The players who have not joined the room yet. */
  awaited: string[];
  isMade: boolean;
}

/**
 * One record for every game and process, so that leaving the queue and being paired cannot both happen. A player is
 * in it at most once: with a ticket, or awaited in a pairing. Each function here gives back the very queue that it was
 * given if it has nothing to change.
 */
export interface Queue {
  tickets: Ticket[];
  pairings: Pairing[];
}

export function ticketOf(queue: Queue, playerId: string): Ticket | undefined {
  return queue.tickets.find((ticket) => ticket.playerId === playerId);
}

export function pairingOf(queue: Queue, playerId: string): Pairing | undefined {
  return queue.pairings.find(({ awaited }) => awaited.includes(playerId));
}

/** The latest wish replaces an earlier one, and the connections that waited on that one wait on. */
export function withTicket(queue: Queue, ticket: Ticket): Queue {
  const earlier = ticketOf(queue, ticket.playerId);
  if (pairingOf(queue, ticket.playerId) || (!earlier && queue.tickets.length >= MOST_TICKETS)) return queue;
  const holds = { ...earlier?.holds, ...ticket.holds };
  const commandKeys = [...new Set([...(earlier?.commandKeys ?? []), ...ticket.commandKeys])].slice(-MOST_KEYS);
  const since = earlier?.game === ticket.game ? earlier.since : ticket.since;
  const { tickets } = withoutTicket(queue, ticket.playerId);
  return { ...queue, tickets: [...tickets, { ...ticket, holds, commandKeys, since }] };
}

export function withoutTicket(queue: Queue, playerId: string): Queue {
  if (!ticketOf(queue, playerId)) return queue;
  return { ...queue, tickets: queue.tickets.filter((ticket) => ticket.playerId !== playerId) };
}

/** The ticket goes with the last connection that held it. */
export function withoutHold(queue: Queue, playerId: string, holdId: string): Queue {
  const ticket = ticketOf(queue, playerId);
  if (!ticket || !(holdId in ticket.holds)) return queue;
  const { [holdId]: _gone, ...holds } = ticket.holds;
  const rest = withoutTicket(queue, playerId);
  return Object.keys(holds).length === 0 ? rest : { ...rest, tickets: [...rest.tickets, { ...ticket, holds }] };
}

/** Renews these holds, all together once any is half spent. */
export function renewed(queue: Queue, holdIds: Set<string>, now: number): Queue {
  const isDue = ([id, until]: [string, number]): boolean => holdIds.has(id) && until < now + HOLD_MS / 2;
  if (!queue.tickets.some(({ holds }) => Object.entries(holds).some(isDue))) return queue;
  const renew = ([id, until]: [string, number]): [string, number] => [id, holdIds.has(id) ? now + HOLD_MS : until];
  const tickets = queue.tickets
    .map((ticket) => ({ ...ticket, holds: Object.fromEntries(Object.entries(ticket.holds).map(renew)) }))
    .filter(({ holds }) => Object.values(holds).some((until) => until > now - FORGET_AFTER_MS));
  return { ...queue, tickets };
}

export function paired(queue: Queue, game: string, sides: Sides, now: number, newRoomId: () => string): Queue {
  const pairs = pairOff(
    queue.tickets.filter((ticket) => ticket.game === game),
    sides,
    now,
  );
  if (pairs.length === 0) return queue;
  const pairings = pairs.map((pair) => ({
    roomId: newRoomId(),
    game,
    at: now,
    seats: pair.map(({ playerId, name, commandKeys }, index) => ({
      playerId,
      name,
      commandKeys,
      side: sides[index] as string,
    })),
    awaited: pair.map(({ playerId }) => playerId),
    isMade: false,
  }));
  const taken = new Set(pairs.flat());
  return {
    tickets: queue.tickets.filter((ticket) => !taken.has(ticket)),
    pairings: [...queue.pairings.filter(({ at }) => at > now - FORGET_AFTER_MS), ...pairings],
  };
}

/** Notes that a pairing's room exists, and that one of its players, if named, is no longer awaited there. */
export function withRoomMade(queue: Queue, roomId: string, settledPlayerId?: string): Queue {
  if (!queue.pairings.some((pairing) => pairing.roomId === roomId)) return queue;
  const pairings = queue.pairings.flatMap((pairing) => {
    if (pairing.roomId !== roomId) return pairing;
    const awaited = pairing.awaited.filter((playerId) => playerId !== settledPlayerId);
    return awaited.length === 0 ? [] : { ...pairing, awaited, isMade: true };
  });
  return { ...queue, pairings };
}
