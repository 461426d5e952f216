import { z } from "zod";
import { randomBot } from "#shared/engine/driver/bots.js";
import type { Game, Match } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Action, GameEvent, MatchResult } from "#shared/engine/protocol/state.js";

interface Board {
  lit: number;
  seatIds: string[];
  turn: number;
  loser: { seatId: string; reason: string } | null;
  status: string;
}

interface Secret {
  cursed: number;
}

/** Two players take turns to snuff one or two candles. One candle is cursed, and whoever snuffs it loses. */
class CandleMatch implements Match<Board, Secret> {
  #board: Board;
  readonly #secret: Secret;

  constructor(board: Board, secret: Secret) {
    this.#board = board;
    this.#secret = secret;
  }

  act(seatId: string, { payload }: Action): Outcome<{ events: GameEvent[] }> {
    const count = payload.count as number;
    if (count > this.#board.lit) return refuse("TOO_MANY", "There are not that many candles left.");
    return { ok: true, events: this.#snuff(seatId, count) };
  }

  legalActions(): Action[] {
    return [1, 2].filter((count) => count <= this.#board.lit).map((count) => ({ event: "snuff", payload: { count } }));
  }

  timeOut(): GameEvent[] {
    return this.#snuff(this.#mover(), 1);
  }

  withdraw(seatId: string, reason: string): Outcome<{ events: GameEvent[] }> {
    this.#board = { ...this.#board, loser: { seatId, reason } };
    return { ok: true, events: [{ type: "withdrew", message: "A player flees the room." }] };
  }

  turn(): { number: number; seatIds: string[] } | null {
    return this.#board.loser ? null : { number: this.#board.turn, seatIds: [this.#mover()] };
  }

  result(): MatchResult | null {
    const { loser, seatIds } = this.#board;
    return loser && { winner: loser.seatId === seatIds[0] ? "enemy" : "hero", reason: loser.reason };
  }

  board(): Board {
    return this.#board;
  }

  secret(): Secret {
    return this.#secret;
  }

  #mover(): string {
    return this.#board.seatIds[this.#board.turn % 2]!;
  }

  #snuff(seatId: string, count: number): GameEvent[] {
    const lit = this.#board.lit - count;
    const loser = lit <= this.#secret.cursed ? { seatId, reason: "curse" } : null;
    this.#board = { ...this.#board, lit, loser, turn: this.#board.turn + 1, status: `${lit} candles burn.` };
    return [{ type: "snuffed", message: loser ? "That one was cursed!" : "The room grows darker." }];
  }
}

export const candleGame: Game<{ candles: number }, Board, Secret> = {
  id: "candles",
  options: z.object({ candles: z.int().min(3).max(50).default(13) }),
  turnSeconds: 30,
  actions: { snuff: z.object({ count: z.int().min(1).max(2) }) },
  quickMatch: { sides: ["hero", "enemy"], rated: false },
  bots: { easy: randomBot, normal: randomBot, hard: randomBot },
  seating: () => ({ capacity: { hero: 1, enemy: 1 }, mustFill: true }),

  start({ options, seats, random }) {
    const seatIds = seats.map(({ seatId }) => seatId);
    const board = { lit: options.candles, seatIds, turn: 0, loser: null, status: "All the candles burn." };
    return { match: new CandleMatch(board, { cursed: random.below(3) }), events: [] };
  },

  restore: (board, secret) => new CandleMatch(board, secret),
};
