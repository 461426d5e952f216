import "./battle.css";
import "./phone.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { placeName } from "#shared/engine/core/place.js";
import type { Cell, SkirmishBoard } from "#shared/games/skirmish/board.js";
import type { SkirmishEvent } from "#shared/games/skirmish/events.js";
import { SIZE, unitAt } from "#shared/games/skirmish/grid.js";
import { useHotkeys } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { Aside } from "./aside.js";
import { Ground, focusCell } from "./ground.js";
import { type Happening, Token } from "./token.js";
import { Tracks } from "./tracks.js";
import { useCommand } from "./use-command.js";

const COLUMNS = Array.from({ length: SIZE }, (_, col) => placeName({ row: 0, col }).charAt(0));

export function Battle(match: MatchProps<SkirmishBoard>): JSX.Element {
  const { state, seatId } = match;
  const { board } = state;
  const recent = match.recent as Happening[];
  const command = useCommand(match);
  const { field, ready, chosen, orders } = command;
  const flipped = seatId === board.armies.enemy.seatId;
  const [cursor, setCursor] = useState<Cell>({ row: flipped ? 1 : SIZE - 2, col: 4 });
  const [pointed, point] = useState<Cell | null>(null);
  const looking = pointed ?? cursor;
  const shown = unitAt(field, looking) ?? chosen;
  // The version at which the player last moved the cursor.
  const [lookedAt, setLookedAt] = useState(0);

  function moveCursor(cell: Cell): void {
    setCursor(cell);
    setLookedAt(match.at.version);
    point(null);
  }

  function chooseNext(): void {
    const next = ready[(ready.findIndex((unit) => unit === chosen) + 1) % ready.length];
    command.choose(next);
    if (next) focusCell(next);
  }

  const playing = seatId !== null && state.phase === "playing";
  const orderKeys = Object.fromEntries(orders.map((order, index) => [index + 1, () => command.give(order)]));
  useHotkeys(playing ? { ...orderKeys, n: chooseNext, h: command.hold, Escape: () => command.choose(undefined) } : {});

  return (
    <div class="skirmish-battle">
      <div class="skirmish-stage">
        <div class="skirmish-field">
          <div class="skirmish-ground">
            <Ground
              {...{ command, flipped, cursor }}
              glowing={shown?.class === "hero" ? shown : undefined}
              onPoint={point}
              onCursor={moveCursor}
            />
            <div aria-hidden="true">
              {field.units.map((unit) => (
                <Token
                  key={unit.id}
                  {...{ unit, command, flipped, recent }}
                  isMine={board.armies[unit.side].seatId === seatId}
                />
              ))}
              <Tracks {...{ board, flipped, recent }} past={match.past as SkirmishEvent[]} />
            </div>
          </div>
          <div class="skirmish-columns" aria-hidden="true">
            {(flipped ? COLUMNS.toReversed() : COLUMNS).map((letter) => (
              <span key={letter}>{letter}</span>
            ))}
          </div>
        </div>
      </div>
      <Aside {...{ match, command, looking, chooseNext }} isFresh={pointed !== null || lookedAt === match.at.version} />
    </div>
  );
}
