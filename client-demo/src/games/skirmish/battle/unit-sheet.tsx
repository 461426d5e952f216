import type { JSX } from "preact";
import { AURAS, describeTraits } from "#shared/games/skirmish/army/traits.js";
import { placeName } from "#shared/engine/core/place.js";
import { auraOn } from "#shared/games/skirmish/auras.js";
import type { FieldUnit } from "#shared/games/skirmish/board.js";
import { Icon, Meter, sideOf } from "#client/design/index.js";
import { Stats } from "#client/games/skirmish/stats.js";
import type { Command } from "./use-command.js";

/** Why pressing the unit does nothing more than show it, where that is not plain. */
function whyIdle({ chosen, orders }: Command, unit: FieldUnit): string | null {
  if (chosen && chosen.side !== unit.side && !orders.some(({ aim }) => aim?.targetId === unit.id)) {
    return `Out of ${chosen.label}'s range.`;
  }
  return unit.ready ? null : "It has acted in this round.";
}

/** All that is known of one unit on the field. */
export function UnitSheet({ command, unit }: { command: Command; unit: FieldUnit }): JSX.Element {
  const { field } = command;
  const lists = {
    Upgrades: unit.upgrades,
    Spells: field.tome.filter(({ id }) => unit.spells.includes(id)).map(({ name }) => name),
    "Helped by an aura": AURAS.filter((aura) => auraOn(field, unit, aura) > 0),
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
            {unit.label} <small class="muted">{placeName(unit)}</small>
          </h2>
          <Meter label="Health" value={unit.health} max={unit.maxHealth} slim />
        </div>
        <span class="tag">
          <Icon name={sideOf(unit.side).icon} /> {sideOf(unit.side).many}
        </span>
      </div>
      <Stats profile={unit} />
      <p class="small">{whyIdle(command, unit)}</p>
      <p class="small muted">{[...describeTraits(unit.traits), ...listed].join(" ")}</p>
    </section>
  );
}
