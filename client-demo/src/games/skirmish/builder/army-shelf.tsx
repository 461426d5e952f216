import type { JSX } from "preact";
import { findUnit } from "#shared/games/skirmish/army/catalogue.js";
import { pointsOf, sideOfArmy } from "#shared/games/skirmish/army/muster.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { Button, Icon } from "#client/design/index.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { useShop } from "./shop.js";

interface ShelfProps {
  side: Side;
  limit: number;
  saved: ArmyList[] | null;
  current: ArmyList | undefined;
  why?: string | null;
  onPick(army: ArmyList): void;
}

export function isSameArmy(one: ArmyList | undefined, other: ArmyList | undefined): boolean {
  const essence = (army?: ArmyList): string =>
    JSON.stringify([army?.name, army?.units.map((unit) => [unit.id, unit.upgrades])]);
  return essence(one) === essence(other);
}

/** A side's ready-made armies, and the player's own. */
export function ArmyShelf({ side, limit, saved, current, why, onPick }: ShelfProps): JSX.Element {
  const { catalogue } = useShop();
  const own = (saved ?? []).filter((army) => (sideOfArmy(army, catalogue) ?? side) === side);
  const offers = [
    ...readyMadeArmies(side, limit, catalogue).map((army) => ({ army, origin: "Ready-made" })),
    ...own.map((army) => ({ army, origin: "Saved" })),
  ];
  return (
    <ul class={`skirmish-shelf side-${side}`} aria-label="Armies to choose from">
      {offers.map(({ army, origin }) => {
        const points = pointsOf(army.units, catalogue);
        const kinds = [...new Set(army.units.flatMap(({ id }) => findUnit(id, catalogue) ?? []))];
        return (
          <li key={`${origin}:${army.name}`}>
            <Button
              kind="bare"
              class="skirmish-card"
              why={why}
              pressed={isSameArmy(army, current)}
              onClick={() => onPick(army)}
            >
              <b>{army.name} </b>
              <span class="skirmish-faces">
                {kinds.map(({ id, icon, name }) => (
                  <Icon key={id} name={icon} label={name} />
                ))}
              </span>
              <small class={points > limit ? "bad" : "muted"}>
                {origin} · {points} points{points > limit && ", over the limit"}
              </small>
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
