import { z } from "zod";
import { nullFieldsOf, fieldsOf, withoutEnvelope } from "#shared/engine/core/fields.js";
import { randomBot } from "#shared/engine/driver/bots.js";
import { GameUnavailable } from "#shared/engine/driver/faults.js";
import type { Bot, Forecast, Game, Seating, LoadoutRules } from "#shared/engine/driver/game.js";
import { line } from "#shared/engine/protocol/requests.js";
import { check } from "#shared/engine/core/check.js";
import { refuse } from "#shared/engine/core/outcome.js";
import { checkDefinition, checkSeats } from "./check-definition.js";
import { DefinedMatch, type DefinedSecret, stateOf } from "./defined-match.js";
import type { GameDefinition } from "./definition.js";
import { asJson } from "./json.js";
import { readSaved } from "./saved.js";
import { isVariant } from "./variant.js";
import { BOT_LEVELS, type BotLevel } from "#shared/engine/protocol/state.js";
import { searchBotsOf } from "./search/search-bots.js";

/** Turns a definition into what the engine runs. Throws a `DefinitionError` if it has the wrong shape. */
export function compileGame(definition: unknown): Game<unknown, unknown, DefinedSecret> {
  if (isVariant(definition)) return definition as Game<unknown, unknown, DefinedSecret>;
  checkDefinition(definition);
  const game = definition;
  const { id, title = id, description, options = z.object({}), turnSeconds = 0, version = 1, quickMatch } = game;
  const defaults = options.safeParse({}).data;
  /** A room that is older than an option gets that option's default. */
  const withDefaults = (stored: unknown): unknown =>
    asJson("options", { ...(defaults as object), ...(stored as object) });

  const { view, timers = {}, secretOptions = [], saved, loadout, bankSeconds, incrementSeconds = 0 } = game;

  return {
    id,
    title,
    description,
    options,
    turnSeconds,
    actions: Object.fromEntries(
      Object.entries(game.actions).map(([name, { payload }]) => [name, payloadSchema(payload)]),
    ),
    outOfTurnActions: Object.keys(game.actions).filter((name) => game.actions[name]?.anytime),
    isDefined: true,
    keepsOwnTime: Object.keys(timers).length > 0 && turnSeconds === 0 && !bankSeconds,
    bank: bankSeconds ? { bankSeconds, incrementSeconds } : undefined,
    hasViews: view !== undefined,
    allowSeed: game.allowSeed ?? !view,
    allowAbort: game.allowAbort ?? !view,
    has: { join: game.join !== undefined, leave: game.leave !== undefined, presence: game.presence !== undefined },
    readSaved: saved && ((stored) => readSaved(saved, stored)),
    loadout: loadout && loadoutRules(loadout),
    secretOptions,
    publicOptions: (all) =>
      Object.fromEntries(Object.entries(all as object).filter(([name]) => !secretOptions.includes(name))),
    quickMatch: quickMatch && { sides: quickMatch.sides, rated: quickMatch.rated ?? false },
    daily: game.daily,
    ...botsOf(game),
    seating: (chosen) => seatingOf(game, withDefaults(chosen)),
    outlook: game.outlook && ((board) => checkedForecast(game, board)),
    version,
    versionOf: (secret) => secret.version,

    start(setup) {
      const secret = { version, state: null, random: setup.random.save(), out: [], moves: 0, ending: null };
      const match = new DefinedMatch(game, withDefaults(setup.options), secret);
      match.enter({ now: 0, saved: {}, isDaily: false, isLeavable: false, ...setup });
      return { match, events: match.setUp() };
    },

    restore(board, secret, chosen) {
      if (secret.version > version) {
        throw new GameUnavailable(
          `This match is of version ${secret.version} of "${id}", and this server has version ${version}.`,
        );
      }
      const stored = stateOf(secret, board);
      const state = secret.version === version ? stored : migrated(game, stored, secret.version);
      return new DefinedMatch(game, withDefaults(chosen), { ...secret, version, state }, board);
    },
  };
}

const LONGEST_LOADOUT_NAME = 40;

/** One that is saved needs a `name`, whether or not the schema has that field. */
function loadoutRules({ name: word, plural, schema, ...rules }: NonNullable<GameDefinition["loadout"]>): LoadoutRules {
  const title = line(LONGEST_LOADOUT_NAME);
  return {
    name: word,
    plural,
    schema,
    check(input, seat) {
      const named = check(z.looseObject({ name: seat ? title.optional() : title }), input, word);
      if (!named.ok) return named;
      const { name, ...fields } = named.value;
      const own = check(schema, "name" in fieldsOf(schema) ? named.value : fields, word);
      if (!own.ok) return own;
      const objection = seat && rules.check?.(own.value, seat);
      if (objection) return refuse("INVALID", `${word}: ${objection}`);
      return {
        ok: true,
        loadout: asJson(word, { ...(own.value as object), ...(name && { name }) } as { name: string }),
      };
    },
  };
}

function migrated(game: GameDefinition, state: unknown, version: number): unknown {
  const copy: unknown = JSON.parse(JSON.stringify(state));
  return asJson("The migrated state", game.migrate?.(copy, version) ?? copy);
}

function seatingOf({ id, seats }: GameDefinition, options: unknown): Seating {
  const sides = typeof seats === "function" ? seats(options) : seats;
  if (sides !== seats) checkSeats(id, sides);
  const bound = (end: "min" | "max"): Record<string, number> =>
    Object.fromEntries(
      Object.entries(sides).map(([side, count]) => [side, typeof count === "number" ? count : count[end]]),
    );
  const [minimum, capacity] = [bound("min"), bound("max")];
  const mustFill = Object.keys(sides).every((side) => minimum[side] === capacity[side]);
  return mustFill ? { capacity, mustFill } : { capacity, mustFill, minimum };
}

/** A game's schema sees none of the engine's fields. The protocol drops a null field, so one that needs it gets it back. */
function payloadSchema(schema: z.ZodType = z.object({})): z.ZodType<Record<string, unknown>> {
  const nulls = Object.fromEntries(nullFieldsOf(schema).map((name) => [name, null]));
  const ownFields = (payload: unknown): unknown => ({ ...nulls, ...withoutEnvelope(payload) });
  return z.preprocess(ownFields, schema) as z.ZodType<Record<string, unknown>>;
}

/** The game's own bots come first, then those that search, and then whichever is nearest to the level. */
function botsOf(game: GameDefinition): Pick<Game, "bots" | "standIns" | "searching" | "hint"> {
  const own = (game.bots ?? {}) as Record<string, Bot>;
  const search = searchBotsOf(game, (options) => seatingOf(game, options));
  const [first] = Object.values(own);
  const isLevelled = BOT_LEVELS.some((level) => own[level]);
  const bots: Record<string, Bot> = {
    ...search?.bots,
    ...(first && !isLevelled && { normal: first }),
    ...(game.legalActions && { random: randomBot }),
    ...own,
  };
  const standIns: Record<string, BotLevel> = {};
  for (const level of BOT_LEVELS.filter((each) => !bots[each])) {
    const nearest = [...(level === "easy" ? ["random"] : []), "normal", "hard", "easy", "random"] as BotLevel[];
    const standIn = nearest.find((each) => bots[each] && !standIns[each]);
    if (standIn) [standIns[level], bots[level]] = [standIn, bots[standIn] as Bot];
  }
  return {
    bots,
    standIns,
    searching: BOT_LEVELS.filter((level) => search && bots[level] === search.bots[level]),
    hint: search
      ? (turn, isLate) => (bots.hard as Bot)({ ...turn, actions: search.actionsIn(turn) }, isLate)
      : undefined,
  };
}

const forecast = z
  .object({
    chances: z.record(z.string(), z.number().min(0)),
    leader: z.string().nullish(),
    message: z.string().optional(),
  })
  .nullish();

function checkedForecast(game: GameDefinition, board: unknown): Forecast | null {
  const checked = forecast.safeParse(game.outlook?.(board));
  if (!checked.success)
    throw new TypeError("outlook must return null, or {chances} with a number from 0 for each side or seat.");
  return checked.data ?? null;
}
