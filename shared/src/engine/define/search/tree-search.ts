import type { Random } from "#shared/engine/chance/random.js";
import type { ImaginedMatch, Listed } from "./imagined-match.js";

const EXPLORATION = 0.9;
/** Each move brings a result this much nearer to a draw, so that a bot wins soon and loses late. */
const FADE = 0.995;

/** How one action of one seat has done. */
interface Tally {
  key: string;
  visits: number;
  /** How often it could have been chosen. Under chance and secrets, that is not every time. */
  chances: number;
  reward: number;
}

/** The moves so far. It stands for every state that they can lead to. */
interface Line {
  /** By seat and action. Seats that act together share a line, so none of them knows what the others chose. */
  tallies: Map<string, Tally>;
  /** By all the actions of one turn. */
  next: Map<string, Line>;
}

export interface Problem {
  match: ImaginedMatch;
  seatId: string;
  /** What the seat can really do. */
  actions: readonly Listed[];
  random: Random;
  /** A future is cut off after so many moves. */
  mostMoves: number;
  /** Puts `match` in a position that fits what the seat sees. */
  imagine(): void;
  /** From 0 to 1: how well a seat stands as `match` is now. */
  worth(seatId: string): number;
}

function keyOf(seatId: string, { event, payload }: Listed): string {
  return `${seatId} ${event} ${JSON.stringify(payload ?? {})}`;
}

/** Monte Carlo tree search, in which each seat plays for itself, and every future starts from a new guess. */
export class TreeSearch {
  /** The moves that have been imagined, and the actions that were listed for them. */
  moves = 0;
  listed = 0;
  readonly #problem: Problem;
  readonly #root: Line = { tallies: new Map(), next: new Map() };
  #failure: { error: unknown } | null = null;
  #hasFinishedOne = false;

  constructor(problem: Problem) {
    this.#problem = problem;
  }

  /** Plays one future. If the rules throw in it, it counts as lost for all who chose it. */
  explore(): void {
    const path: [seatId: string, Tally][] = [];
    const from = this.moves++;
    let rewards: number[] = [];
    try {
      this.#problem.imagine();
      if (this.#descend(path)) {
        this.#playOut(from + this.#problem.mostMoves);
        rewards = path.map(([seatId]) => 0.5 + (this.#problem.worth(seatId) - 0.5) * FADE ** (this.moves - from));
        this.#hasFinishedOne = true;
      }
    } catch (error) {
      this.#failure ??= { error };
    }
    path.forEach(([, tally], at) => {
      tally.visits++;
      tally.reward += rewards[at] ?? 0;
    });
  }

  /** The action that was tried most. Throws what the rules threw, if no future came to an end. */
  best(): Listed {
    if (this.#failure && !this.#hasFinishedOne) throw this.#failure.error;
    const { seatId, actions, random } = this.#problem;
    const merit = (action: Listed): number => {
      const { visits = 0, reward = 0 } = this.#root.tallies.get(keyOf(seatId, action)) ?? {};
      return visits === 0 ? 0 : visits + reward / visits;
    };
    return random.shuffled(actions).reduce((best, action) => (merit(action) > merit(best) ? action : best));
  }

  /** Follows the tree until it has added a line. False if an action was refused. */
  #descend(path: [string, Tally][]): boolean {
    const { match, seatId: own, actions, mostMoves } = this.#problem;
    let seatIds: readonly string[] = [own, ...match.seatsOnTurn().filter((seatId) => seatId !== own)];
    for (let line: Line | undefined = this.#root; line && path.length < mostMoves; seatIds = match.seatsOnTurn()) {
      let turn = "";
      for (const seatId of seatIds) {
        if (turn && !match.seatsOnTurn().includes(seatId)) continue;
        const choices = this.#list(seatId, path.length === 0 ? actions : undefined);
        if (choices.length === 0) continue;
        const [action, tally] = this.#select(line, seatId, choices);
        path.push([seatId, tally]);
        if (!match.act(seatId, action)) return false;
        turn += tally.key;
      }
      if (!turn && (match.ending || !match.wait())) break;
      const known: Line | undefined = line.next.get(turn);
      if (!known) line.next.set(turn, { tallies: new Map(), next: new Map() });
      line = known;
    }
    return true;
  }

  /** One that has not been tried, or else the one with the highest upper confidence bound. */
  #select({ tallies }: Line, seatId: string, choices: readonly Listed[]): [Listed, Tally] {
    let best: [Listed, Tally] | undefined;
    let bestBound = -Infinity;
    for (const action of choices) {
      const key = keyOf(seatId, action);
      const tally = tallies.get(key) ?? { key, visits: 0, chances: 0, reward: 0 };
      if (tally.chances++ === 0) tallies.set(key, tally);
      const { visits, chances, reward } = tally;
      const hope = visits === 0 ? 100 : reward / visits + EXPLORATION * Math.sqrt(Math.log(chances) / visits);
      const bound = hope + this.#problem.random.fraction() / 1000;
      if (bound > bestBound) [best, bestBound] = [[action, tally], bound];
    }
    return best as [Listed, Tally];
  }

  #playOut(lastMove: number): void {
    const { match, random } = this.#problem;
    while (!match.ending && this.moves < lastMove) {
      const seatIds = match.seatsOnTurn();
      const first = random.below(seatIds.length);
      let hasChosen = false;
      for (let at = 0; at < seatIds.length && !hasChosen; at++) {
        const seatId = seatIds[(first + at) % seatIds.length] as string;
        const choices = this.#list(seatId);
        hasChosen = choices.length > 0;
        if (hasChosen) match.act(seatId, random.pick(choices));
      }
      if (hasChosen) continue;
      this.moves++;
      if (!match.wait()) return;
    }
  }

  #list(seatId: string, choices = this.#problem.match.legalActions(seatId)): readonly Listed[] {
    this.moves++;
    this.listed += choices.length;
    return choices;
  }
}
