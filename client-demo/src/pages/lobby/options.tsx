import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ErrorBody, Room } from "#sdk/index.js";
import { CheckField, Panel, SelectField } from "#client/design/index.js";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { SLOW_CLOCKS } from "#client/common/page/clocks.js";
import { announced, client } from "#client/common/session/session.js";

const CLOCKS = [
  [0, "No clock"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [45, "45 seconds"],
  [60, "1 minute"],
  [90, "90 seconds"],
  [120, "2 minutes"],
  [300, "5 minutes"],
  ...SLOW_CLOCKS,
] as const;

export function Options({ room, Fields }: { room: Room; Fields: ComponentType<OptionProps> }): JSX.Element {
  const { hostId, rated } = room.state;
  // A field shows what was asked for until the server has answered, and then what the room has.
  const [asked, setAsked] = useState<Record<string, unknown>>({});
  const options = { ...room.state.options, ...asked };
  const disabled = hostId !== client.playerId || rated;

  async function change(changes: Record<string, unknown>): Promise<void> {
    const sameKind = Object.entries(changes).filter(([name, value]) => typeof value === typeof options[name]);
    setAsked(Object.fromEntries(sameKind.filter(([, value]) => value !== null)));
    await announced(room.setOptions(changes));
    setAsked({});
  }

  async function tryChange(changes: Record<string, unknown>): Promise<ErrorBody | null> {
    const answer = await room.setOptions(changes);
    return answer.ok ? null : answer.error;
  }

  const note = disabled && <span class="muted small">{rated ? "Fixed when rated" : "Set by the host"}</span>;
  return (
    <Panel title="Options" icon="cog" aside={note}>
      <div class="fields">
        <Fields {...{ options, disabled, change, tryChange }} />
        <SelectField<number>
          label="Time for a turn"
          choices={CLOCKS}
          value={options.turnSeconds}
          disabled={disabled}
          onChange={(turnSeconds) => change({ turnSeconds })}
        />
        <CheckField
          label="Private: only by link"
          value={options.private}
          disabled={disabled}
          onChange={(unlisted) => change({ private: unlisted })}
        />
      </div>
    </Panel>
  );
}
