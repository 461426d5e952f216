import type { JSX } from "preact";
import type { Seat } from "#sdk/index.js";
import { placeName } from "#shared/engine/core/place.js";
import { counted } from "#shared/engine/core/text.js";
import type { Explorer, MansionBoard } from "#shared/games/mansion/board.js";
import { Icon, Meter, PlayerName } from "#client/design/index.js";
import { Badge } from "./overlay.js";

function Whereabouts({ explorer }: { explorer: Explorer }): JSX.Element {
  if (explorer.fate === "escaped")
    return <span class="tag good">Escaped{explorer.score !== undefined && ` · ${explorer.score}`}</span>;
  if (explorer.fate === "lost") return <span class="tag bad">Lost</span>;
  const notes = [placeName(explorer), explorer.dark > 0 && "no candle", explorer.moved && "moved"];
  return <span class="muted small">{notes.filter(Boolean).join(" · ")}</span>;
}

export function Party(props: {
  board: MansionBoard;
  seats: Record<string, Seat>;
  seatId: string | null;
  fullCourage: number;
}): JSX.Element {
  return (
    <ul class="mansion-party" aria-label="Explorers">
      {Object.entries(props.board.players).map(([id, explorer], index) => (
        <li key={id} class={explorer.fate === "inside" && !explorer.moved ? "awaited" : explorer.fate}>
          <Badge index={index} isMe={id === props.seatId} />
          <b>
            <PlayerName of={props.seats[id] ?? explorer} />
            {id === props.seatId && <span class="sr-only"> (you)</span>}
          </b>
          <Whereabouts explorer={explorer} />
          <Meter label="Courage" tone="gold" value={Math.max(0, explorer.courage)} max={props.fullCourage} />
        </li>
      ))}
    </ul>
  );
}

export function Hour({ board, isStirred }: { board: MansionBoard; isStirred: boolean }): JSX.Element | null {
  const { house, round } = board;
  if (house === null) return null;
  const left = house.midnight - round;
  return (
    <p class={`mansion-hour small ${left > 0 && !isStirred ? "muted" : "bad"} ${isStirred ? "shake" : ""}`}>
      <Icon name="moon" />{" "}
      {left > 0 ? `Midnight in ${counted(left, "round")}` : `Midnight: −${house.dread} courage a round`}
    </p>
  );
}
