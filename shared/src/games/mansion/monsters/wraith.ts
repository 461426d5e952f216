import { distance, placeName, placeOf } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { MonsterKind } from "#shared/games/mansion/board.js";
import { middleOf } from "#shared/games/mansion/grid.js";
import { happened } from "#shared/games/mansion/happenings.js";
import type { Grounds, HauntedRoom } from "#shared/games/mansion/grounds.js";
import type { Player } from "#shared/games/mansion/player.js";
import { type Haunting, Monster } from "./monster.js";

/** Sleeps until someone comes in, and then roams. It can be walked through, so it never shuts anyone in. */
export class Wraith extends Monster {
  accessor roaming = false;

  constructor(name: string = BESTIARY.wraith.names[0]) {
    super(name, BESTIARY.wraith.fright);
  }

  get kind(): MonsterKind {
    return "wraith";
  }

  haunt(player: Player, _mansion?: Grounds): Haunting {
    if (this.roaming) return happened([]);
    this.roaming = true;
    const message = `${player.name} has woken the Wraith. It will roam the explored rooms.`;
    return happened([{ type: "woken", seatId: player.id, at: player.place, message }]);
  }

  /** Drifts from its room to a quiet one next door, if there is one with nobody in it. It shuns the middle room. */
  roam(from: HauntedRoom, mansion: Grounds): Haunting {
    const open = mansion.roomsAround(from).filter((room) => {
      return room.isQuiet && distance(room, middleOf(mansion.size)) > 0 && mansion.playersIn(room).length === 0;
    });
    if (open.length === 0) return happened([]);
    const to = mansion.random.pick(open);
    from.monster = null;
    to.monster = this;
    const message = `The Wraith drifts to ${placeName(to)}.`;
    return happened([{ type: "roamed", kind: this.kind, from: placeOf(from), to: placeOf(to), message }]);
  }

  toString(): string {
    return `Sssso cold... I am ${this.name}, the Wraith that walks these halls.`;
  }
}
