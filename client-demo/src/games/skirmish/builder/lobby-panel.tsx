import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { Button, Panel } from "#client/design/index.js";
import type { LoadoutProps } from "#client/common/games/game-ui.js";
import { ArmyEditor, NO_ARMY, Total } from "./army-editor.js";
import { ArmyShelf } from "./army-shelf.js";
import { useSavedArmies } from "./saved-armies.js";

export function LobbyPanel({ state, disabled, choose, ...props }: LoadoutProps): JSX.Element {
  const army = props.loadout as ArmyList | undefined;
  const side = props.side as Side;
  const limit = state.options.pointsLimit as number;
  const saved = useSavedArmies();
  const [building, setBuilding] = useState(false);
  const why = disabled ? "You are ready. Press “Not yet” to change your army." : null;
  const editing = building && !disabled;
  return (
    <>
      <Panel title="Choose an army" icon="swords-emblem">
        <p class="muted small">Your army stays secret until the match starts.</p>
        <ArmyShelf {...{ side, limit, saved, why }} current={army} onPick={choose} />
        {army && !editing && <Total {...{ army, limit }} />}
        <div class="row">
          <Button why={why} pressed={editing} onClick={() => setBuilding(!building)}>
            {army ? "Change it in the builder" : "Build your own"}
          </Button>
        </div>
      </Panel>
      {editing && <ArmyEditor {...{ side, limit, saved }} sideIsFixed army={army ?? NO_ARMY} onChange={choose} />}
    </>
  );
}
