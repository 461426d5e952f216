import { placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { MonsterKind } from "#shared/games/mansion/board.js";
import { happened } from "#shared/games/mansion/happenings.js";
import type { Grounds } from "#shared/games/mansion/grounds.js";
import type { Player } from "#shared/games/mansion/player.js";
import { type Haunting, Monster } from "./monster.js";

/** Chases a player back to the room that they came from, where nothing happens anew. */
export class Ghost extends Monster {
  constructor(name: string = BESTIARY.ghost.names[0]) {
    super(name, BESTIARY.ghost.fright);
  }

  get kind(): MonsterKind {
    return "ghost";
  }

  haunt(player: Player, _mansion?: Grounds): Haunting {
    const from = player.place;
    player.place = player.cameFrom;
    const message = `The ${BESTIARY[this.kind].title} chases ${player.name} back to ${placeName(player)}.`;
    return happened([{ type: "chased", seatId: player.id, from, to: player.place, message }]);
  }

  toString(): string {
    return `Boooo! I am ${this.name}, and no Ghost likes a visitor.`;
  }
}
