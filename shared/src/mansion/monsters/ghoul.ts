import { placeOf } from "../../core/place.js";
import { BESTIARY } from "../bestiary.js";
import type { MonsterKind } from "../board.js";
import { happened } from "../happenings.js";
import type { HauntedMansion } from "../haunted-mansion.js";
import type { Player } from "../player.js";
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

  override haunt(player: Player, mansion?: HauntedMansion): Haunting {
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
