import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GameInfo } from "#sdk/index.js";
import { mayMove } from "#shared/engine/protocol/state.js";
import { Panel, PlayerName, sideOf } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { Actions } from "./actions.js";
import { Value } from "./value.js";

function Players({ state, seatId: own }: Pick<MatchProps, "state" | "seatId">): JSX.Element {
  const hasSides = Object.keys(state.capacity).length > 1;
  return (
    <ul class="plain-list plain-players" aria-label="Players">
      {Object.entries(state.seats).map(([seatId, seat]) => (
        <li key={seatId}>
          <PlayerName of={seat} />
          {hasSides && <span class="muted">{sideOf(seat.side).one}</span>}
          {seatId === own && <span class="tag muted">You</span>}
          {mayMove(state, seatId) && <span class="tag">To move</span>}
          {state.result?.winners.includes(seatId) && <span class="tag good">Won</span>}
        </li>
      ))}
    </ul>
  );
}

/** Any game, with no help from its author: the board, this seat's view and its actions. */
export function PlainScreen({ state, room, seatId, blocked, act, info }: MatchProps & { info: GameInfo }): JSX.Element {
  const { seats, board, phase } = state;
  const names = useMemo(() => new Map(Object.entries(seats).map(([id, { name }]) => [id, name])), [seats]);
  const view = room?.view ?? null;
  return (
    <div class="plain-screen">
      <Panel title="Board" icon="empty-chessboard">
        <Players {...{ state, seatId }} />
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
