import "./battle.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import { placeName } from "#shared/engine/core/place.js";
import type { Cell, SkirmishBoard } from "#shared/games/skirmish/board.js";
import { SIZE, unitAt } from "#shared/games/skirmish/grid.js";
import { type Verdict, describeVerdict } from "#shared/games/skirmish/verdict.js";
import { Button, Icon, sideOf, useHotkeys } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { DiceTray } from "./dice-tray.js";
import { Ground, focusCell } from "./ground.js";
import { MovePreview, OrderList } from "./order-list.js";
import { type Happening, Token } from "./token.js";
import { UnitSheet } from "./unit-sheet.js";
import { useCommand } from "./use-command.js";

const COLUMNS = Array.from({ length: SIZE }, (_, col) => placeName({ row: 0, col }).charAt(0));

function Armies({ board, isOver }: { board: SkirmishBoard; isOver: boolean }): JSX.Element {
  const living = Object.values(board.units).filter(({ health }) => health > 0);
  return (
    <div class="skirmish-armies small">
      <h2>
        Round {board.round} of {board.rounds} <small class="muted">{board.map}</small>
      </h2>
      {SIDES.map((side) => {
        const units = living.filter((unit) => unit.side === side);
        return (
          <p key={side} class={`side-${side}`}>
            <Icon name={sideOf(side).icon} label={sideOf(side).many} /> <b>{board.armies[side].name}</b>{" "}
            <span class="muted">
              {units.length} standing{!isOver && `, ${units.filter(({ ready }) => ready).length} to act`}
            </span>
          </p>
        );
      })}
    </div>
  );
}

export function Battle(match: MatchProps<SkirmishBoard>): JSX.Element {
  const { state, seatId, blocked } = match;
  const { board } = state;
  const recent = match.recent as Happening[];
  const command = useCommand(match);
  const { field, ready, chosen, orders } = command;
  const flipped = seatId === board.armies.enemy.seatId;
  const [cursor, setCursor] = useState<Cell>({ row: flipped ? 1 : SIZE - 2, col: 4 });
  const [pointed, point] = useState<Cell | null>(null);
  const looking = pointed ?? cursor;
  const shown = unitAt(field, looking) ?? chosen;
  const previewed = command.moves.get(placeName(looking))?.filter(({ aim }) => aim) ?? [];

  function moveCursor(cell: Cell): void {
    setCursor(cell);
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
              <Token key={unit.id} {...{ unit, command, flipped, recent }} />
            ))}
          </div>
        </div>
        <div class="skirmish-columns" aria-hidden="true">
          {(flipped ? COLUMNS.toReversed() : COLUMNS).map((letter) => (
            <span key={letter}>{letter}</span>
          ))}
        </div>
      </div>
      <div class="skirmish-aside">
        <Armies board={board} isOver={state.result !== null} />
        {state.result && <p>{describeVerdict(state.result as Verdict)}</p>}
        {playing && (
          <div class="skirmish-controls">
            <Button hotkey="n" why={blocked} onClick={chooseNext}>
              Next unit
            </Button>
            <Button hotkey="h" why={command.whyNotHold} onClick={command.hold}>
              Hold
            </Button>
          </div>
        )}
        {orders.length > 0 && <OrderList {...{ command, blocked }} />}
        {previewed.length > 0 && <MovePreview cell={placeName(looking)} attacks={previewed} />}
        {shown && <UnitSheet command={command} unit={shown} />}
        <DiceTray {...{ board, recent }} turn={state.turn?.number} />
        {!shown && <p class="muted small">Point at any unit, or press it, to read its numbers and special rules.</p>}
      </div>
    </div>
  );
}
