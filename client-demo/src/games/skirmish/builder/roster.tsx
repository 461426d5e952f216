import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { findUnit, findUpgrade } from "#shared/games/skirmish/army/catalogue.js";
import { musterUnit, pointsOf } from "#shared/games/skirmish/army/muster.js";
import { Button, Dialog, Empty, Icon, icon } from "#client/design/index.js";
import { Stats } from "#client/games/skirmish/stats.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { useShop } from "./shop.js";

type Units = ArmyList["units"];
type Listed = Units[number];

function UpgradeShop({ unit, onChange }: { unit: Listed; onChange(unit: Listed): void }): JSX.Element {
  const { catalogue } = useShop();
  const mustered = musterUnit(unit, catalogue);
  return (
    <>
      {mustered.ok && <Stats profile={mustered.unit.getProfile()} />}
      <ul class="skirmish-upgrades">
        {catalogue.upgrades.map(({ id, name, icon, points, description }) => {
          const owned = unit.upgrades.includes(id);
          const upgrades = owned ? unit.upgrades.filter((other) => other !== id) : [...unit.upgrades, id];
          return (
            <li key={id}>
              <label class="check">
                <input type="checkbox" checked={owned} onChange={() => onChange({ ...unit, upgrades })} />
                <Icon name={icon} />
                <span>
                  <b>{name}</b> · {points} pts <small class="muted">{description}</small>
                </span>
              </label>
            </li>
          );
        })}
      </ul>
    </>
  );
}

/** The units bought so far, in the order in which they are drawn up. `total` is shown again over the upgrades. */
export function Roster(props: { units: Units; total: JSX.Element; onChange(units: Units): void }): JSX.Element {
  const { units, total, onChange } = props;
  const { catalogue } = useShop();
  const [upgrading, setUpgrading] = useState(-1);
  const frame = useRef<HTMLDivElement>(null);
  const open = units[upgrading];
  const nameOf = ({ id }: Listed): string => findUnit(id, catalogue)?.name ?? id;
  function remove(index: number): void {
    // The last row's button is about to go, and the keyboard's place would go with it.
    if (index === units.length - 1) frame.current?.focus({ preventScroll: true });
    onChange(units.toSpliced(index, 1));
  }
  return (
    <div ref={frame} tabIndex={-1} class="skirmish-roster">
      {units.length === 0 && <Empty icon="camping-tent">No units yet. Add some, or start from an army above.</Empty>}
      <ol class="skirmish-ranks" aria-label="Your units">
        {units.map((unit, index) => (
          <li key={index}>
            <span class="medallion">
              <Icon name={findUnit(unit.id, catalogue)?.icon ?? icon("tombstone")} />
            </span>
            <span>
              <b>{nameOf(unit)}</b> <small class="muted">{pointsOf([unit], catalogue)} pts</small>
              <small class="muted upgrades">
                {unit.upgrades.map((id) => findUpgrade(id, catalogue)?.name ?? id).join(", ")}
              </small>
            </span>
            <Button label={`Upgrade ${nameOf(unit)}`} onClick={() => setUpgrading(index)}>
              Upgrade
            </Button>
            <Button kind="quiet" icon="trash-can" label={`Remove ${nameOf(unit)}`} onClick={() => remove(index)} />
          </li>
        ))}
      </ol>
      {open && (
        <Dialog title={`Upgrade ${nameOf(open)}`} wide onClose={() => setUpgrading(-1)}>
          {total}
          <UpgradeShop unit={open} onChange={(unit) => onChange(units.with(upgrading, unit))} />
          <Button kind="primary" onClick={() => setUpgrading(-1)}>
            Done
          </Button>
        </Dialog>
      )}
    </div>
  );
}
