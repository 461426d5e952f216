import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { readArmyList } from "#shared/games/skirmish/army/read-list.js";
import { type Side, THE_SIDE } from "#shared/games/skirmish/army/side.js";
import { writeArmyList } from "#shared/games/skirmish/army/write-list.js";
import { Button, Dialog, copyText } from "#client/design/index.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { sideOfArmy } from "#shared/games/skirmish/army/muster.js";
import { useShop } from "./shop.js";

interface ListDialogProps {
  army: ArmyList;
  /** Set where only one side's list will do. */
  onlySide?: Side;
  onImport(army: ArmyList): void;
  onClose(): void;
}

/** The army as text, to copy out or to paste over. */
export function ListDialog({ army, onlySide, onImport, onClose }: ListDialogProps): JSX.Element {
  const { catalogue } = useShop();
  const [text, setText] = useState(army.units.length === 0 ? "" : writeArmyList(army, catalogue));
  const read = readArmyList(text, catalogue);
  const side = read.ok && sideOfArmy(read.list, catalogue);
  const wrongSide =
    side &&
    onlySide &&
    side !== onlySide &&
    `This army fights for ${THE_SIDE[side]}, and you sit with ${THE_SIDE[onlySide]}.`;
  const problem = read.ok ? wrongSide || null : read.message;
  return (
    <Dialog title="Export or import" onClose={onClose}>
      <label class="field">
        <span>Army list: copy this one, or paste another over it</span>
        <textarea
          rows={10}
          spellcheck={false}
          placeholder={"Dawn Patrol\n2x Archer\nKnight with Shield"}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <div role="status" class="small">
        {problem !== null && <p class={text === "" ? "muted" : "bad"}>{problem}</p>}
        {read.ok && problem === null && (
          <p class="good">
            {read.list.name}: {read.points} points for {side ? THE_SIDE[side] : "either side"}.
          </p>
        )}
        {read.ok &&
          read.notes.map((note) => (
            <p key={note} class="muted">
              {note}
            </p>
          ))}
      </div>
      <div class="row">
        <Button
          icon="scroll-unfurled"
          why={text === "" ? "There is nothing to copy yet." : null}
          onClick={() => copyText(text, "Army list")}
        >
          Copy
        </Button>
        <Button kind="primary" why={problem} onClick={() => read.ok && (onImport(read.list), onClose())}>
          Import
        </Button>
      </div>
    </Dialog>
  );
}
