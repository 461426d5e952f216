import type { Reading } from "#shared/engine/chance/win-model.js";
import { type DuelBoard, type DuelPerson, type DuelSide, roundOf } from "#shared/games/duel/board.js";
import { profit } from "#shared/games/duel/bots/appraise.js";
import { sideOfSpell } from "#shared/games/duel/sides.js";
import { type Team, stayingPower, teamOf } from "./team.js";

export type DuelModel = "single" | "teams" | "classic";

/** About what one person loses in a round, healing counted. */
const DAMAGE_A_ROUND = 7;
const SIGNS: Record<DuelSide, number> = { hero: 1, enemy: -1, neutral: 0 };

/** A running duel in numbers, from the heroes' side. After a change here, run `npm run outlook:fit`. */
export function readDuel(board: DuelBoard): Reading<DuelModel> {
  const [heroes, enemies] = [teamOf(board, "hero"), teamOf(board, "enemy")];
  return board.terms === null ? readClassic(board, heroes, enemies) : readStandard(board, heroes, enemies);
}

/** 1 if the one at this place in the order of play is a hero, -1 for an enemy, and 0 for a neutral. */
function signAt({ people, order }: DuelBoard, place: number): number {
  return SIGNS[(people[order[place % order.length] as string] as DuelPerson).side];
}

/** Neutrals turn on the side that has less health. */
function neutralsFavour(board: DuelBoard, heroes: Team, enemies: Team): number {
  const neutrals = board.numPeople - heroes.healths.length - enemies.healths.length;
  return neutrals * Math.tanh((heroes.health - enemies.health) / 20);
}

function readStandard(board: DuelBoard, heroes: Team, enemies: Team): Reading<DuelModel> {
  const toMove = signAt(board, board.turnNumber - 1 + board.skipped);
  const perSide = (heroes.healths.length + enemies.healths.length) / 2;
  const [heroPower, enemyPower] = [stayingPower(heroes), stayingPower(enemies)];
  const heroesCanKill = Number(heroes.blow >= enemies.weakest);
  const enemiesCanKill = Number(enemies.blow >= heroes.weakest);
  const toLearn = { hero: 0, enemy: 0 };
  for (const spell of board.tome) {
    const side = sideOfSpell(spell);
    toLearn[side] = Math.max(toLearn[side], profit(spell));
  }
  const left = Math.min(heroes.health, enemies.health);
  const roundsToDusk = Math.max(0, (board.terms?.duskRound ?? 0) - roundOf(board));
  const nearness = 1 / Math.sqrt(1 + left / 20);
  return {
    model: board.order.length === 2 ? "single" : "teams",
    terms: [
      1,
      toMove,
      signAt(board, 0),
      // A lead of thousands, which only a very long duel has, says no more than one of hundreds.
      10 * Math.tanh((heroPower - enemyPower) / perSide / 200),
      Math.log(heroPower / enemyPower),
      heroes.healths.length - enemies.healths.length,
      neutralsFavour(board, heroes, enemies),
      toMove > 0 ? heroesCanKill : toMove < 0 ? -enemiesCanKill : 0,
      heroesCanKill - enemiesCanKill,
      ...termsOf(heroes, toLearn.hero),
      ...termsOf(enemies, toLearn.enemy),
    ],
    // The last is the share of the health that dusk will take, in the order of play.
    scales: [1, nearness, nearness ** 2, Math.max(0, 1 - (roundsToDusk * DAMAGE_A_ROUND * perSide) / left)],
  };
}

/** The sides play differently, so each has weights of its own for these. */
function termsOf(team: Team, bestToLearn: number): number[] {
  const { mana, spells, book, ready, manaShort, blow, silenced, wards, healths } = team;
  const wantsSpells = Math.max(0, 1 - spells / healths.length / 5);
  return [
    mana / 5,
    spells / 2,
    book / 20,
    ready / 20,
    manaShort / 5,
    blow / 20,
    silenced,
    wards / 10,
    (wantsSpells * bestToLearn) / 10,
  ];
}

/** A classic tome is long, and stays the same for its whole match. */
const strongestByTome = new WeakMap<object, { hero: number; enemy: number }>();

function strongestIn(tome: DuelBoard["tome"]): { hero: number; enemy: number } {
  let strongest = strongestByTome.get(tome);
  if (strongest) return strongest;
  strongestByTome.set(tome, (strongest = { hero: 1, enemy: 1 }));
  for (const spell of tome) {
    const side = sideOfSpell(spell);
    strongest[side] = Math.max(strongest[side], spell.power);
  }
  return strongest;
}

/** Under the classic rules a duel is a race, counted in blows of each side's strongest spell. */
function readClassic(board: DuelBoard, heroes: Team, enemies: Team): Reading<DuelModel> {
  const strongest = strongestIn(board.tome);
  let learning = 0;
  for (const seatId of board.order) {
    const { side, health, spells } = board.people[seatId] as DuelPerson;
    if (side === "neutral" || health === 0) continue;
    if (!spells.some(({ power }) => power >= strongest[side])) learning += SIGNS[side];
  }
  const toMove = signAt(board, board.turnNumber - 1 + board.skipped);
  const perSide = (heroes.healths.length + enemies.healths.length) / 2;
  const [heroPower, enemyPower] = [stayingPower(heroes, strongest.enemy), stayingPower(enemies, strongest.hero)];
  const blowsAhead = (heroPower - enemyPower) / perSide - learning + toMove / 2;
  const hasNeutrals = board.numPeople > 2 * perSide;
  return {
    model: "classic",
    terms: [
      1,
      toMove,
      Math.tanh(2 * blowsAhead),
      Math.tanh(blowsAhead / 4),
      Math.log(heroPower / enemyPower),
      neutralsFavour(board, heroes, enemies),
    ],
    scales: [1, 1 / perSide, Number(hasNeutrals)],
  };
}
