import "./calls.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Icon, type Sound, notify, play } from "#client/design/index.js";
import { Countdown } from "#client/common/page/countdown.js";
import { client, connection } from "#client/common/session/session.js";

/** Something that the site has to tell a player, whichever page they are on. */
export interface Call {
  /** The same for as long as it says the same. */
  key: string;
  /** Its name, for screen readers. */
  label: string;
  icon: string;
  text: ComponentChildren;
  detail?: ComponentChildren;
  actions: ComponentChildren;
  /** When it lapses, on the server's clock. The time left is shown. */
  deadline?: number | null;
  /** Played once. One with none waits for others, and comes after the rest. */
  sound?: Sound;
}

const rung = new Set<string>();

function Row({ label, icon, text, detail, actions, deadline, sound }: Omit<Call, "key">): JSX.Element {
  return (
    <section class="call" aria-label={label}>
      <Icon name={icon} />
      <div>
        <p>
          <span role={sound ? "alert" : "status"}>{text}</span>{" "}
          {deadline && (
            <span class="call-time">
              <Countdown deadline={deadline} /> left
            </span>
          )}
        </p>
        {detail && <p class="muted small">{detail}</p>}
      </div>
      <div class="row">{actions}</div>
    </section>
  );
}

/** Leaves out those that have lapsed, and draws again as the next does. An outage may give their time back. */
function useCurrent(calls: Call[]): Call[] {
  const [, setLapses] = useState(0);
  const now = connection.value === "online" ? client.serverNow() : 0;
  const current = calls.filter(({ deadline }) => (deadline ?? Infinity) > now);
  const wait = Math.min(60_000, ...current.map(({ deadline }) => (deadline ?? Infinity) - now));
  useEffect(() => {
    const timer = setTimeout(() => setLapses((count) => count + 1), wait);
    return () => clearTimeout(timer);
  });
  return current;
}

/** The first call, above the page, and the others on request. It takes room of its own, so it covers no board. */
export function Calls({ calls }: { calls: Call[] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const current = useCurrent(calls).sort((one, other) => Number(!one.sound) - Number(!other.sound));
  useEffect(() => {
    if (current.length < 2) setShowsAll(false);
    for (const { key, label, sound } of current) {
      if (!sound || rung.has(key)) continue;
      rung.add(key);
      play(sound);
      box.current?.scrollIntoView({ block: "nearest" });
      if (document.querySelector("dialog[open]")) notify(`${label}: close this to see it.`);
    }
  });
  return (
    <div class="calls" ref={box}>
      {current.slice(0, showsAll ? Infinity : 1).map(({ key, ...call }) => (
        <Row key={key} {...call} />
      ))}
      {current.length > 1 && (
        <Button kind="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `${current.length - 1} more`}
        </Button>
      )}
    </div>
  );
}
