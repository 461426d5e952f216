import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Diff, Room } from "#sdk/index.js";
import { Panel, inReadingOrder } from "#client/design/index.js";
import { fetchPages } from "./recording.js";
import { Feed } from "./feed.js";

const MOST_STEPS_SHOWN = 200;
/** How far back a live log asks for, in versions. A real-time game makes thousands, most with nothing to tell. */
const MOST_VERSIONS_FETCHED = 500;

type Step = Pick<Diff, "version" | "events">;

/** What has happened since the match began, one paragraph a step. */
export function Log({ steps }: { steps: Step[] }): JSX.Element {
  const events = steps.flatMap(({ version, events }) => events.map((event) => ({ version, ...event })));
  const lines = new Map<number, string[]>();
  const start = events.findIndex(({ type }) => type === "started");
  for (const { version, message } of events.slice(Math.max(start, 0))) {
    lines.set(version, [...(lines.get(version) ?? []), message]);
  }
  return (
    <Panel title="Log" icon="scroll-quill">
      <Feed label="Match log" class="match-log">
        {[...lines].slice(-MOST_STEPS_SHOWN).map(([version, messages]) => (
          <p key={version}>{inReadingOrder(messages.join(" "))}</p>
        ))}
      </Feed>
    </Panel>
  );
}

/** The latest steps that have something to tell, in order. Of two with one version, the one in `more` counts. */
function merged(steps: Step[], more: Step[]): Step[] {
  const told = [...steps, ...more].filter(({ events }) => events.length > 0);
  const byVersion = new Map(told.map(({ version, events }) => [version, { version, events }]));
  return [...byVersion.values()].sort((one, other) => one.version - other.version).slice(-MOST_STEPS_SHOWN);
}

/** The log of a live room. What happened before this page joined, or while it was cut off, comes from the recording. */
export function LiveLog({ room }: { room: Room }): JSX.Element {
  const [{ steps, refills }, setLog] = useState({ steps: [] as Step[], refills: 0 });
  useLayoutEffect(() => {
    let { options } = room.state;
    async function refill(): Promise<void> {
      const upTo = room.version;
      setLog((log) => ({ ...log, steps: log.steps.filter(({ version }) => version <= upTo) }));
      const answer = await fetchPages(room.id, upTo - MOST_VERSIONS_FETCHED);
      if (!answer.ok) return;
      const earlier = answer.pages.flatMap(({ diffs }) => diffs).filter(({ version }) => version <= upTo);
      // The steps heard live may hold private events, which the recording does not.
      setLog((log) => ({ steps: merged(earlier, log.steps), refills: log.refills + 1 }));
    }
    void refill();
    return room.on("change", (step) => {
      // A diff keeps the state's `options`, and a snapshot after a reconnect shares nothing with the state before it.
      const isSnapshot = step.state.options !== options;
      ({ options } = step.state);
      if (isSnapshot) void refill();
      else if (step.events.length > 0) setLog((log) => ({ ...log, steps: merged(log.steps, [step]) }));
    });
  }, [room]);
  // A new element, so that a screen reader does not read out the whole past.
  return useMemo(() => <Log key={refills} steps={steps} />, [steps, refills]);
}
