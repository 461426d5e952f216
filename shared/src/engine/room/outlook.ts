import type { Game } from "#shared/engine/driver/game.js";
import type { Outlook, RoomState } from "#shared/engine/protocol/state.js";
import { leadSentence, wonSentence } from "./result-words.js";

/** The part of a game that says who is winning. It is small enough for a browser to load. */
export type Judge<Board = unknown> = Pick<Game<unknown, Board>, "outlook" | "commentary">;

/** In percent. A smaller lead over the runner-up is too close to call. */
const CLEAR_LEAD = 10;

/** Who is winning, or with a result, who won. */
export function outlookOf(judge: Judge, state: Pick<RoomState, "board" | "result" | "seats">): Outlook | null {
  const { board, result } = state;
  const forecast = board === null ? null : judge.outlook?.(board);
  if (!forecast) return null;
  const keys = Object.keys(forecast.chances);
  const hasWon = (key: string): boolean => key === result?.winner || result?.winners.includes(key) === true;
  const percents = inPercents(result ? keys.map((key) => Number(hasWon(key))) : Object.values(forecast.chances));
  const chances = chancesOf(keys, percents);
  const ahead = keys[clearlyHighest(percents)] ?? null;
  if (result) return { chances, leader: ahead, message: wonSentence({ ...state, result }, judge.commentary) };
  const { leader = ahead, message = leadSentence(leader, state.seats, judge.commentary) } = forecast;
  return { chances, leader, message };
}

/** The outlook of a match that the server has stopped, which asks nothing of its game. */
export function withNoWinner({ chances }: Outlook, message: string): Outlook {
  const keys = Object.keys(chances);
  return { chances: chancesOf(keys, inPercents(keys.map(() => 0))), leader: null, message };
}

function chancesOf(keys: string[], percents: number[]): Outlook["chances"] {
  const chances: Outlook["chances"] = {};
  keys.forEach((key, at) => (chances[key] = (percents[at] as number) / 100));
  return chances;
}

/** Whole numbers that add up to 100. With no weight at all, as in a draw, they are equal. */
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

/** The index of the highest, or -1 if another comes close to it. */
function clearlyHighest(percents: number[]): number {
  const best = Math.max(...percents);
  const index = percents.indexOf(best);
  return percents.every((percent, at) => at === index || best - percent >= CLEAR_LEAD) ? index : -1;
}
