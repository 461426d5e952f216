import type { Random } from "#shared/engine/chance/random.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import { fieldOf } from "#shared/games/skirmish/board.js";
import { BLUR, planByInstinct } from "#shared/games/skirmish/bots/instinct.js";
import { follow } from "#shared/games/skirmish/bots/plan.js";
import { deploy } from "#shared/games/skirmish/deploy.js";
import { Skirmish } from "#shared/games/skirmish/skirmish.js";

/** One match between normal bots. It needs no room, and is several times quicker without one. */
function winnerOf(hero: ArmyList, enemy: ArmyList, random: Random): Side | null {
  const board = deploy({ hero: { seatId: "hero", list: hero }, enemy: { seatId: "enemy", list: enemy } }, random);
  const skirmish = new Skirmish(fieldOf(board), board, board, random);
  const fraction = (): number => random.fraction();
  while (skirmish.verdict === null) {
    follow(skirmish, planByInstinct(skirmish.field, skirmish.progress, BLUR.normal, fraction));
  }
  return skirmish.verdict.winner;
}

/** The share of its matches that an army wins, meeting its rivals in turn. A draw counts as a half. */
export function winRate(army: ArmyList, side: Side, rivals: ArmyList[], matches: number, random: Random): number {
  let wins = 0;
  for (let played = 0; played < matches; played++) {
    const rival = rivals[played % rivals.length]!;
    const winner = side === "hero" ? winnerOf(army, rival, random) : winnerOf(rival, army, random);
    wins += winner === null ? 0.5 : Number(winner === side);
  }
  return wins / matches;
}
