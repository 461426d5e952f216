import { basename } from "node:path";
import { z } from "zod";
import type { GameInfo } from "#shared/engine/protocol/messages.js";
import type { LoadedGame } from "./load.js";
import { botLevelsOf } from "#shared/engine/driver/bots.js";

/** Where the folder of a game's screen is served. */
export function screenFolderPath(gameId: string): string {
  return `/games/${gameId}/screen`;
}

/** A schema's `.meta()` without its `id`, which would put a `$ref` where a form looks for the field itself. */
const metadata = Object.assign(z.registry<z.GlobalMeta>(), {
  get(schema: z.ZodType): z.GlobalMeta {
    const { id: _, ...rest } = z.globalRegistry.get(schema) ?? {};
    return rest;
  },
});

function jsonSchema(schema: z.ZodType): Record<string, unknown> {
  return z.toJSONSchema(schema, { io: "input", unrepresentable: "any", metadata });
}

function defaultSeats(game: LoadedGame): GameInfo["seats"] {
  const defaults = game.options.safeParse({});
  if (!defaults.success) return null;
  const { capacity, mustFill, minimum } = game.seating(defaults.data);
  const sides = Object.entries(capacity);
  return Object.fromEntries(sides.map(([side, max]) => [side, { min: mustFill ? max : (minimum?.[side] ?? 1), max }]));
}

/** All that a client needs to offer a game that it has never heard of. */
export function describeGame(game: LoadedGame): GameInfo {
  const { loadout } = game;
  return {
    id: game.id,
    title: game.title,
    description: game.description ?? null,
    builtIn: game.isBuiltIn && !game.basedOn,
    basedOn: game.basedOn ?? null,
    options: jsonSchema(game.options),
    actions: Object.fromEntries(Object.entries(game.actions).map(([name, schema]) => [name, jsonSchema(schema)])),
    seats: defaultSeats(game),
    turnSeconds: game.turnSeconds,
    bank: game.bank ?? null,
    keepsOwnTime: game.keepsOwnTime ?? false,
    allowSeed: game.allowSeed ?? true,
    anytime: game.outOfTurnActions ?? [],
    secretOptions: game.secretOptions ?? [],
    loadout: loadout
      ? { name: loadout.name, plural: loadout.plural, schema: loadout.schema ? jsonSchema(loadout.schema) : null }
      : null,
    joinable: game.has?.join ?? false,
    hasSaved: game.readSaved !== undefined,
    hasBots: "normal" in game.bots,
    bots: botLevelsOf(game),
    hasHints: game.hint !== undefined,
    quickMatch: game.quickMatch ?? null,
    daily: game.daily ? { title: game.daily.title } : null,
    screen: game.screen ? `${screenFolderPath(game.id)}/${encodeURIComponent(basename(game.screen))}` : null,
  };
}
