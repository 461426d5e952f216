import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GameInfo } from "#sdk/index.js";
import { Panel } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { Actions } from "./actions.js";
import { Value } from "./value.js";

/** Any game, with no help from its author: the board, this seat's view and its actions. */
export function PlainScreen({ state, room, seatId, blocked, act, info }: MatchProps & { info: GameInfo }): JSX.Element {
  const { seats, board, phase } = state;
  const names = useMemo(() => new Map(Object.entries(seats).map(([id, { name }]) => [id, name])), [seats]);
  const view = room?.view ?? null;
  return (
    <div class="plain-screen">
      <Panel title="Board" icon="empty-chessboard">
        <Value value={board} names={names} />
      </Panel>
      {seatId !== null && (view !== null || phase === "playing") && (
        <div class="stack">
          {view !== null && (
            <Panel title="Only you see" icon="domino-mask">
              <Value value={view} names={names} name="view" />
            </Panel>
          )}
          {room && phase === "playing" && <Actions {...{ room, info, names, blocked, act }} />}
        </div>
      )}
    </div>
  );
}
