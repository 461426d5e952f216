import type { JSX } from "preact";
import { type Profile, STATS } from "#shared/games/skirmish/army/profile.js";
import type { UnitClass } from "#shared/games/skirmish/army/unit-entry.js";

export const CLASS_NAMES: Record<UnitClass, string> = {
  unit: "Unit",
  enhanced: "Enhanced",
  hero: "Hero",
  monster: "Monster",
};

/** A unit's six numbers, each under its name. */
export function Stats({ profile }: { profile: Profile }): JSX.Element {
  return (
    <span class="skirmish-stats">
      {STATS.map((stat) => (
        <span key={stat}>
          <small>{stat} </small>
          <b>{profile[stat]} </b>
        </span>
      ))}
    </span>
  );
}
