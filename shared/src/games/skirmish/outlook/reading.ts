import type { Reading } from "#shared/engine/chance/win-model.js";
import { distance } from "#shared/engine/core/place.js";
import { weightOf } from "#shared/games/skirmish/beacons.js";
import type { Cell, FieldUnit, SkirmishBoard } from "#shared/games/skirmish/board.js";

export type SkirmishModel = "small" | "usual" | "large";

/** A crowded field plays differently from a bare one. */
function modelFor({ armies }: SkirmishBoard): SkirmishModel {
  const points = Math.max(armies.hero.points, armies.enemy.points);
  return points < 200 ? "small" : points <= 400 ? "usual" : "large";
}

/** One side's living units, summed up. */
class Force {
  units = 0;
  ready = 0;
  /** How many they count as at beacons. */
  weight = 0;
  health = 0;
  /** Their points, less a share for their wounds. */
  worth = 0;
  /** The hits that their dice would score in a round. */
  hits = 0;
  /** Their health, counted for more behind a better defense. */
  toughness = 0;
  casters = 0;
  speed = 0;
  range = 0;

  add(unit: FieldUnit): void {
    this.units++;
    this.ready += Number(unit.ready);
    this.weight += weightOf(unit);
    this.health += unit.health;
    this.worth += (unit.points * (1 + unit.health / unit.maxHealth)) / 2;
    this.hits += (unit.dice * unit.quality) / 6;
    this.toughness += unit.health / Math.max(1, 6 - unit.defense);
    this.casters += Number(unit.spells.length > 0);
    this.speed += unit.speed;
    this.range += unit.range;
  }
}

/** Above 0 where the heroes have more. */
function ratio(heroes: number, enemies: number): number {
  return (heroes - enemies) / (heroes + enemies || 1);
}

/** A running skirmish in numbers, from the heroes' side. After a change here, run `npm run outlook:fit`. */
export function readSkirmish(board: SkirmishBoard): Reading<SkirmishModel> {
  const { beacons, score } = board;
  const [heroes, enemies] = [new Force(), new Force()];
  // At each beacon: the heroes' lead now, and among those who could still get there in this round.
  const present = beacons.map(() => 0);
  const coming = beacons.map(() => 0);
  for (const id in board.units) {
    const unit = board.units[id] as FieldUnit;
    if (unit.health === 0) continue;
    (unit.side === "hero" ? heroes : enemies).add(unit);
    const weight = unit.side === "hero" ? weightOf(unit) : -weightOf(unit);
    const reach = unit.ready && id !== board.activeUnitId ? unit.speed : 0;
    for (let index = 0; index < beacons.length; index++) {
      const steps = distance(unit, beacons[index] as Cell) - 1;
      if (steps <= 0) (present[index] as number) += weight;
      else if (steps <= reach) (coming[index] as number) += weight;
    }
  }
  let [held, likely] = [0, 0];
  for (let index = 0; index < beacons.length; index++) {
    held += Math.sign(present[index] as number);
    likely += Math.tanh((present[index] as number) + (coming[index] as number) / 2);
  }

  const lead = score.hero - score.enemy;
  const toAct = (heroes.ready + enemies.ready) / (heroes.units + enemies.units);
  const laterRounds = board.rounds - board.round;
  const nearness = 1 / Math.sqrt(laterRounds + toAct + 0.25);
  return {
    model: modelFor(board),
    terms: [
      1,
      board.firstSide === "hero" ? 1 : -1,
      board.sideToAct === "hero" ? 1 : -1,
      lead / 2,
      held * (1 - toAct),
      likely,
      ratio(heroes.ready + 1, enemies.ready + 1),
      4 * ratio(heroes.units, enemies.units),
      4 * ratio(heroes.weight, enemies.weight),
      4 * ratio(heroes.health, enemies.health),
      4 * ratio(heroes.worth, enemies.worth),
      4 * ratio(heroes.hits, enemies.hits),
      4 * ratio(heroes.toughness, enemies.toughness),
      ratio(heroes.casters + 1, enemies.casters + 1),
      4 * ratio(heroes.speed, enemies.speed),
      4 * ratio(heroes.range, enemies.range),
    ],
    // Small armies are wiped out before the beacons decide.
    scales: [1, nearness, laterRounds / board.rounds, 2 / (heroes.units + enemies.units)],
  };
}
