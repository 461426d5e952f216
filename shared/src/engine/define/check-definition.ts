import { z } from "zod";
import { fieldsOf, ENVELOPE } from "#shared/engine/core/fields.js";
import { RESERVED_EVENTS } from "#shared/engine/protocol/events.js";
import { capitalised } from "#shared/engine/core/text.js";
import { LONGEST_BANK_SECONDS, LONGEST_INCREMENT_SECONDS } from "#shared/engine/room/options.js";
import type { GameDefinition } from "./definition.js";

/** A mistake in a game's definition. The message names the member. */
export class DefinitionError extends Error {
  override name = "DefinitionError";

  constructor(gameId: unknown, mistake: string) {
    super(`The game ${typeof gameId === "string" ? `"${gameId}" ` : ""}has a mistake. ${mistake}`);
  }
}

/** The engine takes these out before a game sees its options. */
const COMMON_OPTIONS = ["turnSeconds", "private", "seed", "seeded", "rated"];
const MOST_SEATS = 64;
const NOT_A_NAME = "must be a plain name of up to 40 letters, digits, - and _";

/** Names become keys of objects, so none may be one that every object has. */
function isPlainName(name: string): boolean {
  return /^[A-Za-z][\w-]{0,39}$/.test(name) && !(name in Object.prototype);
}

const unless = (what: string): { error(issue: { input?: unknown }): string } => ({
  error: ({ input }) => (input === undefined ? `is missing, and must be ${what}` : `must be ${what}`),
});
const method = z.custom((value) => typeof value === "function", unless("a function"));

function schemaWithout(reserved: string[]): z.ZodType {
  return z
    .custom<z.ZodType>((value) => value instanceof z.ZodType, {
      ...unless("a zod schema, such as z.object({})"),
      abort: true,
    })
    .superRefine((schema, context) => {
      for (const name of reserved.filter((field) => field in fieldsOf(schema))) {
        context.addIssue({ code: "custom", path: [name], message: "is a name that the engine uses. Choose another" });
      }
    });
}

function named(value: z.ZodType, what: string, refusal: (name: string) => string | null = () => null): z.ZodType {
  return z.record(z.string(), value, unless(what)).superRefine((members, context) => {
    for (const name of Object.keys(members)) {
      const message = isPlainName(name) ? refusal(name) : NOT_A_NAME;
      if (message !== null) context.addIssue({ code: "custom", path: [name], message });
    }
  });
}

const object = z.custom<z.ZodType>((value) => value instanceof z.ZodObject, { ...unless("a z.object"), abort: true });
const saved = object.refine((schema) => schema.safeParse({}).success, "must have a default for every field");

/** A loadout's words become fields of `ready`, of `joinRoom`'s answer and of its own events. */
const TAKEN_FIELDS = [...ENVELOPE, "ok", "error", "game", "replace", "seatId", "version", "state", "view", "isMyTurn"];
const word = z
  .string(unless("a string"))
  .regex(/^[a-z][A-Za-z]{0,19}$/, "must be up to 20 letters, the first a small one")
  .refine(
    (name) =>
      isPlainName(name) &&
      !TAKEN_FIELDS.includes(name) &&
      !["save", "delete", "list"].some((verb) => RESERVED_EVENTS.has(verb + capitalised(name))),
    "is a name that the engine uses. Choose another",
  );

const count = z.int().min(0).max(MOST_SEATS);
const range = z
  .strictObject({ min: count, max: count })
  .refine(({ min, max }) => min <= max, "has a min above its max");
const seats = named(
  z.union([count, range], `must be a count up to ${MOST_SEATS}, or {min, max}`),
  "an object of sides, or a function that gives one",
  (side) => {
    if (side === "spectator") return "is what those without a seat are called. Choose another name";
    return /\d$/.test(side) ? "must not end in a digit, since a seat's id is its side and a number" : null;
  },
);

export const heading = {
  id: z.string(unless("a string")).refine(isPlainName, NOT_A_NAME),
  title: z.string().min(1).max(60).optional(),
  description: z.string().max(300).optional(),
};

const definition = z.strictObject({
  ...heading,
  options: schemaWithout(COMMON_OPTIONS).optional(),
  secretOptions: z.array(z.string()).optional(),
  saved: saved.optional(),
  loadout: z.strictObject({ name: word, plural: word, schema: object, check: method.optional() }).optional(),
  allowSeed: z.boolean().optional(),
  allowAbort: z.boolean().optional(),
  seats: z.custom((value) => value !== undefined, unless("an object of sides, such as {player: 2}")),
  events: named(schemaWithout([]), "an object of zod schemas").optional(),
  daily: z
    .strictObject({
      title: z.string().min(1).max(60),
      side: z.string(),
      options: z.record(z.string(), z.unknown()).optional(),
      score: method,
      summary: method,
    })
    .optional(),
  setup: method,
  turn: method,
  actions: named(
    z.strictObject(
      { payload: schemaWithout(ENVELOPE).optional(), anytime: z.boolean().optional(), run: method },
      { error: (issue) => (issue.code === "invalid_type" ? "must be {payload, run}" : undefined) },
    ),
    "an object of actions",
    (name) => (RESERVED_EVENTS.has(name) ? "is the name of a built-in event. Choose another" : null),
  ),
  board: method,
  view: method.optional(),
  timers: named(method, "an object of functions").optional(),
  turnSeconds: z.number().min(0).optional(),
  bankSeconds: z.number().min(1).max(LONGEST_BANK_SECONDS).optional(),
  incrementSeconds: z.number().min(0).max(LONGEST_INCREMENT_SECONDS).optional(),
  timeOut: method.optional(),
  withdraw: method.optional(),
  join: method.optional(),
  leave: method.optional(),
  presence: method.optional(),
  chat: method.optional(),
  guess: method.optional(),
  legalActions: method.optional(),
  bots: named(method, "an object of functions").optional(),
  quickMatch: z.strictObject({ sides: z.array(z.string()).min(2), rated: z.boolean().optional() }).optional(),
  outlook: method.optional(),
  version: z.int().min(1).optional(),
  migrate: method.optional(),
  screen: z.union([z.string(), z.object({ href: z.string() })], "must be a URL or a path").optional(),
});

export function mistakesIn(schema: z.ZodType, value: unknown, root: string[]): string {
  const issues = schema.safeParse(value).error?.issues ?? [];
  return issues.map(({ path, message }) => `${[...root, ...path].join(".") || "definition"}: ${message}.`).join(" ");
}

/** Throws a `DefinitionError` for all that is wrong with the shape of a definition. */
export function checkDefinition(given: unknown): asserts given is GameDefinition {
  const mistakes = mistakesIn(definition, given, []);
  if (mistakes) throw new DefinitionError((given as Partial<GameDefinition> | null)?.id, mistakes);
  const game = given as GameDefinition;
  // A slip here would show what was meant to be hidden.
  const unknown = game.secretOptions?.find((name) => !(name in fieldsOf(game.options)));
  if (unknown !== undefined) throw new DefinitionError(game.id, `secretOptions: ${unknown} is not one of the options.`);
  if (typeof game.seats !== "function") checkSeats(game.id, game.seats);
}

export function checkSeats(gameId: string, given: unknown): void {
  const mistakes = mistakesIn(seats, given, ["seats"]);
  if (mistakes) throw new DefinitionError(gameId, mistakes);
}
