import type { JSX } from "preact";
import type { Room } from "#sdk/index.js";
import { CheckField, Panel } from "#client/design/index.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { ClockFields } from "#client/common/games/clock-choices.js";
import type { OptionsForm } from "#client/common/lobby/options-form.js";
import { FormOfOptions } from "#client/common/lobby/typed-option.js";
import { isFixed, mayArrange } from "./roles.js";

export function Options({ room, form, game }: { room: Room; form: OptionsForm; game: LoadedGame }): JSX.Element {
  const { card, screens } = game;
  const { rated = room.state.rated, ...asked } = form.asked.value;
  const options = { ...room.state.options, ...asked };
  const disabled = !mayArrange(room) || room.state.heldFor !== undefined;
  const change = (changes: Record<string, unknown>): void => form.choose(changes);

  const fixed = room.state.tournament ? "Set by the tournament" : "Fixed when rated";
  const note = disabled && (
    <span class="muted small">
      {isFixed(room) ? fixed : room.state.heldFor ? "Set by the site" : "Set by the host"}
    </span>
  );
  return (
    <Panel title="Options" icon="cog" aside={note}>
      <div class="fields">
        <FormOfOptions.Provider value={form}>
          <screens.OptionFields {...{ options, disabled, change }} />
        </FormOfOptions.Provider>
        <ClockFields game={room.state.game} clock={options} disabled={disabled} onChange={change} />
        {card.rated && !room.state.quickMatch && !room.state.tournament && (
          <CheckField
            label="Rated match: standard options, no bots"
            value={rated === true}
            disabled={disabled}
            onChange={(wanted) => change({ rated: wanted })}
          />
        )}
      </div>
    </Panel>
  );
}
