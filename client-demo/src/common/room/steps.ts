import { useLayoutEffect, useState } from "preact/hooks";
import type { Diff, GameEvent, Room } from "#sdk/index.js";
import { fetchPages } from "./recording.js";

export const MOST_STEPS_KEPT = 200;
/** How far back a live page asks for, in versions. A real-time game makes thousands, most with nothing to tell. */
const MOST_VERSIONS_FETCHED = 500;

/** One change to a room, and what it has to tell. */
export type Step = Pick<Diff, "version" | "events">;

/** The latest steps that have something to tell, in order. Of two with one version, the one in `more` counts. */
export function merged(steps: Step[], more: Step[]): Step[] {
  const told = [...steps, ...more].filter(({ events }) => events.length > 0);
  const byVersion = new Map(told.map(({ version, events }) => [version, { version, events }]));
  return [...byVersion.values()].sort((one, other) => one.version - other.version).slice(-MOST_STEPS_KEPT);
}

export function eventsOf(steps: Step[]): GameEvent[] {
  return steps.slice(-MOST_STEPS_KEPT).flatMap(({ events }) => events);
}

/** The last step in words. */
export function latestOf(steps: Step[]): string {
  return (steps.at(-1)?.events ?? []).map(({ message }) => message).join(" ");
}

/**
 * The steps of a live room. What happened before this page joined, or while it was cut off, comes from the recording,
 * and `refills` counts how often.
 */
export function useLiveSteps(room: Room): { steps: Step[]; refills: number } {
  const [known, setKnown] = useState({ steps: [] as Step[], refills: 0 });
  useLayoutEffect(() => {
    async function refill(): Promise<void> {
      const upTo = room.version;
      setKnown((old) => ({ ...old, steps: old.steps.filter(({ version }) => version <= upTo) }));
      const answer = await fetchPages(room.id, upTo - MOST_VERSIONS_FETCHED);
      if (!answer.ok) return;
      const earlier = answer.pages.flatMap(({ diffs }) => diffs).filter(({ version }) => version <= upTo);
      // The steps heard live may hold private events, which the recording does not.
      setKnown((old) => ({ steps: merged(earlier, old.steps), refills: old.refills + 1 }));
    }
    void refill();
    return room.on("change", (step) => {
      if (step.isSnapshot) void refill();
      else if (step.events.length > 0) setKnown((old) => ({ ...old, steps: merged(old.steps, [step]) }));
    });
  }, [room]);
  return known;
}
