import type { JSX } from "preact";
import type { GameScreens, MatchProps } from "#client/common/games/game-ui.js";

interface BoardProps extends Pick<MatchProps, "state" | "at" | "recent" | "past"> {
  screens: GameScreens;
  /** Why nothing can be played on it. */
  why: string;
}

/** A board as nobody's seat sees it. */
export function WatchedBoard({ state, at, screens, recent, past, why }: BoardProps): JSX.Element {
  return (
    <div class="board">
      <screens.Match {...{ state, at, recent, past }} seatId={null} blocked={why} act={async () => false} />
    </div>
  );
}
