import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { Outcome } from "#shared/engine/core/outcome.js";
import type { RoomState } from "#shared/engine/protocol/state.js";

const commonOptions = z.object({
  turnSeconds: z
    .number()
    .refine((seconds) => seconds === 0 || (seconds >= 1 && seconds <= 3600), "must be 1 to 3600, or 0 for no clock")
    .optional(),
  private: z.boolean().default(false),
  seed: z.int().optional(),
});

export interface SettledOptions {
  state: Pick<RoomState, "options" | "capacity" | "minimum">;
  secret: { givenOptions: Record<string, unknown>; gameOptions: unknown };
}

/** Checks a host's options, and splits them into what viewers see and what they do not. Null means the default. */
export function settleOptions(game: Game, input: Record<string, unknown>): Outcome<SettledOptions> {
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== undefined));
  const common = check(commonOptions, given, "options");
  if (!common.ok) return common;
  const { turnSeconds: _clock, private: _unlisted, seed: _seed, ...rest } = given;
  const own = check(game.options, rest, "options");
  if (!own.ok) return own;

  const { capacity, minimum } = game.seating(own.value);
  const known = { ...common.value, ...(own.value as object) };
  return {
    ok: true,
    state: {
      options: {
        ...(game.publicOptions?.(own.value) ?? (own.value as object)),
        turnSeconds: common.value.turnSeconds ?? game.turnSeconds,
        private: common.value.private,
        seeded: common.value.seed !== undefined,
      },
      capacity,
      ...(minimum && { minimum }),
    },
    secret: {
      givenOptions: Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(known, name))),
      gameOptions: own.value,
    },
  };
}
