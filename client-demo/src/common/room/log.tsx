import type { JSX } from "preact";
import { Panel, inReadingOrder } from "#client/design/index.js";
import { Feed } from "./feed.js";
import { MOST_STEPS_KEPT, type Step } from "./steps.js";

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
        {[...lines].slice(-MOST_STEPS_KEPT).map(([version, messages]) => (
          <p key={version}>{inReadingOrder(messages.join(" "))}</p>
        ))}
      </Feed>
    </Panel>
  );
}
