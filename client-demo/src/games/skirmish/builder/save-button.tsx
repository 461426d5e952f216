import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_ARMY_NAME } from "#shared/games/skirmish/army/limits.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { pointsOf, sideOfArmy } from "#shared/games/skirmish/army/muster.js";
import { THE_SIDE } from "#shared/games/skirmish/army/side.js";
import { Button, Dialog } from "#client/design/index.js";
import { isSameArmy } from "./army-shelf.js";
import { saveArmy, saveNewArmy } from "./saved-armies.js";
import { useShop } from "./shop.js";

interface SaveProps {
  army: ArmyList;
  saved: ArmyList[];
  why: string | null;
  onRename(name: string): void;
}

function freeName(wanted: string, saved: ArmyList[]): string {
  for (let number = 2; ; number++) {
    const name = `${wanted.slice(0, LONGEST_ARMY_NAME - 3).trim()} ${number}`;
    if (!saved.some((army) => army.name === name)) return name;
  }
}

/** Asks before it replaces an army that is out of sight: the other side's, or one that another tab has saved. */
export function SaveButton({ army, saved, why, onRename }: SaveProps): JSX.Element {
  const shop = useShop();
  const { catalogue } = shop;
  const [isAsking, setAsking] = useState(false);
  const namesake = saved.find(({ name }) => name === army.name);
  const sideOfNamesake = namesake && sideOfArmy(namesake, catalogue);
  const isSaved = isSameArmy(namesake, army);
  const isOnShelf = namesake !== undefined && sideOfNamesake === sideOfArmy(army, catalogue);
  const save = async (which: ArmyList): Promise<void> => setAsking((await saveNewArmy(shop, which)) === "taken");
  async function keepBoth(): Promise<void> {
    const name = freeName(army.name, saved);
    onRename(name);
    await save({ ...army, name });
  }
  function replace(): Promise<void> {
    setAsking(false);
    return saveArmy(shop, army);
  }
  return (
    <>
      <Button why={isSaved ? "It is saved as it is." : why} onClick={() => (isOnShelf ? replace() : save(army))}>
        {isSaved ? "Saved" : isOnShelf ? "Save over the old one" : "Save"}
      </Button>
      {isAsking && namesake && !isSaved && (
        <Dialog title="That name is in use" onClose={() => setAsking(false)}>
          <p>
            You have saved another army as <bdi>{namesake.name}</bdi>: {pointsOf(namesake.units, catalogue)} points
            {sideOfNamesake && ` for ${THE_SIDE[sideOfNamesake]}`}.
          </p>
          <div class="row">
            <Button kind="primary" onClick={keepBoth}>
              Keep both
            </Button>
            <Button kind="danger" onClick={replace}>
              Replace it
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
