import type { Game } from "#shared/engine/driver/game.js";
import { Table } from "#shared/engine/room/table.js";
import { GAMES } from "#shared/games/index.js";
import { readArmyFile } from "#cli/army/army-file.js";
import type { ArenaFlags } from "./command.js";
import { UsageError, accepted } from "./usage-error.js";

/** What all the matches of a run have in common. */
export interface Format {
  game: Game;
  /** As a host would give them, less the seed. */
  options: Record<string, unknown>;
  /** As viewers would see them, with the defaults. */
  shownOptions: Record<string, unknown>;
  /** The side of each seat. */
  seats: string[];
  /** The sides that entrants play: two, or one in a game that players win or lose together. */
  sides: string[];
  /** By side. */
  loadouts: Map<string, unknown>;
  maxMoves: number;
}

/** Checks the game, its options and the armies that the flags name. */
export async function formatOf(gameId: string, flags: ArenaFlags): Promise<Format> {
  const game = GAMES.find(({ id }) => id === gameId);
  if (!game)
    throw new UsageError(`There is no game "${gameId}". The games are ${GAMES.map(({ id }) => id).join(", ")}.`);
  const given = Object.fromEntries(
    pairs("--option", "name=value", flags.option).map(([name, text]) => [name, valueOf(text)]),
  );
  if ("seed" in given) throw new UsageError("--option seed: use --seed, which gives each match a seed of its own.");
  const options = { ...(flags.players === undefined ? {} : game.optionsForGroup?.(flags.players)), ...given };
  const { state, secret } = accepted(Table.open(game, "host", options)).table.record;
  const { turnSeconds: _clock, private: _unlisted, seeded: _seeded, ...shownOptions } = state.options;
  const unknown = Object.keys(given).find((name) => given[name] !== null && !Object.hasOwn(secret.givenOptions, name));
  if (unknown !== undefined) {
    const names = Object.keys(secret.gameOptions as object).join(", ");
    throw new UsageError(`--option: a ${game.id} has no "${unknown}". Its options include ${names}.`);
  }

  const sides = [...new Set(game.quickMatch?.sides ?? [])];
  const { capacity, mustFill } = game.seating(secret.gameOptions);
  const seats = Object.entries(capacity).flatMap(([side, count]) => {
    return Array<string>(mustFill ? count : Math.min(count, flags.players ?? 1)).fill(side);
  });
  if (flags.players !== undefined && seats.length !== flags.players) {
    throw new UsageError(`--players: this ${game.id} seats ${seats.length}, not ${flags.players}.`);
  }

  const loadouts = new Map<string, unknown>();
  for (const [side, path] of pairs("--army", "side=file", flags.army)) {
    if (!game.loadout) throw new UsageError(`--army: a ${game.id} has no armies.`);
    if (!sides.includes(side)) throw new UsageError(`--army: the sides are ${sides.join(", ")}, not "${side}".`);
    const army = accepted(await readArmyFile(path)).list;
    const checked = game.loadout.check(army, { side, options: secret.gameOptions });
    if (!checked.ok) throw new UsageError(`--army ${path}: ${checked.message}`);
    loadouts.set(side, army);
  }
  return { game, options, shownOptions, seats, sides, loadouts, maxMoves: flags.maxMoves };
}

function pairs(flag: string, shape: string, texts: string[] = []): [string, string][] {
  return texts.map((text) => {
    const at = text.indexOf("=");
    if (at < 1) throw new UsageError(`${flag} takes ${shape}, not "${text}".`);
    return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  });
}

/** JSON where it parses, such as a number or a list, and otherwise the text itself. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
