import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { Button, Panel } from "#client/design/index.js";
import type { LoadoutProps } from "#client/common/games/game-ui.js";
import { ArmyEditor, NO_ARMY, Total } from "./army-editor.js";
import { ArmyShelf, isSameArmy } from "./army-shelf.js";
import { useSavedArmies } from "./saved-armies.js";
import { useUndo } from "./undo.js";

export function LobbyPanel({ state, disabled, ...props }: LoadoutProps): JSX.Element {
  const army = props.loadout as ArmyList | undefined;
  const side = props.side as Side;
  const limit = state.options.pointsLimit as number;
  const saved = useSavedArmies();
  const [building, setBuilding] = useState(false);
  const why = disabled ? "You are ready. Press “Not yet” to change your army." : null;
  const editing = building && !disabled;
  // With no army of their own, a player brings a ready-made one.
  const undo = useUndo(side, army ?? NO_ARMY, (earlier) =>
    props.choose(isSameArmy(earlier, NO_ARMY) ? undefined : earlier),
  );
  function choose(next: ArmyList): void {
    undo.note(side, army ?? NO_ARMY, next);
    props.choose(next);
  }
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
          {!editing && !disabled && undo.button}
        </div>
      </Panel>
      {editing && (
        <ArmyEditor {...{ side, limit, saved }} sideIsFixed army={army ?? NO_ARMY} onChange={choose}>
          {undo.button}
        </ArmyEditor>
      )}
    </>
  );
}
