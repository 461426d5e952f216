import type { GameInfo } from "#shared/engine/protocol/messages.js";
import { Table } from "#shared/engine/room/table.js";
import { fillSeats } from "#cli/common/fill-seats.js";
import { namedGame } from "#cli/common/named-game.js";
import { roomOptionsOf } from "#cli/common/room-options.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import { parseServerUrl } from "#cli/common/address.js";
import type { LoadFlags } from "./flags.js";

const PATIENCE_MS = 10_000;

/** What all the rooms of a run have in common. */
export interface Plan {
  server: string;
  game: string;
  options: Record<string, unknown>;
  /** The side of each seat in a room. */
  sides: string[];
  rooms: number;
  spectators: number;
  paceMs: number;
}

/** Checks the flags, and that the server is there and hosts the game. The players are rounded up to full rooms. */
export async function planOf(url: string, flags: LoadFlags): Promise<Plan> {
  const { server } = accepted(parseServerUrl(url.trim()));
  const game = await namedGame(flags.game);
  if (!game.bots.random) throw new UsageError(`${game.title} has no legalActions, so nobody would know how to move.`);
  const options = { private: true, ...roomOptionsOf(game, flags.option, flags.seats) };
  const { gameOptions } = accepted(Table.open(game, "host", options)).table.record.secret;
  const seats = fillSeats(game.seating(gameOptions), flags.seats ?? game.quickMatch?.sides.length ?? 2);
  if (flags.seats !== undefined && seats.length !== flags.seats) {
    throw new UsageError(`--seats: this ${game.id} seats ${seats.length}, not ${flags.seats}.`);
  }

  const hosted = await gamesAt(server);
  if (!hosted.includes(game.id)) throw new UsageError(`${server} hosts ${hosted.join(", ")}, and not ${game.id}.`);
  const [sides, rooms] = [seats.map(({ side }) => side), Math.ceil(flags.players / seats.length)];
  return { server, game: game.id, options, sides, rooms, spectators: flags.spectators, paceMs: flags.pace };
}

async function gamesAt(server: string): Promise<string[]> {
  const asking = fetch(`${server}/api/games`, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
  const response = await asking.catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    throw new UsageError(
      `${server} could not be reached (${error.cause?.code ?? error.cause?.message ?? error.message}).`,
    );
  });
  const body = (await response.json().catch(() => null)) as { games?: GameInfo[] } | null;
  if (Array.isArray(body?.games)) return body.games.map(({ id }) => id);
  const moved = response.headers.get("location");
  if (moved) throw new UsageError(`${server} redirects to ${moved}. If that server is yours, name it.`);
  throw new UsageError(`${server} does not answer as a Duskhall server: /api/games gave status ${response.status}.`);
}
