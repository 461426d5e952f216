import type { JSX } from "preact";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { NumberField } from "#client/design/index.js";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { NumberOption } from "#client/common/lobby/typed-option.js";

const LIMIT = { label: "Points limit", min: POINTS_LIMIT.least, max: POINTS_LIMIT.most };

export function LimitField(props: { value: number; onChange(limit: number): void }): JSX.Element {
  return <NumberField {...LIMIT} {...props} />;
}

export function OptionFields({ options, disabled }: OptionProps): JSX.Element {
  return <NumberOption {...LIMIT} name="pointsLimit" value={options.pointsLimit} disabled={disabled} />;
}
