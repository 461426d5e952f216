import type { ComponentChildren, JSX } from "preact";
import type { Score } from "#shared/engine/protocol/state.js";
import { ledSentence } from "#shared/engine/room/result-words.js";
import { type Standing, StandingBanner, sideOf } from "#client/design/index.js";
import type { GameScreens, MatchState } from "#client/common/games/game-ui.js";
import { NameList, listed } from "./line-up.js";

interface Seated {
  seatId?: string;
  name: string;
  side: string;
  registered?: true;
}

interface Facts {
  sentence?: string;
  chances?: Record<string, number>;
  score?: Score | null;
  seats: Seated[];
}

export function seatsOf({ seats }: MatchState): Seated[] {
  return Object.entries(seats).map(([seatId, { name, side, registered }]) => ({ seatId, name, side, registered }));
}

/** What to call a key of an outlook, which is a side or, where each plays for themselves, a seat. */
export function labelOf(key: string, seats: Seated[]): string {
  return seats.find(({ seatId }) => seatId === key)?.name ?? sideOf(key).many;
}

export function standingOf({ sentence, chances, score, seats }: Facts): Standing {
  const keys = Object.keys(chances ?? score?.sides ?? {});
  const isOn = (key: string, { side }: Seated): boolean => side === (sideOf(key).seatedAs ?? key);
  const names = (some: Seated[]): string => listed(some.map(({ name }) => name));
  const others = seats.filter((seat) => !keys.some((key) => key === seat.seatId || isOn(key, seat)));
  const otherSides = keys.length === 0 ? [] : [...new Set(others.map(({ side }) => side))];
  return {
    sentence,
    measure: score?.measure,
    sides: keys.map((key) => ({
      side: key,
      label: labelOf(key, seats),
      chance: chances?.[key],
      score: score?.sides[key],
      players: <NameList seats={seats.filter((seat) => isOn(key, seat))} />,
    })),
    notes: otherSides.map((side) => `${sideOf(side).many}: ${names(others.filter((seat) => seat.side === side))}`),
  };
}

interface StandingProps {
  state: MatchState;
  screens: Pick<GameScreens, "judge" | "footnote">;
  /** Leaves out the bar, and the headline that would give it away. */
  hidesChance?: boolean;
  isReplay?: boolean;
  children?: ComponentChildren;
}

/** Who is winning, above a board. A game that has no outlook and no score has nothing here. */
export function MatchStanding(props: StandingProps): JSX.Element | null {
  const { state, screens, hidesChance, isReplay, children } = props;
  const { board, outlook, result } = state;
  const score = screens.judge?.commentary?.score(board);
  if (!outlook && !score) return null;
  const standing = standingOf({ sentence: outlook?.message, chances: outlook?.chances, score, seats: seatsOf(state) });
  const footnote = screens.footnote?.(board);
  if (result) standing.isOver = true;
  else if (isReplay && outlook) standing.sentence = ledSentence(outlook.leader, state.seats, screens.judge?.commentary);
  else if (footnote) standing.notes?.push(footnote);
  if (hidesChance && outlook) {
    standing.sentence = "The chance to win is hidden.";
    for (const side of standing.sides) delete side.chance;
  }
  return (
    <div class="panel scoreboard">
      <StandingBanner standing={standing} />
      {children}
    </div>
  );
}
