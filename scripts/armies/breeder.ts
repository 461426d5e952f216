import type { Random } from "#shared/engine/chance/random.js";
import { type CatalogueUnit, UNITS, UPGRADES } from "#shared/games/skirmish/army/catalogue.js";
import { MOST_UNITS } from "#shared/games/skirmish/army/limits.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import type { Side } from "#shared/games/skirmish/army/side.js";

type Units = ArmyList["units"];

/** Makes legal armies of one side, each of which spends as much of the limit as it can. */
export class Breeder {
  readonly #kinds: CatalogueUnit[];
  readonly #limit: number;
  readonly #random: Random;

  constructor(side: Side, limit: number, random: Random) {
    this.#kinds = UNITS.filter((unit) => unit.side === side && unit.points <= limit);
    this.#limit = limit;
    this.#random = random;
  }

  /** Every list of one unit, every Hero or Monster leading one unit, champions with every upgrade, and lists by lot. */
  founders(): ArmyList[] {
    const leaders = this.#kinds.filter((unit) => unit.class === "hero" || unit.class === "monster");
    const simple = this.#kinds.flatMap(({ id }) => {
      const led = leaders.filter((leader) => leader.id !== id).map((leader) => [{ id: leader.id, upgrades: [] }]);
      return [[], ...led].map((first) => this.#fit(first, id));
    });
    const champion = (id: string): Units[number] => ({ id, upgrades: UPGRADES.map((upgrade) => upgrade.id) });
    const champions = leaders.flatMap(({ id }) => [this.#fit([champion(id)]), this.#fit([champion(id), champion(id)])]);
    return [...simple, ...champions, ...simple.map(() => this.#fit([]))];
  }

  /** The army with one change or a few. */
  mutant(parent: ArmyList): ArmyList {
    const units = structuredClone(parent.units);
    do this.#change(units);
    while (this.#random.below(3) === 0);
    return this.#fit(units);
  }

  #change(units: Units): void {
    const random = this.#random;
    const [one, other] = [random.pick(units), random.pick(units)];
    const [kind, upgrade] = [random.pick(this.#kinds).id, random.pick(UPGRADES).id];
    const give = (unit: Units[number]): unknown => (unit.upgrades = [...new Set([...unit.upgrades, upgrade])]);
    random.pick([
      () => (one.id = kind),
      () => Object.assign(one, { id: kind, upgrades: [] }),
      () => Object.assign(one, structuredClone(other)),
      () => (one.upgrades = []),
      () => give(one),
      () => units.filter(({ id }) => id === one.id).forEach(give),
      // The order of the list is the order on the field.
      () => units.splice(random.below(units.length), 0, ...units.splice(units.indexOf(one), 1)),
    ])();
  }

  /** Sells at random down to the limit, then buys units (of one kind, if given) and spends the change on upgrades. */
  #fit(units: Units, onlyKind?: string): ArmyList {
    const random = this.#random;
    const left = (): number => this.#limit - pointsOf(units);
    while (left() < 0) {
      const unit = random.pick(units);
      if (unit.upgrades.length > 0) unit.upgrades.splice(random.below(unit.upgrades.length), 1);
      else units.splice(units.indexOf(unit), 1);
    }
    while (units.length < MOST_UNITS) {
      const budget = left();
      const onSale = this.#kinds.filter(({ id, points }) => points <= budget && id === (onlyKind ?? id));
      if (onSale.length === 0) break;
      units.push({ id: random.pick(onSale).id, upgrades: [] });
    }
    let change = left();
    const offers = units.flatMap((unit) => UPGRADES.map((upgrade) => ({ unit, upgrade })));
    for (const { unit, upgrade } of random.shuffled(offers)) {
      if (upgrade.points > change || unit.upgrades.includes(upgrade.id)) continue;
      unit.upgrades.push(upgrade.id);
      change -= upgrade.points;
    }
    return { name: "Bred", units };
  }
}
