import { z } from "zod";
import type { DuelRules } from "./board.js";

/** The most people on one side. */
export const LARGEST_TEAM = 4;

/** A duel's own options. `heroes` and `enemies` are `teamSize` unless the host gave them. */
export interface DuelOptions {
  rules: DuelRules;
  teamSize: number;
  heroes: number;
  enemies: number;
  neutrals: number;
  health: number;
}

const team = z.int().min(1).max(LARGEST_TEAM);

/** Checks a host's options, and fills in the defaults. */
export const duelOptions: z.ZodType<DuelOptions> = z
  .object({
    rules: z.enum(["standard", "classic"]).default("standard"),
    teamSize: team.default(1),
    heroes: team.optional(),
    enemies: team.optional(),
    neutrals: z.int().min(0).max(2).default(0),
    health: z.int().min(1).max(1_000_000).default(100),
  })
  .transform((given) => ({
    ...given,
    heroes: given.heroes ?? given.teamSize,
    enemies: given.enemies ?? given.teamSize,
  }));
