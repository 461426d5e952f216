import type { Happenings, MonsterKind } from "#shared/games/mansion/board.js";
import type { Grounds } from "#shared/games/mansion/grounds.js";
import type { Player } from "#shared/games/mansion/player.js";

/** The outcome of a haunt, which is never refused. */
export type Haunting = { ok: true } & Happenings;

/** Whatever lives in a room. It frightens everyone who comes in, every time, and then haunts them. */
export abstract class Monster {
  accessor name: string;
  /** What it takes off the courage of whoever comes in. */
  accessor frightFactor: number;

  constructor(name: string, frightFactor: number) {
    this.name = name;
    this.frightFactor = frightFactor;
  }

  abstract get kind(): MonsterKind;

  /** What it does to a player who has been frightened and still has courage. The fright is not part of it. */
  abstract haunt(player: Player, mansion: Grounds): Haunting;

  /** Its greeting, which says what kind of monster it is. */
  abstract toString(): string;
}
