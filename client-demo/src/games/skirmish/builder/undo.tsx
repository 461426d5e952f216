import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { Button } from "#client/design/index.js";

interface Step {
  side: Side;
  before: ArmyList;
  /** The name that the step left. Any other has been typed since, and stays. */
  name: string;
}

interface Undo {
  /** Call it with each change of a side's army. Only a change of units is a step. */
  note(side: Side, before: ArmyList, after: ArmyList): void;
  button: JSX.Element;
}

/** Takes back the changes to the army that is shown, one at a time. */
export function useUndo(side: Side, army: ArmyList, restore: (army: ArmyList) => void): Undo {
  const [steps, setSteps] = useState<Step[]>([]);
  const last = steps.findLast((step) => step.side === side);
  function undo(): void {
    if (!last) return;
    setSteps(steps.filter((step) => step !== last));
    restore({ ...last.before, name: army.name === last.name ? last.before.name : army.name });
  }
  return {
    note(changed, before, { name, units }) {
      if (units !== before.units) setSteps([...steps, { side: changed, before, name }]);
    },
    button: (
      <Button repeats why={last ? null : "There is nothing to undo."} onClick={undo}>
        Undo
      </Button>
    ),
  };
}
