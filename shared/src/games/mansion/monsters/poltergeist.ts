import { distance, placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { MonsterKind } from "#shared/games/mansion/board.js";
import { middleOf, reachable } from "#shared/games/mansion/grid.js";
import { happened } from "#shared/games/mansion/happenings.js";
import type { Grounds } from "#shared/games/mansion/grounds.js";
import type { Player } from "#shared/games/mansion/player.js";
import { type Haunting, Monster } from "./monster.js";

/** Drops a player into another room. */
export class Poltergeist extends Monster {
  constructor(name: string = BESTIARY.poltergeist.names[0]) {
    super(name, BESTIARY.poltergeist.fright);
  }

  get kind(): MonsterKind {
    return "poltergeist";
  }

  /**
   * The landing is joined to the middle room by explored rooms with no monster, so the way out is still open from
   * there, and where it falls says nothing about the rooms that nobody has seen.
   */
  haunt(player: Player, mansion: Grounds): Haunting {
    const landings = reachable(mansion.size, middleOf(mansion.size), (place) => {
      return mansion.roomAt(place.row, place.col)?.isQuiet === true;
    });
    const elsewhere = landings.filter((place) => distance(place, player.cameFrom) > 0);
    const from = player.place;
    player.place = mansion.random.pick(elsewhere.length > 0 ? elsewhere : landings);
    const message = `A trapdoor opens, and ${player.name} tumbles into ${placeName(player)}.`;
    return happened([{ type: "dropped", seatId: player.id, from, to: player.place, message }]);
  }

  toString(): string {
    return `Crash! Bang! I am ${this.name} the Poltergeist. Do mind the floor.`;
  }
}
