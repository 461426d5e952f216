import "./review.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button, colourOf, percent } from "#client/design/index.js";
import { labelOf, seatsOf } from "#client/common/room/match-standing.js";
import { type Frame, positionOf } from "#client/common/room/recording.js";
import { ChanceGraph } from "./chance-graph.js";
import { type Swing, largestSwings } from "./swings.js";

const SWINGS = 3;

function storyOf({ diff }: Frame): string {
  return diff.events.map(({ message }) => message).join(" ");
}

/** The sides of a match's outlook, and its largest swings. */
function useReview(frames: Frame[]): { sides: string[]; label(side: string): string; swings: Swing[] } {
  return useMemo(() => {
    const end = (frames.at(-1) as Frame).state;
    const sides = Object.keys(end.outlook?.chances ?? {});
    return { sides, label: (side) => labelOf(side, seatsOf(end)), swings: largestSwings(frames, SWINGS) };
  }, [frames]);
}

interface GraphProps {
  frames: Frame[];
  index: number;
  onScrub(index: number): void;
}

/** The chances all through a finished match, and under them those of one step. */
export function Graph({ frames, index, onScrub }: GraphProps): JSX.Element {
  const { sides, label, swings } = useReview(frames);
  const { state } = frames[index] as Frame;
  const chances = sides.map((side) => `${label(side)} ${percent(state.outlook?.chances[side] ?? 1 / sides.length)}`);
  const reading = `${positionOf(frames, index)}: ${chances.join(", ")}`;
  return (
    <div class="review">
      <ChanceGraph {...{ frames, sides, index, reading, onScrub }} marks={swings.map((swing) => swing.index)} />
      <p class="review-reading">
        <span class="muted">{positionOf(frames, index)}:</span>
        {sides.map((side, at) => (
          <b key={side} class={colourOf(side, at)}>
            {chances[at]}
          </b>
        ))}
      </p>
    </div>
  );
}

/** The largest swings in words, numbered as on the graph. */
export function Swings({ frames, onOpen }: { frames: Frame[]; onOpen(index: number): void }): JSX.Element {
  const { sides, label, swings } = useReview(frames);
  if (swings.length === 0) return <p class="muted">The chances never moved.</p>;
  return (
    <ol class="swings" aria-label="The largest swings">
      {swings.map(({ index, side, from, to }, number) => (
        <li key={index} class={colourOf(side, sides.indexOf(side))}>
          <Button kind="bare" onClick={() => onOpen(index)}>
            <span class="swing-number">{number + 1}</span>
            <span>
              <b>
                {positionOf(frames, index)}: {label(side)} from {percent(from)} to {percent(to)}.
              </b>{" "}
              {storyOf(frames[index] as Frame)}
            </span>
          </Button>
        </li>
      ))}
    </ol>
  );
}
