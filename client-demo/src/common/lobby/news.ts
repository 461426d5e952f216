import { type Signal, signal } from "@preact/signals";
import type { Absence, GameEvent, Room } from "#sdk/index.js";
import { client } from "#client/common/session/session.js";
import { keep, recall } from "./memory.js";

/** Where a player stands in a lobby. */
interface Position {
  isSeated: boolean;
  isReady: boolean;
  isHost: boolean;
  isRemoved: boolean;
  /** As JSON. */
  options: string;
}

const BECAUSE: Record<Absence["reason"], string> = {
  left: "you left this lobby",
  lost: "your connection was lost for too long",
  searching: "you looked for another match",
  playing: "you began another match",
};

export function isRemoved({ state }: Room): boolean {
  return state.removed?.some(({ playerId }) => playerId === client.playerId) === true;
}

function positionIn(room: Room): Position {
  const { seats, hostId, hostReady, options, rated, quickMatch } = room.state;
  const seat = seats[room.seatId ?? ""];
  const isHost = hostId === client.playerId;
  return {
    isSeated: seat !== undefined,
    isReady: seat?.ready ?? (isHost && hostReady),
    isHost,
    isRemoved: isRemoved(room),
    options: JSON.stringify([options, rated && !quickMatch]),
  };
}

function whyNotReady({ state }: Room, was: Position, now: Position, events: GameEvent[]): string | null {
  if (was.options !== now.options || events.some(({ type }) => type === "optionsChanged")) {
    return `You are no longer ready, because ${now.isHost ? "you" : "the host"} changed the options.`;
  }
  const reason = state.lobby?.absent[client.playerId]?.reason;
  if (reason) return `You are no longer ready, because ${BECAUSE[reason]}.`;
  // With events and no such cause, it was their own doing, or the match is off and the lobby says so.
  return events.length > 0 ? null : "You are no longer ready.";
}

/** `events` is empty where the change was not seen as it happened: across a reconnect, a reload or a visit elsewhere. */
function newsOf(room: Room, was: Position, now: Position, events: GameEvent[]): string[] {
  const { seats, hostId, quickMatch } = room.state;
  const news: (string | null)[] = [];
  if (was.isRemoved && !now.isRemoved) news.push("The host has let you back in.");
  if (was.isSeated && !now.isSeated && !now.isRemoved) {
    const wasLate = events.some(({ reason, playerId }) => reason === "late" && playerId === client.playerId);
    if (wasLate) news.push("You were not ready in time, and lost your seat.");
    else if (events.length === 0) news.push("You lost your seat while you were away.");
  }
  if (was.isReady && !now.isReady && was.isSeated === now.isSeated) news.push(whyNotReady(room, was, now, events));
  if (was.isHost !== now.isHost && !quickMatch) {
    const host = Object.values(seats).find(({ playerId }) => playerId === hostId)?.name ?? "Someone else";
    const cause = now.isSeated ? "you were away" : "you have no seat";
    news.push(now.isHost ? "You are now the host." : `${host} is now the host, because ${cause}.`);
  }
  return news.filter((line) => line !== null);
}

/** What has happened to this player in a lobby that they did not ask for. It stands until there is more, or they are ready. */
export function followNews(room: Room): { news: Signal<string[]>; stop(): void } {
  const news = signal<string[]>([]);
  let was = recall<Position>(room.id, "position");
  function look(events: GameEvent[]): void {
    if (room.state.phase !== "lobby") return;
    const now = positionIn(room);
    const fresh = was ? newsOf(room, was, now, events) : [];
    const isOutdated = was && ((now.isReady && !was.isReady) || now.isSeated !== was.isSeated);
    if (fresh.length > 0 || isOutdated) news.value = fresh;
    keep(room.id, "position", (was = now));
  }
  look([]);
  return { news, stop: room.on("change", ({ events }) => look(events)) };
}
