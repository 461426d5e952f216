import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import { LARGEST_SIZE, MOST_COURAGE, SMALLEST_SIZE } from "#shared/games/mansion/board.js";
import { readFloorplan } from "#shared/games/mansion/floorplan-text.js";
import { Button, NumberField, SelectField } from "#client/design/index.js";
import type { OptionProps } from "#client/common/games/game-ui.js";

const MONSTER_LETTERS = Object.values(BESTIARY).map(({ letter, title }) => `${letter}\u00a0${title}`);
const DIFFICULTIES = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
] as const;
const RULES = [
  ["standard", "Standard"],
  ["classic", "Classic: no clues"],
] as const;

function Floorplan({ options, disabled, change }: OptionProps): JSX.Element | null {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  if (options.hasFloorplan) {
    return (
      <p class="full row spread">
        The host has drawn a secret floorplan.
        {!disabled && <Button onClick={() => change({ floorplan: null })}>Remove it</Button>}
      </p>
    );
  }
  if (disabled) return null;

  function use(): void {
    const plan = readFloorplan(text);
    setProblem(plan.ok ? "" : `That plan will not do: ${plan.message}.`);
    if (plan.ok) change({ floorplan: plan.floorplan });
  }
  return (
    <details class="full mansion-drawing">
      <summary>Draw your own floorplan</summary>
      <div class="stack">
        <label class="field">
          <span>One line a row, with a dot for an empty room, E exit, S snack, {MONSTER_LETTERS.join(", ")}</span>
          <textarea
            rows={5}
            placeholder={"..G\nU..\n.SE"}
            spellcheck={false}
            autocapitalize="characters"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <p class="bad small" role="alert">
          {problem}
        </p>
        <Button onClick={use}>Use this floorplan</Button>
      </div>
    </details>
  );
}

export function OptionFields(props: OptionProps): JSX.Element {
  const { options, disabled, change } = props;
  return (
    <>
      <SelectField<string>
        label="Difficulty"
        choices={DIFFICULTIES}
        value={String(options.difficulty)}
        disabled={disabled}
        onChange={(difficulty) => change({ difficulty })}
      />
      <SelectField<string>
        label="Rules"
        choices={RULES}
        value={String(options.rules)}
        disabled={disabled}
        onChange={(rules) => change({ rules })}
      />
      <NumberField
        label="Rooms along a wall"
        min={SMALLEST_SIZE}
        max={LARGEST_SIZE}
        value={Number(options.size)}
        disabled={disabled || options.hasFloorplan === true}
        onChange={(size) => change({ size })}
      />
      <NumberField
        label="Courage"
        min={1}
        max={MOST_COURAGE}
        value={Number(options.courage)}
        disabled={disabled}
        onChange={(courage) => change({ courage })}
      />
      <Floorplan {...props} />
    </>
  );
}
