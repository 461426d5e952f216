import type { JSX } from "preact";
import { Icon } from "./icon.js";
import { sideOf } from "./side.js";

/** Who is winning: the game's own sentence, and a figure for each side. */
export interface Standing {
  sentence: string;
  /** What the figures count, such as "Health". */
  measure: string;
  figures: { side: string; value: number }[];
}

export function StandingBanner({ standing }: { standing: Standing }): JSX.Element {
  const { sentence, measure, figures } = standing;
  const anything = figures.some(({ value }) => value > 0);
  return (
    <div class="standing">
      <p class="standing-sentence">{sentence}</p>
      <p class="standing-figures">
        {figures.map(({ side, value }) => (
          <span key={side} class={`side-${side}`}>
            <Icon name={sideOf(side).icon} /> {sideOf(side).many} <b>{value.toLocaleString("en")}</b>{" "}
            <small>{measure.toLowerCase()}</small>
          </span>
        ))}
      </p>
      {figures.length > 1 && (
        <div class="standing-bar">
          {figures.map(({ side, value }) => (
            <span key={side} class={`side-${side}`} style={{ flexGrow: anything ? value : 1 }} />
          ))}
        </div>
      )}
    </div>
  );
}
