import type { JSX } from "preact";
import { fightsFor } from "#shared/games/skirmish/army/catalogue.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { Button, Icon } from "#client/design/index.js";
import { CLASS_NAMES, Stats } from "#client/games/skirmish/stats.js";
import { useShop } from "./shop.js";

/** A card for each unit that a side can buy. */
export function Recruits(props: { side: Side; why: string | null; onAdd(id: string): void }): JSX.Element {
  const { catalogue } = useShop();
  return (
    <ul class="skirmish-recruits" aria-label="Units to recruit">
      {catalogue.units
        .filter((unit) => fightsFor(unit, props.side))
        .map((unit) => (
          <li key={unit.id} class="skirmish-card">
            <div class="skirmish-card-head">
              <span class="medallion">
                <Icon name={unit.icon} />
              </span>
              <div>
                <h3>{unit.name}</h3>
                <small class="muted">
                  {CLASS_NAMES[unit.class]} · {unit.points} pts
                </small>
              </div>
              <Button repeats label={`Add ${unit.name}`} why={props.why} onClick={() => props.onAdd(unit.id)}>
                Add
              </Button>
            </div>
            <Stats profile={unit} />
            {unit.specialRule && <p class="small muted">{unit.specialRule}</p>}
          </li>
        ))}
    </ul>
  );
}
