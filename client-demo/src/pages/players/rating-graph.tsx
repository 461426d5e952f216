import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlayerRating } from "#sdk/index.js";
import { dayOf } from "#client/common/page/time.js";

export function signed(change: number): string {
  return `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
}

/** A rating, match by match. A slider lies over it, for the pointer, the keys and screen readers. */
export function RatingGraph({
  title,
  history,
}: {
  title: string;
  history: PlayerRating["history"];
}): JSX.Element | null {
  const [index, setIndex] = useState(history.length);
  const [first] = history;
  if (!first) return null;
  const ratings = [first.rating - first.change, ...history.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const heights = ratings.map((rating) => (high === low ? 50 : 90 - (80 * (rating - low)) / (high - low)));
  const line = heights.map((height, step) => `${step},${height.toFixed(1)}`).join(" ");
  const match = history[index - 1];
  const reading = match
    ? `${match.rating} (${signed(match.change)}) on ${dayOf(match.at)}`
    : `${ratings[0]} before these matches`;
  return (
    <figure class="rating-graph">
      <div>
        <svg viewBox={`0 0 ${history.length} 100`} preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} ${history.length},100`} />
          <polyline points={line} />
        </svg>
        <span style={{ left: `${(100 * index) / history.length}%`, top: `${heights[index]}%` }} />
        <input
          type="range"
          aria-label={`${title} rating, match by match`}
          aria-valuetext={reading}
          max={history.length}
          value={index}
          onInput={(event) => setIndex(event.currentTarget.valueAsNumber)}
        />
      </div>
      <figcaption class="row spread muted small">
        <span>{reading}</span>
        <span>
          Low {low}, high {high}
        </span>
      </figcaption>
    </figure>
  );
}
