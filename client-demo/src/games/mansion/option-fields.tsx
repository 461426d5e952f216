import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import { LARGEST_SIZE, MOST_COURAGE, SMALLEST_SIZE } from "#shared/games/mansion/board.js";
import { readFloorplan } from "#shared/games/mansion/floorplan-text.js";
import { Button, SelectField } from "#client/design/index.js";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { NumberOption, useTypedOption } from "#client/common/lobby/typed-option.js";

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

function read(text: string): Record<string, unknown> | string {
  if (text.trim() === "") return { floorplan: null };
  const plan = readFloorplan(text);
  return plan.ok ? { floorplan: plan.floorplan } : `That plan will not do: ${plan.message}.`;
}

function Floorplan({ options, disabled, change }: OptionProps): JSX.Element | null {
  const field = { name: "floorplan", label: "Floorplan", saved: "", read };
  const { text, problem, type, commit } = useTypedOption(field, disabled || options.hasFloorplan === true);
  const [isOpenAtFirst] = useState(text !== "");
  if (options.hasFloorplan) {
    return (
      <p class="full row spread">
        The host has drawn a secret floorplan.
        {!disabled && <Button onClick={() => change({ floorplan: null })}>Remove it</Button>}
      </p>
    );
  }
  if (disabled) return null;

  return (
    <details class="full mansion-drawing" open={isOpenAtFirst}>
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
            aria-invalid={problem !== undefined}
            onInput={(event) => type(event.currentTarget.value)}
          />
        </label>
        <p class="bad small" role="alert">
          {problem}
        </p>
        <Button why={text === "" ? "Type a floorplan first." : null} onClick={commit}>
          Use this floorplan
        </Button>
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
      <NumberOption
        name="size"
        label="Rooms along a wall"
        min={SMALLEST_SIZE}
        max={LARGEST_SIZE}
        value={options.size}
        disabled={disabled || options.hasFloorplan === true}
      />
      <NumberOption
        name="courage"
        label="Courage"
        min={1}
        max={MOST_COURAGE}
        value={options.courage}
        disabled={disabled}
      />
      <Floorplan {...props} />
    </>
  );
}
