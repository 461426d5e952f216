import { placeOf } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { MonsterKind } from "#shared/games/mansion/board.js";
import { happened } from "#shared/games/mansion/happenings.js";
import type { Grounds } from "#shared/games/mansion/grounds.js";
import type { Player } from "#shared/games/mansion/player.js";
import { Ghost } from "./ghost.js";
import type { Haunting } from "./monster.js";

/** A Ghost that also locks its own room, for good and for everyone. */
export class Ghoul extends Ghost {
  constructor(name: string = BESTIARY.ghoul.names[0]) {
    super(name);
  }

  override get kind(): MonsterKind {
    return "ghoul";
  }

  override haunt(player: Player, mansion?: Grounds): Haunting {
    const room = mansion?.roomOf(this);
    const at = placeOf(room ?? player);
    const { events } = super.haunt(player, mansion);
    if (room) room.locked = true;
    const message = `The doors slam shut behind ${player.name}. It doesn't seem like they can be reopened...`;
    return happened([...events, { type: "locked", seatId: player.id, at, message }]);
  }

  override toString(): string {
    return `Grrraah! I am ${this.name} the Ghoul, and you smell like supper.`;
  }
}
