import { Random } from "#shared/engine/chance/random.js";
import { SIDES, type Side, otherSide } from "#shared/games/skirmish/army/side.js";
import { type Field, type FieldUnit, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { type Plan, follow, passAction } from "#shared/games/skirmish/bots/plan.js";
import { attackAction, strikesFrom, unitsToAct } from "#shared/games/skirmish/choices.js";
import { destinations } from "#shared/games/skirmish/movement.js";
import { oddsOf } from "#shared/games/skirmish/odds.js";
import { Skirmish } from "#shared/games/skirmish/skirmish.js";

/** A blast can fell its target and all four units around it. */
const MOST_IN_A_BLAST = 5;

/** An attack's dice all hit, and then no save holds. */
class BestLuck extends Random {
  #dice: number;

  constructor(dice: number) {
    super();
    this.#dice = dice;
  }

  protected word(): number {
    return this.#dice-- > 0 ? 0 : 2 ** 32 - 1;
  }
}

/** The side that can win whatever the dice and the other side do, if the board shows one. */
export function sureWinner(board: SkirmishBoard): Side | null {
  const field = fieldOf(board);
  const living = (side: Side): FieldUnit[] => field.units.filter((unit) => unit.side === side && unit.health > 0);
  const uncatchable = SIDES.find((side) => isOutOfReach(board, side, living));
  if (uncatchable) return uncatchable;

  const [mover, foe] = [board.sideToAct, otherSide(board.sideToAct)];
  const hasLastWord = board.round === board.rounds && !living(foe).some(({ ready }) => ready);
  if (!hasLastWord && living(foe).length !== 1) return null;
  const plans = unitsToAct(field, board).flatMap((unit) => plansOf(field, unit, board.activeUnitId !== null));

  function winnerAfter({ plan, dice }: (typeof plans)[number]): Side | null | undefined {
    const skirmish = new Skirmish(field, board, board, new BestLuck(dice));
    follow(skirmish, plan);
    while (hasLastWord && !skirmish.verdict) skirmish.act({ event: "pass", payload: {} });
    return skirmish.verdict?.winner;
  }

  const isCertain = ({ plan, dice }: (typeof plans)[number]): boolean =>
    dice === 0 && (hasLastWord || plan.deed.event === "attack");
  if (plans.some((each) => isCertain(each) && winnerAfter(each) === mover)) return mover;
  const isLastOfAll = hasLastWord && living(mover).filter(({ ready }) => ready).length === 1;
  return isLastOfAll && plans.every((each) => winnerAfter(each) === foe) ? foe : null;
}

/** Whether a side leads by more than the beacons have left to give, and has too many units to lose them all. */
function isOutOfReach(board: SkirmishBoard, side: Side, living: (side: Side) => FieldUnit[]): boolean {
  const laterRounds = board.rounds - board.round;
  if (board.score[side] - board.score[otherSide(side)] <= board.beacons.length * (laterRounds + 1)) return false;
  const mostFelled = living(otherSide(side)).reduce(
    (sum, { ready, traits }) => sum + (laterRounds + Number(ready)) * (traits.blast ? MOST_IN_A_BLAST : 1),
    0,
  );
  return living(side).length > mostFelled;
}

/** Each activation that could change the result, with how many dice it rolls. */
function plansOf(field: Field, unit: FieldUnit, hasMoved: boolean): { plan: Plan; dice: number }[] {
  return [null, ...(hasMoved ? [] : destinations(field, unit))].flatMap((to) => {
    const stance = { from: to ?? unit, moved: hasMoved || to !== null };
    const attacks = strikesFrom(field, unit, stance.from).map((strike) => ({
      plan: { unit, to, deed: attackAction(unit, strike), promise: 0 },
      dice: strike.spell ? 0 : oddsOf(field, unit, strike.target, stance).dice,
    }));
    return [{ plan: { unit, to, deed: passAction(unit), promise: 0 }, dice: 0 }, ...attacks];
  });
}
