import type { Random } from "#shared/engine/chance/random.js";
import type { Place } from "#shared/engine/core/place.js";
import type { HouseRules } from "./board.js";
import type { Player } from "./player.js";

/** A room, as far as a monster needs to know it. */
export interface HauntedRoom extends Place {
  locked: boolean;
  monster: object | null;
  readonly isQuiet: boolean;
}

/**
 * What monsters and the rules of the night need of a `HauntedMansion`. A monster of your own may ask for the whole
 * mansion instead.
 *
 * @example
 * haunt(player: Player, mansion: Grounds): Haunting {
 *   player.place = mansion.random.pick(mansion.roomsAround(player));
 *   return { ok: true, events: [], message: "" };
 * }
 */
export interface Grounds<Room extends HauntedRoom = HauntedRoom> {
  readonly size: number;
  readonly round: number;
  house: HouseRules | null;
  readonly random: Random;
  readonly rooms: Room[][];
  readonly exit: Room;
  readonly players: readonly Player[];
  readonly isOver: boolean;
  roomAt(row: number, col: number): Room | undefined;
  roomsAround(place: Place): Room[];
  roomOf(monster: object): Room | undefined;
  playersIn(place: Place): Player[];
}
