import "./review.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button, Panel, percent } from "#client/design/index.js";
import { labelOf, seatsOf } from "#client/common/room/match-standing.js";
import { type Frame, positionOf } from "#client/common/room/recording.js";
import { ChanceGraph } from "./chance-graph.js";
import { largestSwings } from "./swings.js";

const SWINGS = 3;

interface ReviewProps {
  frames: Frame[];
  index: number;
  onScrub(index: number): void;
  /** A swing was chosen. */
  onOpen(index: number): void;
}

function storyOf({ diff }: Frame): string {
  return diff.events.map(({ message }) => message).join(" ");
}

/** Where a finished match turned: the graph of the chances, and the largest swings in words. */
export function Review({ frames, index, onScrub, onOpen }: ReviewProps): JSX.Element {
  const swings = useMemo(() => largestSwings(frames, SWINGS), [frames]);
  const end = (frames.at(-1) as Frame).state;
  const sides = Object.keys(end.outlook?.chances ?? {});
  const label = (side: string): string => labelOf(side, seatsOf(end));
  const { state } = frames[index] as Frame;
  const chances = sides.map((side) => `${label(side)} ${percent(state.outlook?.chances[side] ?? 1 / sides.length)}`);
  const reading = `${positionOf(state)}: ${chances.join(", ")}`;
  return (
    <Panel title="Where it turned" icon="scales" class="review">
      <ChanceGraph {...{ frames, sides, index, reading, onScrub }} marks={swings.map((swing) => swing.index)} />
      <p class="review-reading">
        <span class="muted">{positionOf(state)}:</span>
        {sides.map((side, at) => (
          <b key={side} class={`place-${at % 6} side-${side}`}>
            {chances[at]}
          </b>
        ))}
      </p>
      <ol class="swings" aria-label="The largest swings">
        {swings.map(({ index: step, side, from, to }, number) => (
          <li key={step} class={`place-${sides.indexOf(side) % 6} side-${side}`}>
            <Button kind="bare" onClick={() => onOpen(step)}>
              <span class="swing-number">{number + 1}</span>
              <span>
                <b>
                  {positionOf((frames[step - 1] as Frame).state)}: {label(side)} from {percent(from)} to {percent(to)}.
                </b>{" "}
                {storyOf(frames[step] as Frame)}
              </span>
            </Button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
