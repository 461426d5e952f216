import type { Game } from "#shared/engine/driver/game.js";
import type { MatchResult, Outlook } from "#shared/engine/protocol/state.js";
import { resultSentence } from "./result-words.js";

/** In percent. A smaller lead over the runner-up is too close to call. */
const CLEAR_LEAD = 10;

/** Who is winning, or with a result, who won. */
export function outlookOf(game: Game, board: unknown, result: MatchResult | null): Outlook | null {
  const forecast = game.outlook?.(board);
  if (!forecast) return null;
  const keys = Object.keys(forecast.chances);
  const hasWon = (key: string): boolean => key === result?.winner || result?.winners.includes(key) === true;
  const percents = inPercents(result ? keys.map((key) => Number(hasWon(key))) : Object.values(forecast.chances));
  const chances = Object.fromEntries(keys.map((key, at) => [key, (percents[at] as number) / 100]));
  const [best = 0, second = 0] = percents.toSorted((one, other) => other - one);
  const ahead = best - second >= CLEAR_LEAD ? (keys[percents.indexOf(best)] as string) : null;
  if (result) return { chances, leader: ahead, message: resultSentence(result) };
  const { leader = ahead, message = leader === null ? "It is too close to call." : `${leader} is ahead.` } = forecast;
  return { chances, leader, message };
}

/** Whole numbers that add up to 100. */
function inPercents(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let [share, given] = [0, 0];
  return weights.map((weight) => {
    share += total === 0 ? 1 / weights.length : weight / total;
    const percent = Math.round(share * 100) - given;
    given += percent;
    return percent;
  });
}
