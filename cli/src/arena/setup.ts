import { Table } from "#shared/engine/room/table.js";
import type { LoadedGame } from "#server/core/games/load.js";
import { readLoadoutFile } from "#cli/army/army-file.js";
import { namedGame } from "#cli/common/named-game.js";
import { pairs, roomOptionsOf } from "#cli/common/room-options.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import { type FilledSeat, fillSeats } from "#cli/common/fill-seats.js";
import type { ArenaFlags } from "./flags.js";
import { ReplayFolder } from "./replay-folder.js";
import { type Team, teamsOf } from "./teams.js";

/** What all the matches of a run have in common. */
export interface Setup {
  game: LoadedGame;
  /** As a host would give them, less the seed. */
  options: Record<string, unknown>;
  /** As viewers would see them, with the defaults. */
  shownOptions: Record<string, unknown>;
  /** As the game takes them. */
  gameOptions: unknown;
  seats: FilledSeat[];
  teams: Team[];
  /** By side. */
  loadouts: Map<string, unknown>;
  maxMoves: number;
  replays: ReplayFolder | null;
}

/** Checks the game, its options and the armies that the flags name. */
export async function setupOf(gameName: string, flags: ArenaFlags, botCount: number): Promise<Setup> {
  const game = await namedGame(gameName);
  const options = roomOptionsOf(game, flags.option, flags.players);
  if ("seed" in options) throw new UsageError("--option seed: use --seed, which gives each match a seed of its own.");
  const { state, secret } = accepted(Table.open(game, "host", options)).table.record;
  const { turnSeconds: _clock, private: _unlisted, seeded: _seeded, ...shownOptions } = state.options;

  const seats = fillSeats(
    game.seating(secret.gameOptions),
    flags.players ?? (game.isBuiltIn ? 1 : Math.max(2, botCount)),
  );
  const teams = teamsOf(game, seats);
  const sides = teams.map(({ name }) => name);
  if (flags.players !== undefined && seats.length !== flags.players) {
    throw new UsageError(`--players: this ${game.id} seats ${seats.length}, not ${flags.players}.`);
  }

  const loadouts = new Map<string, unknown>();
  for (const [side, path] of pairs("--army", "side=file", flags.army)) {
    if (!game.loadout) throw new UsageError(`--army: a ${game.id} has no armies.`);
    if (!sides.includes(side)) throw new UsageError(`--army: the sides are ${sides.join(", ")}, not "${side}".`);
    const army = accepted(await readLoadoutFile(path, game)).loadout;
    const checked = game.loadout.check(army, { side, options: secret.gameOptions });
    if (!checked.ok) throw new UsageError(`--army ${path}: ${checked.message}`);
    loadouts.set(side, army);
  }
  // An outside game may count on its clock to move on.
  const clock = game.isBuiltIn && { turnSeconds: 0 };
  return {
    game,
    options: { ...options, ...clock },
    shownOptions,
    gameOptions: secret.gameOptions,
    seats,
    teams,
    loadouts,
    maxMoves: flags.maxMoves,
    replays: flags.replays === undefined ? null : new ReplayFolder(flags.replays),
  };
}
