import type { JSX } from "preact";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { NumberField } from "#client/design/index.js";
import type { OptionProps } from "#client/common/games/game-ui.js";

export function LimitField(props: { value: number; disabled?: boolean; onChange(limit: number): void }): JSX.Element {
  return <NumberField label="Points limit" min={POINTS_LIMIT.least} max={POINTS_LIMIT.most} {...props} />;
}

export function OptionFields({ options, disabled, change }: OptionProps): JSX.Element {
  const value = options.pointsLimit as number;
  return <LimitField {...{ value, disabled }} onChange={(pointsLimit) => change({ pointsLimit })} />;
}
