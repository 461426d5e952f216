import type { JSX } from "preact";
import type { Place } from "#shared/engine/core/place.js";
import { MARKS, type MansionBoard, type Mark } from "#shared/games/mansion/board.js";
import { type Direction, step } from "#shared/games/mansion/grid.js";
import { Button, Icon } from "#client/design/index.js";
import { MARK_LOOKS } from "./pictures.js";
import { whatAwaits, whyNoStep } from "./reading.js";

const IN_READING_ORDER = ["up", "left", "down", "right"] as const;

interface PadProps {
  board: MansionBoard;
  from: Place;
  blocked: string | null;
  go(direction: Direction): void;
}

/** The four steps, each with what it would meet. */
export function Pad({ board, from, blocked, go }: PadProps): JSX.Element {
  return (
    // Each press is a step, however quick, but a held key is one press.
    <div
      class="mansion-pad"
      role="group"
      aria-label="Move"
      onKeyDown={(key) => key.repeat && key.key === "Enter" && key.preventDefault()}
    >
      {IN_READING_ORDER.map((direction) => {
        const to = step(from, direction);
        return (
          <Button
            key={direction}
            class={direction}
            repeats
            label={`Go ${direction}: ${whatAwaits(board, to)}`}
            why={blocked ?? whyNoStep(board, to)}
            onClick={() => go(direction)}
          >
            <Icon name="plain-arrow" />
            {whatAwaits(board, to)}
          </Button>
        );
      })}
    </div>
  );
}

interface ChalkProps {
  chosen: Mark | null;
  why: string | null;
  toggle(mark: Mark): void;
}

export function Chalk({ chosen, why, toggle }: ChalkProps): JSX.Element {
  return (
    <div class="mansion-chalk" role="group" aria-label="Mark a room">
      {MARKS.map((mark, index) => (
        <Button
          key={mark}
          class={`for-${mark}`}
          icon={MARK_LOOKS[mark].icon}
          hotkey={String(index + 1)}
          pressed={chosen === mark}
          why={why}
          onClick={() => toggle(mark)}
        >
          {MARK_LOOKS[mark].title}
        </Button>
      ))}
      <p class={`muted small ${chosen ? "urgent" : ""}`} role="status">
        {chosen ? "Now choose a room. One that has this mark loses it." : "Chalk a room. It costs no move."}
      </p>
    </div>
  );
}
