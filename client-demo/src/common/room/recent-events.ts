import { useState } from "preact/hooks";
import type { GameEvent } from "#sdk/index.js";
import { play } from "#client/design/index.js";
import type { GameScreens, RecentEvent } from "#client/common/games/game-ui.js";

const RECENT_MS = 1800;
let count = 0;

/** The events to animate, and the way to add to them, which also plays their sounds. */
export function useRecentEvents(screens: Pick<GameScreens, "soundFor">): {
  recent: RecentEvent[];
  show(events: GameEvent[]): void;
  clear(): void;
} {
  const [recent, setRecent] = useState<RecentEvent[]>([]);
  function show(events: GameEvent[]): void {
    if (events.length === 0) return;
    const fresh = events.map((event) => ({ ...event, key: `event${++count}` }));
    setRecent((earlier) => [...earlier, ...fresh]);
    setTimeout(() => setRecent((all) => all.filter((event) => !fresh.includes(event))), RECENT_MS);
    for (const sound of new Set(events.map(screens.soundFor))) if (sound) play(sound);
  }
  return { recent, show, clear: () => setRecent([]) };
}
