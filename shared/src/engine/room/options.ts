import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { fieldsOf } from "#shared/engine/core/fields.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import type { Game } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { checkUnknownOptions } from "./unknown-options.js";

const LONGEST_TURN_SECONDS = 604_800;
const LONGEST_LIVE_TURN_SECONDS = 3600;

const commonOptions = z.object({
  turnSeconds: z
    .number()
    .refine(
      (seconds) => seconds === 0 || (seconds >= 1 && seconds <= LONGEST_TURN_SECONDS),
      `must be 1 to ${LONGEST_TURN_SECONDS}, or 0 for no clock`,
    )
    .optional(),
  private: z.boolean().default(false),
  seed: z.int().optional(),
  rated: z.boolean().default(false),
});

export interface SettledOptions {
  state: Pick<RoomState, "options" | "capacity" | "minimum" | "rated">;
  secret: { givenOptions: Record<string, unknown>; gameOptions: unknown };
  /** The options that were ignored. */
  warnings: string[];
}

/** Whether a room's clock is so long that nobody is expected to stay for it. */
export function isSlow({ turnSeconds }: { turnSeconds: number }): boolean {
  return turnSeconds > LONGEST_LIVE_TURN_SECONDS;
}

/** Checks a host's options, and splits them into what viewers see and what they do not. Null means the default. */
export function settleOptions(game: Game, input: Record<string, unknown>): Outcome<SettledOptions> {
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== undefined));
  const common = check(commonOptions, given, "options");
  if (!common.ok) return common;
  const { turnSeconds: _clock, private: _unlisted, seed: _seed, rated: _rated, ...rest } = given;
  const own = check(game.options, rest, "options");
  if (!own.ok) return own;

  const known = { ...common.value, ...(own.value as object) };
  const names = new Set([known, commonOptions.shape, fieldsOf(game.options)].flatMap((fields) => Object.keys(fields)));
  const unknown = checkUnknownOptions(input, names);
  if (!unknown.ok) return unknown;
  const unfit = common.value.rated ? unfitForRating(game, common.value, own.value) : null;
  if (unfit) return refuse("INVALID", `options.rated: ${unfit}`);

  const { capacity, minimum } = game.seating(own.value);
  return {
    ok: true,
    warnings: unknown.warnings,
    state: {
      options: {
        ...(game.publicOptions?.(own.value) ?? (own.value as object)),
        turnSeconds: common.value.turnSeconds ?? game.turnSeconds,
        private: common.value.private,
        seeded: common.value.seed !== undefined,
      },
      capacity,
      rated: common.value.rated,
      ...(minimum && { minimum }),
    },
    secret: {
      givenOptions: Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(known, name))),
      gameOptions: own.value,
    },
  };
}

/** Why a match with these options would not be comparable with a quick match, if it would not. */
function unfitForRating(game: Game, { seed, turnSeconds }: z.infer<typeof commonOptions>, own: unknown): string | null {
  if (!game.quickMatch?.rated) return `${game.title} has no ratings`;
  if (seed !== undefined) return "a rated match cannot have a seed";
  const clock = turnSeconds ?? game.turnSeconds;
  if (clock < game.turnSeconds) return `a rated match needs a clock of ${game.turnSeconds} seconds or more`;
  const changed = patchBetween({ own: game.options.safeParse({}).data }, { own })[0]?.path;
  return changed === undefined ? null : `a rated match needs the standard ${changed.split("/")[2] ?? "options"}`;
}
