import { useState } from "preact/hooks";
import { placeName } from "#shared/engine/core/place.js";
import { type Cell, type Field, type FieldUnit, type SkirmishBoard, fieldOf } from "#shared/games/skirmish/board.js";
import { unitsToAct } from "#shared/games/skirmish/choices.js";
import { unitAt } from "#shared/games/skirmish/grid.js";
import { destinations } from "#shared/games/skirmish/movement.js";
import { notify } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { type Order, ordersFor } from "./orders.js";

/** A player's hand on the field: the unit that they have chosen, what it can do, and what pressing a cell does. */
export interface Command {
  field: Field;
  /** The player's units that may act now. */
  ready: FieldUnit[];
  chosen: FieldUnit | undefined;
  /** By cell name, where the chosen unit can go, and what it could do there. */
  moves: Map<string, Order[]>;
  orders: Order[];
  choose(unit: FieldUnit | undefined): void;
  /** A finger cannot point, so its press on a foe only shows the foe and the orders against it. */
  press(cell: Cell, byTouch: boolean): Promise<unknown>;
  give(order: Order): void;
  hold(): void;
  /** Why `hold` would do nothing, or null. */
  whyNotHold: string | null;
}

export function useCommand({ state, seatId, blocked, act }: MatchProps<SkirmishBoard>): Command {
  const { board, turn } = state;
  const [choice, setChoice] = useState<{ unitId?: string; turn?: number }>({});
  const field = fieldOf(board);
  const ready = seatId !== null && turn?.seatIds.includes(seatId) ? unitsToAct(field, board) : [];
  const chosen =
    ready.length === 1 ? ready[0] : ready.find(({ id }) => id === choice.unitId && choice.turn === turn?.number);
  const moved = board.activeUnitId !== null;
  const orders = chosen ? ordersFor(field, chosen, chosen, moved) : [];
  const moves = new Map<string, Order[]>();
  if (chosen && !moved) {
    for (const to of destinations(field, chosen)) moves.set(placeName(to), ordersFor(field, chosen, to, true));
  }
  const whyNotHold = blocked ?? (chosen ? null : "Choose one of your units first.");

  const choose = (unit: FieldUnit | undefined): void => setChoice({ unitId: unit?.id, turn: turn?.number });
  const give = ({ action }: Order): void => void (blocked ? notify(blocked) : act(action.event, action.payload));
  const hold = (): void => void (whyNotHold ? notify(whyNotHold) : act("pass", { unitId: chosen?.id }));

  async function press(cell: Cell, byTouch: boolean): Promise<unknown> {
    const unit = unitAt(field, cell);
    if (unit && ready.includes(unit)) return choose(unit === chosen ? undefined : unit);
    const attack = unit && orders.find(({ aim }) => aim?.targetId === unit.id);
    if (attack && !byTouch) return give(attack);
    if (unit || !chosen) return;
    const next = moves.get(placeName(cell));
    if (blocked) return notify(blocked);
    if (!next) return notify(`${chosen.label} ${moved ? "has already moved" : `cannot reach ${placeName(cell)}`}.`);
    // A unit that would have nothing to do but hold is spared the second press.
    return (await act("move", { unitId: chosen.id, to: cell })) && next.length === 0 && act("pass");
  }

  return { field, ready, chosen, moves, orders, choose, press, give, hold, whyNotHold };
}
