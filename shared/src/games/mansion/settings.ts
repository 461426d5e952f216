import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { DIFFICULTIES, type Difficulty, LARGEST_SIZE, type MansionRules, RULES, SMALLEST_SIZE } from "./board.js";
import { checkFloorplan } from "./floorplan.js";

/** How to build a mansion. */
export interface MansionSettings {
  /** Default `standard`. */
  rules?: MansionRules;
  /** Default `normal`. */
  difficulty?: Difficulty;
  /** From 3 to 25. The default depends on the difficulty. */
  size?: number;
  /** One string a row, in place of a generated mansion. It sets the size. */
  floorplan?: readonly string[];
  /** The same seed gives the same mansion and the same rolls. */
  seed?: number;
}

export function checkSettings({ rules, difficulty, size, floorplan }: MansionSettings): Outcome<object, "INVALID"> {
  if (rules !== undefined && !RULES.includes(rules)) return refuse("INVALID", `rules: must be ${RULES.join(" or ")}`);
  if (difficulty !== undefined && !DIFFICULTIES.includes(difficulty)) {
    return refuse("INVALID", `difficulty: must be one of ${DIFFICULTIES.join(", ")}`);
  }
  if (size !== undefined && !(Number.isInteger(size) && size >= SMALLEST_SIZE && size <= LARGEST_SIZE)) {
    return refuse("INVALID", `size: must be a whole number from ${SMALLEST_SIZE} to ${LARGEST_SIZE}`);
  }
  if (floorplan === undefined) return { ok: true };
  if (!Array.isArray(floorplan) || floorplan.some((row) => typeof row !== "string")) {
    return refuse("INVALID", "floorplan: must be an array with one string a row");
  }
  const checked = checkFloorplan(floorplan);
  return checked.ok ? checked : refuse("INVALID", `floorplan: ${checked.message}`);
}
