import "./builder.css";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_ARMY_NAME, MOST_UNITS, UNNAMED_ARMY } from "#shared/games/skirmish/army/limits.js";
import { muster, pointsOf } from "#shared/games/skirmish/army/muster.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { plainLine } from "#shared/engine/core/text.js";
import { DIE_FACES } from "#shared/games/skirmish/odds.js";
import { Button, Meter, Panel } from "#client/design/index.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { isSameArmy } from "./army-shelf.js";
import { ListDialog } from "./list-dialog.js";
import { Recruits } from "./recruits.js";
import { Roster } from "./roster.js";
import { SaveButton } from "./save-button.js";
import { deleteArmy } from "./saved-armies.js";
import type { Catalogue } from "#shared/games/skirmish/army/catalogue.js";
import { useShop } from "./shop.js";

interface EditorProps {
  army: ArmyList;
  side: Side;
  /** Whether an imported list must be of `side`. If not, `onChange` may be given the other side's army. */
  sideIsFixed?: boolean;
  limit: number;
  saved: ArmyList[] | null;
  onChange(army: ArmyList): void;
  /** More buttons. */
  children?: ComponentChildren;
}

export const NO_ARMY: ArmyList = { name: "", units: [] };

/** Why the server would not take this army under this limit, or null. */
export function whyUnfit(army: ArmyList, limit: number, catalogue: Catalogue): string | null {
  const mustered = muster(army, undefined, catalogue);
  const outcome = mustered.ok ? mustered.army.checkLimit(limit) : mustered;
  return outcome.ok ? null : outcome.message;
}

export function Total({ army, limit }: { army: ArmyList; limit: number }): JSX.Element {
  const points = pointsOf(army.units, useShop().catalogue);
  return (
    <div class="skirmish-total">
      <p role="status" class="row spread">
        <b>
          {points} of {limit} points{" "}
        </b>
        <span class={points > limit ? "bad" : "muted"}>
          {Math.abs(limit - points)} {points > limit ? "over" : "left"} · {army.units.length} of {MOST_UNITS} units
        </span>
      </p>
      <Meter label="Points spent" value={points} max={limit} tone={points > limit ? "health" : "gold"} slim />
    </div>
  );
}

export function ArmyEditor({ army, side, sideIsFixed, limit, saved, onChange, children }: EditorProps): JSX.Element {
  const shop = useShop();
  const [asText, showAsText] = useState(false);
  const named = { ...army, name: plainLine(army.name) || UNNAMED_ARMY };
  const namesake = saved?.find(({ name }) => name === named.name);
  const isSaved = isSameArmy(namesake, named);
  const total = <Total {...{ army, limit }} />;
  const full = army.units.length >= MOST_UNITS ? `An army has at most ${MOST_UNITS} units.` : null;
  return (
    <div class={`skirmish-editor side-${side}`}>
      {total}
      <Panel title="Your army" icon="vertical-banner">
        <label class="field">
          <span>Army name</span>
          <input
            value={army.name}
            placeholder={UNNAMED_ARMY}
            maxLength={LONGEST_ARMY_NAME}
            onInput={({ currentTarget }) => onChange({ ...army, name: currentTarget.value })}
          />
        </label>
        <Roster units={army.units} total={total} onChange={(units) => onChange({ ...army, units })} />
        <div class="row">
          <SaveButton
            army={named}
            saved={saved ?? []}
            why={whyUnfit(army, Infinity, shop.catalogue)}
            onRename={(name) => onChange({ ...army, name })}
          />
          <Button onClick={() => showAsText(true)}>Export or import</Button>
          {isSaved && (
            <Button kind="danger" onClick={() => deleteArmy(shop, named.name)}>
              Delete
            </Button>
          )}
          {children}
        </div>
      </Panel>
      <Panel title="Recruit" icon="swords-emblem">
        <p class="muted small">
          Higher is better. Each of a unit's {DIE_FACES}-sided dice hits at or under its quality, and the target stops a
          hit at or under its defense. Speed and range are in steps.
        </p>
        <Recruits
          side={side}
          why={full}
          onAdd={(id) => onChange({ ...army, units: [...army.units, { id, upgrades: [] }] })}
        />
      </Panel>
      {asText && (
        <ListDialog
          army={named}
          onlySide={sideIsFixed ? side : undefined}
          onImport={onChange}
          onClose={() => showAsText(false)}
        />
      )}
    </div>
  );
}
