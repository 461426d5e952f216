import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { fieldsOf } from "#shared/engine/core/fields.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import type { Game } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { checkUnknownOptions } from "./unknown-options.js";
import type { RoomSecret } from "./record.js";
import { usualClock } from "./clocks.js";

export const LONGEST_TURN_SECONDS = 604_800;
const LONGEST_LIVE_TURN_SECONDS = 3600;
export const LONGEST_BANK_SECONDS = 10_800;
export const LONGEST_INCREMENT_SECONDS = 600;

function seconds(longest: number, none: string): z.ZodOptional<z.ZodNumber> {
  const fits = (given: number): boolean => given === 0 || (given >= 1 && given <= longest);
  return z.number().refine(fits, `must be 1 to ${longest}, or 0 for ${none}`).optional();
}

const commonOptions = z.object({
  turnSeconds: seconds(LONGEST_TURN_SECONDS, "no clock"),
  bankSeconds: seconds(LONGEST_BANK_SECONDS, "no chess clock"),
  incrementSeconds: z.number().min(0).max(LONGEST_INCREMENT_SECONDS).optional(),
  private: z.boolean().default(false),
  seed: z.int().optional(),
  rated: z.boolean().default(false),
});

type Common = z.infer<typeof commonOptions>;

/** The options that give a room its clock. */
export const CLOCK_OPTIONS = ["turnSeconds", "bankSeconds", "incrementSeconds"] as const;

export interface SettledOptions {
  state: Pick<RoomState, "options" | "capacity" | "minimum" | "rated">;
  secret: Pick<RoomSecret, "givenOptions" | "gameOptions" | "bank">;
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
  const ownFields = fieldsOf(game.options);
  const part = (isCommon: boolean): object =>
    Object.fromEntries(
      Object.entries(given).filter(
        ([name]) => isCommon === (Object.hasOwn(commonOptions.shape, name) && !(name in ownFields)),
      ),
    );
  const checked = check(commonOptions, part(true), "options");
  if (!checked.ok) return checked;
  const own = check(game.options, part(false), "options");
  if (!own.ok) return own;
  const isClockChosen = (checked.value.turnSeconds ?? checked.value.bankSeconds) !== undefined;
  const asked = isClockChosen ? checked.value : { ...game.bank, ...checked.value };
  const ignored = ignoredClocks(game, asked);
  const common: Common = Object.fromEntries(Object.entries(asked).filter(([name]) => !ignored.has(name))) as Common;
  const known = { ...common, ...(own.value as object) };
  const unknown = checkUnknownOptions(
    input,
    new Set([known, commonOptions.shape, ownFields].flatMap((fields) => Object.keys(fields))),
  );
  if (!unknown.ok) return unknown;
  const unfit = common.rated ? unfitForRating(game, common, own.value) : null;
  if (unfit) return refuse("INVALID", `options.rated: ${unfit}`);
  if (common.seed !== undefined && game.allowSeed === false)
    return refuse("INVALID", `options.seed: ${game.title} takes none, as whoever chose it could know its secrets`);

  const {
    bankSeconds,
    incrementSeconds = 0,
    turnSeconds = common.rated ? usualClock(game) : game.turnSeconds,
  } = common;
  const { capacity, minimum } = game.seating(own.value);
  return {
    ok: true,
    warnings: [...unknown.warnings, ...[...ignored].map(([name, why]) => `options.${name}: ${why}, so it was ignored`)],
    state: {
      options: {
        ...(bankSeconds && { bankSeconds, incrementSeconds }),
        ...(game.publicOptions?.(own.value) ?? (own.value as object)),
        turnSeconds: bankSeconds ? 0 : turnSeconds,
        private: common.private,
        seeded: common.seed !== undefined,
      },
      capacity,
      rated: common.rated,
      ...(minimum && { minimum }),
    },
    secret: {
      givenOptions: Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(known, name))),
      gameOptions: own.value,
      ...(bankSeconds && {
        bank: { ms: Math.round(bankSeconds * 1000), incrementMs: Math.round(incrementSeconds * 1000) },
      }),
    },
  };
}

/** By name: why a clock that was asked for does not apply. */
function ignoredClocks({ keepsOwnTime, title }: Game, common: Common): Map<string, string> {
  if (keepsOwnTime)
    return new Map(CLOCK_OPTIONS.filter((name) => common[name]).map((name) => [name, `${title} keeps its own time`]));
  return new Map(
    common.incrementSeconds && !common.bankSeconds ? [["incrementSeconds", "there is no bankSeconds"]] : [],
  );
}

/** Why a match with these options would not be comparable with a quick match, if it would not. */
function unfitForRating(game: Game, { seed, turnSeconds, bankSeconds }: Common, own: unknown): string | null {
  if (!game.quickMatch?.rated) return `${game.title} has no ratings`;
  if (seed !== undefined) return "a rated match cannot have a seed";
  const clock = bankSeconds || (turnSeconds ?? usualClock(game));
  if (clock < game.turnSeconds) return `a rated match needs a clock of ${game.turnSeconds} seconds or more`;
  if (clock === 0 && !game.keepsOwnTime) return "a rated match needs a clock";
  const changed = patchBetween({ own: game.options.safeParse({}).data }, { own })[0]?.path;
  return changed === undefined ? null : `a rated match needs the standard ${changed.split("/")[2] ?? "options"}`;
}
