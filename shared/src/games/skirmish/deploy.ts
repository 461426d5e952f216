import { musterUnit, pointsOf } from "./army/muster.js";
import { SIDES, type Side } from "./army/side.js";
import type { Random } from "#shared/engine/chance/random.js";
import type { ArmyList } from "./army/list.js";
import type { Cell, FieldUnit, SkirmishBoard } from "./board.js";
import { headCount } from "./duel-rules.js";
import { SIZE } from "./grid.js";
import { BEACONS, MAPS } from "./maps.js";
import { SKIRMISH_SPELLS } from "./spells.js";
import { CATALOGUE, type Catalogue } from "./army/catalogue.js";

export const ROUNDS = 6;
/** Upgrades multiply each other, so without this two champions who carry them all beat almost any army. */
export const MOST_DAMAGE = 3;
const COLUMNS = [4, 3, 5, 2, 6, 1, 7, 0, 8];

/** The opening board: a map and the first side by lot, and both armies drawn up. The lists must have been checked. */
export function deploy(
  players: Record<Side, { seatId: string; list: ArmyList }>,
  random: Random,
  catalogue = CATALOGUE,
): SkirmishBoard {
  const { name: map, terrain } = random.pick(MAPS);
  const firstSide = random.pick(SIDES);
  const units = SIDES.flatMap((side) => drawUp(players[side].list, side, catalogue));
  const summary = (side: Side): SkirmishBoard["armies"][Side] => {
    const { seatId, list } = players[side];
    return { seatId, name: list.name, points: pointsOf(list.units, catalogue) };
  };
  return {
    map,
    terrain,
    beacons: BEACONS,
    tome: SKIRMISH_SPELLS,
    rounds: ROUNDS,
    mostDamage: MOST_DAMAGE,
    armies: { hero: summary("hero"), enemy: summary("enemy") },
    firstSide,
    round: 1,
    score: { hero: 0, enemy: 0 },
    sideToAct: firstSide,
    activeUnitId: null,
    units: Object.fromEntries(units.map((unit) => [unit.id, unit])),
    status: headCount(units),
  };
}

function drawUp(list: ArmyList, side: Side, catalogue: Catalogue): FieldUnit[] {
  return list.units.map((listed, index) => {
    const mustered = musterUnit(listed, catalogue);
    if (!mustered.ok) throw new Error(`An unchecked army was deployed. ${mustered.message}`);
    const { unit, entry } = mustered;
    const profile = unit.getProfile();
    const alike = list.units.flatMap((other, place) => (other.id === listed.id ? [place] : []));
    return {
      id: `${side.charAt(0)}${index + 1}`,
      name: unit.getName(),
      label: alike.length === 1 ? unit.getName() : `${unit.getName()} ${alike.indexOf(index) + 1}`,
      side,
      class: entry.class,
      icon: entry.icon,
      points: unit.getPoints(),
      ...startingCell(side, index),
      ...profile,
      maxHealth: profile.health,
      upgrades: unit.upgrades.map((upgrade) => upgrade.getName()),
      spells: [],
      ready: true,
    };
  });
}

/** In the order of the list, from the middle of the front row outwards, and then the row behind. */
function startingCell(side: Side, index: number): Cell {
  const row = index < SIZE ? 1 : 0;
  const col = COLUMNS[index % SIZE] as number;
  return side === "enemy" ? { row, col } : { row: SIZE - 1 - row, col: SIZE - 1 - col };
}
