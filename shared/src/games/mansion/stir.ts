import { type Place, placeOf } from "#shared/engine/core/place.js";
import { counted } from "#shared/engine/core/text.js";
import { DREAD_A_STIR, type MansionEvent } from "./board.js";
import type { Grounds } from "./grounds.js";
import type { Player } from "./player.js";

/**
 * What the house does when someone walks into a lair that nobody had seen. Midnight comes nearer, though never nearer
 * than the next round. Once it is there, the dread grows instead.
 */
export function stir(mansion: Grounds, player: Player, lair: Place): MansionEvent[] {
  const { house, round } = mansion;
  if (!house?.stir) return [];
  // A party opens more doors than one explorer does, so each of its wrong guesses costs a share.
  const rounds = Math.min(Math.ceil(house.stir / mansion.players.length), Math.max(0, house.midnight - round - 1));
  const midnight = house.midnight - rounds;
  const dread = rounds > 0 ? house.dread : house.dread + DREAD_A_STIR;
  mansion.house = { ...house, midnight, dread };
  const cost = rounds > 0 ? `midnight comes ${counted(rounds, "round")} sooner` : `its dread grows to ${dread} a round`;
  const message = `The house stirs, and ${cost}.`;
  return [{ type: "stirred", seatId: player.id, at: placeOf(lair), midnight, dread, message }];
}
