import type { JSX } from "preact";
import type { GameScreens, MatchState, RecentEvent } from "#client/common/games/game-ui.js";

interface BoardProps {
  state: MatchState;
  screens: GameScreens;
  recent: RecentEvent[];
  /** Why nothing can be played on it. */
  why: string;
}

/** A board as nobody's seat sees it. */
export function WatchedBoard({ state, screens, recent, why }: BoardProps): JSX.Element {
  return (
    <div class="board">
      <screens.Match {...{ state, recent }} seatId={null} blocked={why} act={async () => false} />
    </div>
  );
}
