import type { Room } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { pauseSentence } from "#shared/engine/room/result-words.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { isRemoved } from "#client/common/lobby/news.js";
import { search } from "#client/common/matchmaking/search.js";
import { listed } from "#client/common/room/line-up.js";
import { client } from "#client/common/session/session.js";
import { freeSeats, isAwaitedAsHost } from "./roles.js";

/** How many more must sit before the match can start. */
export function missingPlayers({ state: { capacity, minimum, seats } }: Room, card: GameCard): number {
  const taken = (side: string): number => Object.values(seats).filter((seat) => seat.side === side).length;
  const needed = Object.entries(minimum ?? (card.mustFill ? capacity : {}));
  return needed.reduce((sum, [side, count]) => sum + Math.max(0, count - taken(side)), 0);
}

function forSpectator(room: Room): string {
  if (isRemoved(room)) return "The host removed you from this room. You can still watch.";
  if (room.state.lobby?.letDown) return "This quick match is off.";
  if (freeSeats(room) === 0) return "This room is full. You can watch: the match will show here when it starts.";
  return "Take a seat to play, or stay as you are to watch.";
}

/** What stands between this lobby and its match, as this player should hear it. */
export function waitingFor(room: Room, { card, screens }: LoadedGame): string {
  const { state, seatId } = room;
  if (state.paused) return pauseSentence(state.paused);
  if (isAwaitedAsHost(room, card))
    return state.hostReady
      ? stillAwaited(room, card)
      : "Take a seat to play, or press Ready to let the match start without you.";
  if (seatId === null) return forSpectator(room);
  const missing = missingPlayers(room, card);
  if (state.lobby?.letDown && (missing > 0 || search.value)) {
    const isQueued = search.value?.game === state.game;
    return `Another player did not come, so this match is off.${isQueued ? " You are back at the front of the queue." : ""}`;
  }
  if (!state.seats[seatId]?.ready) {
    const mustInvite = missing > 0 && state.hostId === client.playerId;
    const invite = card.lacks?.bots || state.rated ? "Send the invite link." : "Send the invite link or add a bot.";
    const steps = [
      mustInvite && invite,
      screens.loadout && `Choose your ${screens.loadout.name} below.`,
      state.rated && !state.quickMatch ? "Say when you are ready to play for ratings." : "Say when you are ready.",
    ];
    return steps.filter(Boolean).join(" ");
  }
  return stillAwaited(room, card);
}

/** The same as anyone may hear it. */
export function stillAwaited(room: Room, card: GameCard): string {
  const { paused, seats } = room.state;
  const missing = missingPlayers(room, card) || Number(Object.keys(seats).length === 0);
  if (paused) return pauseSentence(paused);
  if (missing > 0) return `Waiting for ${counted(missing, "more player")}.`;
  const late = Object.values(seats).filter(({ ready }) => !ready);
  return `Waiting for ${listed(late.map(({ name }) => name)) || "the host"} to be ready.`;
}
