import type { DuelBoard, DuelPerson, DuelSpell, Effect } from "#shared/games/duel/board.js";
import { duelGame } from "#shared/games/duel/game.js";
import { Table } from "#shared/engine/room/table.js";
import { must, startTable } from "../../../support/table.js";

/** A duel in a room, with each move as a method. A move gives `ok`, or the code that it was refused with. */
export class Stage {
  table: Table;
  last: any;

  constructor(options: Record<string, any> = {}) {
    const { heroes = 1, enemies = 1, neutrals = 0 } = options;
    const sides = Object.entries({ hero: heroes, enemy: enemies, neutral: neutrals }).flatMap(([side, count]) => {
      return Array(count).fill(side);
    });
    this.table = startTable(duelGame, sides, { seed: 1, ...options });
  }

  get state() {
    return this.table.state;
  }

  get board() {
    return this.state.board as DuelBoard;
  }

  get actor() {
    return this.state.turn!.seatIds[0]!;
  }

  person(seatId: string) {
    return this.board.people[seatId]!;
  }

  /** Rewrites the position. Spells that people are given join the match's catalogue. */
  arrange(people: Record<string, Partial<DuelPerson>>, rest: Partial<DuelBoard> = {}) {
    const record: any = structuredClone(this.table.record);
    for (const [seatId, changes] of Object.entries(people)) {
      Object.assign(record.state.board.people[seatId], changes);
      record.secret.match?.spells.push(...(changes.spells ?? []));
    }
    const { order, turnNumber, skipped } = Object.assign(record.state.board, rest);
    record.state.turn = {
      number: turnNumber,
      seatIds: [order[(turnNumber - 1 + skipped) % order.length]],
      deadline: null,
    };
    this.table = new Table(duelGame, record);
    return this;
  }

  act(playerId: string, event: string, payload: Record<string, unknown> = {}): string {
    this.last = this.table.run({ type: "act", playerId, action: { event, payload } }, 0);
    return this.last.code ?? "ok";
  }

  attack(seatId: string, targetId: string, spellId?: string) {
    return this.act(seatId, "attack", { targetId, spellId });
  }

  learn(seatId: string, spellId: string) {
    return this.act(seatId, "learnSpell", { spellId });
  }

  pass(times = 1) {
    for (let count = 0; count < times; count++) {
      this.act(this.actor, "pass");
      must(this.last);
    }
  }

  resign(playerId: string): string {
    this.last = this.table.run({ type: "resign", playerId }, 0);
    return this.last.code ?? "ok";
  }
}

/** A made-up spell, so that the tests of a rule do not depend on the catalogue's numbers. */
export function card(id: string, evilness: number, effect: Effect | null = null, cost = 0, power = 10): DuelSpell {
  return { id, name: id, power, evilness, cost, effect, description: "", icon: "" };
}
