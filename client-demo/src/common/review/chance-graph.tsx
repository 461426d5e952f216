import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { colourOf } from "#client/design/index.js";
import type { Frame } from "#client/common/room/recording.js";

interface GraphProps {
  frames: Frame[];
  sides: string[];
  /** The steps to point out. They are numbered from 1. */
  marks: number[];
  index: number;
  /** The step at `index`, in words. */
  reading: string;
  onScrub(index: number): void;
}

/** For each side, the line between it and the next, in percent from the top. The first side is at the bottom. */
function bordersOf(frames: Frame[], sides: string[]): number[][] {
  let above = frames.map(() => 100);
  return sides.map((side) => {
    const chances = frames.map(({ state }) => state.outlook?.chances[side] ?? 1 / sides.length);
    return (above = above.map((height, step) => Math.round(height - 100 * (chances[step] as number))));
  });
}

/** The chances through a match, as stacked bands. A slider lies over it, for the pointer, the keys and screen readers. */
export function ChanceGraph({ frames, sides, marks, index, reading, onScrub }: GraphProps): JSX.Element {
  const last = Math.max(1, frames.length - 1);
  const borders = useMemo(() => bordersOf(frames, sides), [frames]);
  const bands = useMemo(() => {
    return borders.map((border, at) => {
      const below = borders[at - 1] ?? border.map(() => 100);
      const [top, bottom] = [border, below].map((line) => line.map((height, step) => `${step},${height}`));
      return (
        <g key={at} class={colourOf(sides[at] as string, at)}>
          <polygon points={[top, bottom?.toReversed()].join(" ")} />
          {at < sides.length - 1 && <polyline points={top?.join(" ")} />}
        </g>
      );
    });
  }, [borders]);
  const left = (step: number): string => `${(100 * step) / last}%`;
  return (
    <div class="chance-graph">
      <svg viewBox={`0 0 ${last} 100`} preserveAspectRatio="none" aria-hidden="true">
        {bands}
        <line x1={0} x2={last} y1={50} y2={50} />
      </svg>
      <span class="chance-cursor" style={{ left: left(index) }} />
      {marks.map((step, number) => (
        <span
          key={step}
          class="swing-number"
          style={{ left: left(step), top: `${borders[0]?.[step]}%` }}
          aria-hidden="true"
        >
          {number + 1}
        </span>
      ))}
      <input
        type="range"
        aria-label="Chance to win, step by step"
        aria-valuetext={reading}
        max={frames.length - 1}
        value={index}
        onInput={(event) => onScrub(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
