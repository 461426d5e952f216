import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BENCH_ROOM, type BenchFrame, type Link, SPECTATOR } from "#shared/engine/protocol/workbench.js";
import { order } from "./bench.js";
import { Json } from "./json.js";

const LINKS: Record<Link, string> = { good: "Good link", slow: "Slow link", dropped: "Dropped" };

/** One seat's real screen, with what it alone sees. */
export function Frame({
  frame: { id, view, isMyTurn, bot, link },
  bots,
}: {
  frame: BenchFrame;
  bots: string[];
}): JSX.Element {
  const [error, setError] = useState<string | null>(null);
  const isSeat = id !== SPECTATOR;

  /** The site tells the console of a screen that fails, and falls back on the plain one. */
  function hearErrors({ currentTarget }: { currentTarget: HTMLIFrameElement }): void {
    const { console } = currentTarget.contentWindow as Window & typeof globalThis;
    const { error: log } = console;
    console.error = (...parts: (Partial<Error> | undefined)[]) => {
      setError(parts.map((part) => part?.stack ?? String(part)).join("\n"));
      log(...parts);
    };
  }

  return (
    <section class={`frame ${isMyTurn ? "on-turn" : ""}`} aria-label={id}>
      <header>
        <h2>
          {id} {isMyTurn && <small>to move</small>}
        </h2>
        {isSeat && bots.length > 0 && (
          <select
            aria-label={`Who plays ${id}`}
            value={bot ?? ""}
            onChange={(event) => order({ type: "bot", id, bot: event.currentTarget.value || null })}
          >
            <option value="">You play</option>
            {bots.map((name) => (
              <option key={name} value={name}>
                {name} bot
              </option>
            ))}
          </select>
        )}
        <select
          aria-label={`Link of ${id}`}
          value={link}
          onChange={(event) => order({ type: "link", id, link: event.currentTarget.value as Link })}
        >
          {Object.entries(LINKS).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      </header>
      {error && (
        <pre class="error" role="alert" tabIndex={0}>
          {error}
        </pre>
      )}
      <iframe title={`Screen of ${id}`} src={`seats/${id}/room/${BENCH_ROOM}`} onLoad={hearErrors} />
      {isSeat && view !== null && <Json label={`View of ${id}`} value={view} />}
    </section>
  );
}
