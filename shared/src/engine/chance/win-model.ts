/**
 * A position as a logistic model sees it. Every term is weighed once for each scale, so that a lead can count for more
 * as the end nears.
 */
export interface Reading<Model extends string = string> {
  /** Which of the game's sets of weights fits this position. */
  model: Model;
  terms: number[];
  scales: number[];
}

/** By model: one row for each scale, with one weight for each term. */
export type Weights<Model extends string = string> = Readonly<Record<Model, readonly (readonly number[])[]>>;

/** No model is sure: unless the board makes the result certain, each side keeps this chance. */
const LEAST_CHANCE = 0.01;

/** The chance that the first of a game's two sides wins. */
export function chanceOf<Model extends string>({ model, terms, scales }: Reading<Model>, all: Weights<Model>): number {
  let logOdds = 0;
  for (let row = 0; row < scales.length; row++) {
    const weights = all[model][row] as readonly number[];
    let sum = 0;
    for (let term = 0; term < terms.length; term++) sum += (weights[term] as number) * (terms[term] as number);
    logOdds += sum * (scales[row] as number);
  }
  return Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, 1 / (1 + Math.exp(-logOdds))));
}

/** What to say where one side cannot be kept from winning. `subject` is its name with its verb, as in "heroes have". */
export function sureWin(
  winner: string,
  sides: string[],
  subject: string,
): { chances: Record<string, number>; message: string } {
  const chances = Object.fromEntries(sides.map((side) => [side, Number(side === winner)]));
  return { chances, message: `The ${subject} a sure win!` };
}
