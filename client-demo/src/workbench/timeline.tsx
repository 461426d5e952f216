import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BenchStatus } from "#shared/engine/protocol/workbench.js";
import { order } from "./bench.js";

const goTo = (version: number): void => order({ type: "goTo", version });

export function Timeline({ bench: { first, last, version, steps } }: { bench: BenchStatus }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (current) list.current?.scrollTo(0, current.offsetTop - list.current.clientHeight / 2);
  }, [version]);

  return (
    <section class="timeline" aria-label="Timeline">
      <h2>
        Version {version} of {last}
      </h2>
      <div class="row">
        <button disabled={version === first} onClick={() => goTo(version - 1)}>
          Back
        </button>
        <input
          type="range"
          aria-label="Version"
          min={first}
          max={last}
          value={version}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <button disabled={version === last} onClick={() => goTo(version + 1)}>
          Forward
        </button>
      </div>
      {version < last && <p>A move, or a timer, plays on from here and drops the later steps.</p>}
      <ol ref={list}>
        {steps.map((step) => (
          <li key={step.version}>
            <button aria-current={step.version === version ? "step" : undefined} onClick={() => goTo(step.version)}>
              {step.version} {step.words}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
