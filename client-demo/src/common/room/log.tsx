import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Diff, Room } from "#sdk/index.js";
import { Panel } from "#client/design/index.js";
import { fetchRecording } from "./recording.js";
import { Feed } from "./feed.js";

const MOST_STEPS_SHOWN = 200;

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
          <p key={version}>{messages.join(" ")}</p>
        ))}
      </Feed>
    </Panel>
  );
}

/** The log of a live room. What happened before this page joined, or while it was cut off, comes from the recording. */
export function LiveLog({ room }: { room: Room }): JSX.Element {
  const [{ steps, refills }, setLog] = useState({ steps: [] as Step[], refills: 0 });
  useLayoutEffect(() => {
    async function refill(): Promise<void> {
      const upTo = room.version;
      setLog((log) => ({ ...log, steps: log.steps.filter(({ version }) => version <= upTo) }));
      const answer = await fetchRecording(room.id);
      if (!answer.ok) return;
      const earlier = answer.diffs.filter(({ version }) => version <= upTo);
      setLog((log) => ({
        steps: [...earlier, ...log.steps.filter(({ version }) => version > upTo)],
        refills: log.refills + 1,
      }));
    }
    void refill();
    return room.on("change", (step) => {
      if (step.events.length === 0) void refill();
      else setLog((log) => ({ ...log, steps: [...log.steps, { version: step.version, events: step.events }] }));
    });
  }, [room]);
  // A new element, so that a screen reader does not read out the whole past.
  return <Log key={refills} steps={steps} />;
}
