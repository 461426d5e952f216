import { inReadingOrder } from "./player-name.js";
import "./standing.css";
import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.js";
import { sideOf } from "./side.js";

/** Who is winning, as it is shown. Any part may be missing. */
export interface Standing {
  sentence?: string;
  /** In the order of the bar. `label` stands in for the side's name, and `score` counts the `measure`. */
  sides: { side: string; label?: string; chance?: number; score?: number; players: ComponentChildren }[];
  measure?: string;
  notes?: string[];
  /** The chances are then the result, which the sentence tells. */
  isOver?: boolean;
}

export function percent(chance: number): string {
  return `${Math.round(chance * 100)}%`;
}

const COLOURS = 6;

/** The classes that set `var(--side)`: the side's own colour, or else one for its place in the bar. */
export function colourOf(side: string, place: number): string {
  return `place-${place % COLOURS} side-${side}`;
}

function ChanceBar({ sides }: Pick<Standing, "sides">): JSX.Element {
  const words = sides.map(({ side, label, chance = 0 }) => `${label ?? sideOf(side).many} ${percent(chance)}`);
  return (
    <div class="standing-bar" role="img" aria-label={`Chance to win: ${words.join(", ")}`}>
      {sides.map(({ side, chance = 0 }, index) => (
        <span key={side} class={colourOf(side, index)} style={{ flexGrow: chance }}>
          {chance >= 0.12 && percent(chance)}
          {chance >= 0.3 && " to win"}
        </span>
      ))}
    </div>
  );
}

export function StandingBanner({ standing }: { standing: Standing }): JSX.Element {
  const { sentence, sides, measure, notes = [], isOver } = standing;
  return (
    <div class="standing">
      {sentence && <p class="standing-sentence">{inReadingOrder(sentence)}</p>}
      {!isOver && sides.some(({ chance }) => chance !== undefined) && <ChanceBar sides={sides} />}
      <p class="standing-figures">
        {sides.map(({ side, label, score }, index) => (
          <span key={side} class={colourOf(side, index)}>
            <Icon name={sideOf(side).icon} /> {label ?? sideOf(side).many}
            {score !== undefined && (
              <>
                {" "}
                <b>{score.toLocaleString("en")}</b>{" "}
                <small>{score === 1 ? measure?.replace(/points$/, "point") : measure}</small>
              </>
            )}
          </span>
        ))}
      </p>
      <p class="standing-players">
        {sides.map(({ side, players }) => (
          <span key={side}>{players}</span>
        ))}
      </p>
      {notes.map((note) => (
        <p key={note} class="standing-note">
          {note}
        </p>
      ))}
    </div>
  );
}
