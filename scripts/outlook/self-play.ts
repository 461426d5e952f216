import type { Outcome } from "#shared/engine/core/outcome.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { BotLevel, RoomState } from "#shared/engine/protocol/state.js";
import { Table } from "#shared/engine/room/table.js";
import { type Forecasts, wonBy } from "./scores.js";

/** Reports and tests take seeds from 1 up, and so never meet a match that the weights were fitted on. */
export const FIRST_FITTING_SEED = 1_000_000;

/** One match for bots to play: the room's options, and the side of each seat. */
export interface Setting {
  game: Game;
  options: Record<string, unknown>;
  sides: string[];
  /** What each seat brings, in the same order. */
  loadouts?: unknown[];
}

export interface PlayedMatch {
  /** Every state in which someone had to move. */
  positions: RoomState[];
  winner: string | null;
}

function must<Details>(outcome: Outcome<Details>): Details {
  if (!outcome.ok) throw new Error(outcome.message);
  return outcome;
}

/** Plays a match with bots of one level in every seat. The same seed gives the same match. */
export function selfPlay({ game, options, sides, loadouts }: Setting, level: BotLevel, seed: number): PlayedMatch {
  const { table } = must(Table.open(game, "0", { ...options, seed, turnSeconds: 0 }));
  const playerIds = sides.map((side, index) => {
    const playerId = String(index);
    must(table.run({ type: "sit", player: { playerId, name: `Bot ${index}` }, side }, 0));
    return playerId;
  });
  playerIds.forEach((playerId, at) => must(table.run({ type: "ready", playerId, loadout: loadouts?.[at] }, 0)));

  const positions: RoomState[] = [];
  while (table.state.turn !== null) {
    const { state } = table;
    const seatId = state.turn!.seatIds[0]!;
    const action = game.bots[level]!(botTurn(table.botRequest(seatId)));
    positions.push(state);
    must(table.run({ type: "act", playerId: state.seats[seatId]!.playerId, action }, 0));
  }
  return { positions, winner: table.state.result!.winner };
}

/** What viewers of a match would have been told of its first side, and how it went for that side. */
export function forecastsOf(setting: Setting, level: BotLevel, seed: number): Forecasts {
  const { positions, winner } = selfPlay(setting, level, seed);
  const side = Object.keys(positions[0]!.outlook!.chances)[0]!;
  return { chances: positions.map(({ outlook }) => outlook!.chances[side]!), won: wonBy(side, winner) };
}
