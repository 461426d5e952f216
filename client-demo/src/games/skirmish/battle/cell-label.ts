import { THE_SIDE } from "#shared/games/skirmish/army/side.js";
import { placeName, distance } from "#shared/engine/core/place.js";
import { holderOf, isAtBeacon } from "#shared/games/skirmish/beacons.js";
import type { Cell } from "#shared/games/skirmish/board.js";
import { ROCKS, WOODS, terrainAt, unitAt } from "#shared/games/skirmish/grid.js";
import type { Command } from "./use-command.js";

/** All that the eye gets from a cell, in words: what stands there, the ground, and what pressing it would do. */
export function cellLabel({ field, ready, moves, orders }: Command, cell: Cell): string {
  const facts: string[] = [];
  const unit = unitAt(field, cell);
  if (unit) {
    facts.push(unit.label, unit.side, `${unit.health} of ${unit.maxHealth} health`);
    if (ready.includes(unit)) facts.push("can act");
    else if (!unit.ready) facts.push("has acted");
  }
  const ground = terrainAt(field, cell);
  if (ground === WOODS) facts.push("woods");
  if (ground === ROCKS) facts.push("rocks");
  const beacon = field.beacons.find((other) => isAtBeacon(cell, other));
  if (beacon) {
    const holder = holderOf(field, beacon);
    facts.push(
      `${distance(cell, beacon) === 0 ? "beacon" : "by a beacon"} held by ${holder ? THE_SIDE[holder] : "nobody"}`,
    );
  }

  const sentences = [`${placeName(cell)}: ${facts.join(", ") || "open"}.`];
  const next = moves.get(placeName(cell));
  if (next) sentences.push(next.some(({ aim }) => aim) ? "Move here, in range of a foe." : "Move here.");
  const attack = unit && orders.find(({ aim }) => aim?.targetId === unit.id);
  if (attack) sentences.push(`${attack.title}. ${attack.outlook}`);
  return sentences.join(" ");
}
