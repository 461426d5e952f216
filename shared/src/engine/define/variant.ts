import { z } from "zod";
import { plainLine } from "#shared/engine/core/text.js";
import type { Game } from "#shared/engine/driver/game.js";
import { DefinitionError, heading, mistakesIn } from "./check-definition.js";

const MOST_ADDED = 100;
const LONGEST_NAME = 30;

/** What a built-in game with a host's catalogue is called. */
export interface Heading<Id extends string> {
  id: Id;
  /** For the home page. The default is the id. */
  title?: string;
  description?: string;
}

/** The id of a catalogue's entry. */
export function idOf(name: string): string {
  const words = name.normalize("NFKC").toLowerCase().replace(/['’]/g, "");
  return words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "";
}

export const entryName = z
  .string("must be a string")
  .transform(plainLine)
  .refine((name) => idOf(name) !== "", "must have a letter in it")
  .refine((name) => idOf(name).length <= LONGEST_NAME && name.length <= LONGEST_NAME, {
    error: `must be at most ${LONGEST_NAME} characters long`,
  });

/** The class that an instance is tagged with. Unlike `instanceof`, it holds for a second copy of the package too. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Checks what a host has given: a heading, and these lists. Throws a `DefinitionError`. */
export function checkHeading(given: unknown, lists: string[]): void {
  const list = z.array(z.unknown(), "must be an array").max(MOST_ADDED, `may have ${MOST_ADDED} at most`).optional();
  const schema = z.strictObject({ ...heading, ...Object.fromEntries(lists.map((name) => [name, list])) });
  const mistakes = mistakesIn(schema, given, []);
  if (mistakes) throw new DefinitionError((given as Partial<Heading<string>> | null)?.id, mistakes);
}

interface Adding<Fields, Entry> {
  gameId: string;
  /** What the host's list is called. */
  list: string;
  given: readonly unknown[] | undefined;
  /** The tags of the classes that belong in it. */
  classes: string[];
  /** It reads an instance. */
  schema: z.ZodType<Fields>;
  entryOf(fields: Fields, tag: string): Entry;
  /** Why the entry cannot stand beside these, apart from its name. */
  objection?(entry: Entry, others: readonly Entry[]): string | null;
}

/** A catalogue with a host's own after it. Throws a `DefinitionError` that names the one at fault. */
export function withAdded<Fields, Entry extends { id: string; name: string }>(
  usual: readonly Entry[],
  { gameId, list, given = [], classes, schema, entryOf, objection }: Adding<Fields, Entry>,
): Entry[] {
  const entries = [...usual];
  for (const [at, instance] of given.entries()) {
    const tag = tagOf(instance);
    if (!classes.includes(tag)) throw new DefinitionError(gameId, `${list}.${at}: must be a new ${classes[0]}(...).`);
    const place = `${list}.${at} (${plainLine(String((instance as { name: unknown }).name)).slice(0, 60)})`;
    const mistakes = mistakesIn(schema, instance, [place]);
    if (mistakes) throw new DefinitionError(gameId, mistakes);
    const entry = entryOf(schema.parse(instance), tag);
    const twin = entries.find(({ id }) => id === entry.id);
    const cause = twin ? `the catalogue has ${twin.name} already. Choose another name` : objection?.(entry, entries);
    if (cause) throw new DefinitionError(gameId, `${place}: ${cause}.`);
    entries.push(entry);
  }
  return entries;
}

/** A built-in game under a host's heading. */
export function variantOf<Id extends string>(
  game: Game,
  { id, title = id, description }: Heading<Id>,
): Game & { id: Id; basedOn: string } {
  return { ...game, id, title, description, basedOn: game.id };
}

export function isVariant(definition: unknown): definition is Game {
  return typeof (definition as Partial<Game> | null)?.basedOn === "string" && "restore" in (definition as object);
}
