import type { JSX } from "preact";
import { SelectField } from "#client/design/index.js";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { NumberOption } from "#client/common/lobby/typed-option.js";

const RULES = [
  ["standard", "Standard"],
  ["classic", "Classic"],
] as const;

const SEATS = [
  { name: "heroes", label: "Heroes", counts: [1, 2, 3, 4] },
  { name: "enemies", label: "Enemies", counts: [1, 2, 3, 4] },
  { name: "neutrals", label: "Neutrals", counts: [0, 1, 2] },
];

export function OptionFields({ options, disabled, change, isOneOnOne }: OptionProps): JSX.Element {
  return (
    <>
      <SelectField<string>
        label="Rules"
        choices={RULES}
        value={options.rules as string}
        disabled={disabled}
        onChange={(rules) => change({ rules })}
      />
      <NumberOption name="health" label="Health" min={1} max={1_000_000} value={options.health} disabled={disabled} />
      {(isOneOnOne ? [] : SEATS).map(({ name, label, counts }) => (
        <SelectField
          key={name}
          label={label}
          choices={counts.map((count) => [count, String(count)] as const)}
          value={options[name] as number}
          disabled={disabled}
          onChange={(count) => change({ [name]: count })}
        />
      ))}
    </>
  );
}
