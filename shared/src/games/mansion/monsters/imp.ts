import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { MonsterKind } from "#shared/games/mansion/board.js";
import { happened } from "#shared/games/mansion/happenings.js";
import type { Grounds } from "#shared/games/mansion/grounds.js";
import type { Player } from "#shared/games/mansion/player.js";
import { type Haunting, Monster } from "./monster.js";

/** Steals a player's candle, so that they notice no clues for a while. They stay in its room. */
export class Imp extends Monster {
  constructor(name: string = BESTIARY.imp.names[0]) {
    super(name, BESTIARY.imp.fright);
  }

  get kind(): MonsterKind {
    return "imp";
  }

  haunt(player: Player, mansion: Grounds): Haunting {
    player.dark = mansion.house?.darkMoves ?? 0;
    const message =
      player.dark > 0
        ? `The Imp steals ${player.name}'s candle: no clues until they find another, in ${player.dark} moves.`
        : `The Imp picks ${player.name}'s pockets, and finds nothing.`;
    return happened([{ type: "robbed", seatId: player.id, at: player.place, message }]);
  }

  toString(): string {
    return `Hee hee hee! I am ${this.name} the Imp. What a pretty light you have.`;
  }
}
