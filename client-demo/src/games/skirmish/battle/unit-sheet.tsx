import type { JSX } from "preact";
import { AURAS, describeTraits } from "#shared/army/traits.js";
import { auraOn } from "#shared/skirmish/auras.js";
import type { Field, FieldUnit } from "#shared/skirmish/board.js";
import { cellName } from "#shared/skirmish/grid.js";
import { Icon, Meter, SideTag } from "../../../design/index.js";
import { Stats } from "../stats.js";

/** All that is known of one unit on the field. */
export function UnitSheet({ field, unit }: { field: Field; unit: FieldUnit }): JSX.Element {
  const lists = {
    Upgrades: unit.upgrades,
    Spells: field.tome.filter(({ id }) => unit.spells.includes(id)).map(({ name }) => name),
    "In the aura of": AURAS.filter((aura) => auraOn(field, unit, aura) > 0),
  };
  const listed = Object.entries(lists).flatMap(([what, items]) =>
    items.length > 0 ? `${what}: ${items.join(", ")}.` : [],
  );
  return (
    <section class={`skirmish-card skirmish-sheet side-${unit.side}`} aria-label="Unit">
      <div class="skirmish-card-head">
        <span class="medallion">
          <Icon name={unit.icon} />
        </span>
        <div>
          <h2>
            {unit.label} <small class="muted">{cellName(unit)}</small>
          </h2>
          <Meter label="Health" value={unit.health} max={unit.maxHealth} slim />
        </div>
        <SideTag side={unit.side} />
      </div>
      <Stats profile={unit} />
      <p class="small muted">{[...describeTraits(unit.traits), ...listed].join(" ")}</p>
    </section>
  );
}
