import type { Profile } from "./army/profile.js";
import type { Side } from "./army/side.js";
import type { UnitClass } from "./army/unit-entry.js";
import type { Place } from "#shared/engine/core/place.js";

export type Cell = Place;

/** A unit in a match, with its upgrades counted in and auras not. The dead stay listed, at health 0, and fill no cell. */
export interface FieldUnit extends Cell, Profile {
  id: string;
  name: string;
  /** The name, with a number if the army has several of the kind. */
  label: string;
  side: Side;
  class: UnitClass;
  icon: string;
  points: number;
  maxHealth: number;
  /** The names of its upgrades. */
  upgrades: string[];
  /** The ids of the spells that it has learned, in order. */
  spells: string[];
  /** Whether it has yet to finish an activation in this round. */
  ready: boolean;
}

export interface SkirmishSpell {
  id: string;
  name: string;
  power: number;
  evilness: number;
  range: number;
  icon: string;
}

/** What stays the same all through a match. */
export interface Scenario {
  map: string;
  /** One string a row: `.` open ground, `T` woods, `#` rocks. */
  terrain: string[];
  beacons: Cell[];
  tome: SkirmishSpell[];
  rounds: number;
  /** The most health that one attack with dice can take. A match that began without this rule has no limit. */
  mostDamage?: number;
  armies: Record<Side, { seatId: string; name: string; points: number }>;
  /** Who opens every round. Acting last is worth about as much, since beacons are counted when a round ends. */
  firstSide: Side;
}

export interface Progress {
  round: number;
  /** Beacon points. */
  score: Record<Side, number>;
  sideToAct: Side;
  /** The unit that has moved in this activation and may still attack or learn, or null. */
  activeUnitId: string | null;
}

/** A skirmish as everyone sees it. Nothing is hidden but the rolls to come. */
export interface SkirmishBoard extends Scenario, Progress {
  units: Record<string, FieldUnit>;
  /** The `whoIsWinning` sentence, which counts heads. The match is decided by `score`. */
  status: string;
}

/** What moves, odds and beacons are worked out from. */
export interface Field extends Pick<Scenario, "terrain" | "beacons" | "tome" | "mostDamage"> {
  units: readonly FieldUnit[];
}

export function fieldOf({ terrain, beacons, tome, mostDamage, units }: SkirmishBoard): Field {
  return { terrain, beacons, tome, mostDamage, units: Object.values(units) };
}
