import type { JSX } from "preact";
import { placeName } from "#shared/engine/core/place.js";
import { SIDES } from "#shared/games/skirmish/army/side.js";
import type { Cell, SkirmishBoard } from "#shared/games/skirmish/board.js";
import type { SkirmishEvent } from "#shared/games/skirmish/events.js";
import { unitAt } from "#shared/games/skirmish/grid.js";
import { Button, Icon, sideOf } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { isPhone } from "#client/common/page/phone.js";
import { DiceTray, latestRolls } from "./dice-tray.js";
import { MovePreview, OrderList } from "./order-list.js";
import { UnitSheet } from "./unit-sheet.js";
import type { Command } from "./use-command.js";

interface AsideProps {
  match: MatchProps<SkirmishBoard>;
  command: Command;
  /** The cell that the player points at or last pressed, and whether they did so since the last move. */
  looking: Cell;
  isFresh: boolean;
  chooseNext(): void;
}

function Round({ board }: { board: SkirmishBoard }): JSX.Element {
  return (
    <h2>
      Round {board.round} of {board.rounds} <small class="muted">{board.map}</small>
    </h2>
  );
}

function Armies({ board, isOver }: { board: SkirmishBoard; isOver: boolean }): JSX.Element {
  const living = Object.values(board.units).filter(({ health }) => health > 0);
  return (
    <div class="skirmish-armies small">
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

function Controls({ match: { seatId, state, blocked }, command, chooseNext }: AsideProps): JSX.Element | null {
  if (seatId === null || state.phase !== "playing") return null;
  return (
    <div class="skirmish-controls">
      <Button hotkey="n" why={blocked} repeats onClick={chooseNext}>
        Next unit
      </Button>
      <Button hotkey="h" why={command.whyNotHold} onClick={command.hold}>
        Hold
      </Button>
    </div>
  );
}

/** A phone has room for one thing at a time: the unit just pressed, or else the dice, or else the armies. */
function Dock(props: AsideProps): JSX.Element {
  const { match, command, looking, isFresh } = props;
  const { board, result } = match.state;
  const attacks = latestRolls(match.past as SkirmishEvent[]);
  const pressed = isFresh ? unitAt(command.field, looking) : undefined;
  const shown = pressed ?? (board.activeUnitId !== null || attacks.length === 0 ? command.chosen : undefined);
  const against = command.orders.filter(({ aim }) => aim && aim.targetId === pressed?.id);
  const orders = against.length > 0 ? against : command.orders.filter(({ aim }) => !aim);
  return (
    <div class="skirmish-dock">
      <div class="skirmish-info" role="group" aria-label="Details" tabIndex={0}>
        {shown && <UnitSheet command={command} unit={shown} />}
        {!shown && <DiceTray {...{ board, attacks }} />}
        {!shown && attacks.length < 2 && <Armies board={board} isOver={result !== null} />}
      </div>
      {orders.length > 0 && <OrderList {...{ command, orders }} blocked={match.blocked} />}
      {orders.length === 0 && command.orders.length > 0 && (
        <p class="skirmish-prompt">Press a marked foe to aim at it.</p>
      )}
      <div class="skirmish-foot">
        <Round board={board} />
        <Controls {...props} />
      </div>
    </div>
  );
}

/** All that stands beside the field, or under it on a phone. */
export function Aside(props: AsideProps): JSX.Element {
  if (isPhone.value) return <Dock {...props} />;
  const { match, command, looking } = props;
  const { board, result } = match.state;
  const { orders } = command;
  const shown = unitAt(command.field, looking) ?? command.chosen;
  const previewed = command.moves.get(placeName(looking))?.filter(({ aim }) => aim) ?? [];
  return (
    <div class="skirmish-aside">
      <Round board={board} />
      <Armies board={board} isOver={result !== null} />
      <Controls {...props} />
      {orders.length > 0 && <OrderList {...{ command, orders }} blocked={match.blocked} />}
      {previewed.length > 0 && <MovePreview cell={placeName(looking)} attacks={previewed} />}
      {shown && <UnitSheet command={command} unit={shown} />}
      <DiceTray board={board} attacks={latestRolls(match.past as SkirmishEvent[])} />
      {!shown && <p class="muted small">Point at any unit, or press it, to read its numbers and special rules.</p>}
    </div>
  );
}
