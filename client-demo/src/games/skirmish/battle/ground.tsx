import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { AURA_RADIUS } from "#shared/games/skirmish/army/traits.js";
import { placeName, distance } from "#shared/engine/core/place.js";
import { holderOf, isAtBeacon } from "#shared/games/skirmish/beacons.js";
import type { Cell, FieldUnit } from "#shared/games/skirmish/board.js";
import { ROCKS, SIZE, WOODS, terrainAt } from "#shared/games/skirmish/grid.js";
import { Icon, sideOf } from "#client/design/index.js";
import { cellLabel } from "./cell-label.js";
import type { Command } from "./use-command.js";

const LINES = Array.from({ length: SIZE }, (_, index) => index);
const ARROWS: Record<string, [rows: number, cols: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface GroundProps {
  command: Command;
  /** Whether row 1 is at the bottom, so that the enemy's player has their own army nearest. */
  flipped: boolean;
  /** The one cell that Tab stops on. */
  cursor: Cell;
  /** The Hero whose aura is drawn. */
  glowing: FieldUnit | undefined;
  onPoint(cell: Cell | null): void;
  onCursor(cell: Cell): void;
}

export function focusCell(cell: Cell): void {
  document.getElementById(`cell-${placeName(cell)}`)?.focus();
}

/** The cells of the field, as one stop for Tab with arrow keys inside. The units are drawn above it. */
export function Ground(props: GroundProps): JSX.Element {
  const { flipped, cursor, onPoint } = props;
  const lines = flipped ? LINES.toReversed() : LINES;
  function walk(event: KeyboardEvent): void {
    const [rows, cols] = ARROWS[event.key] ?? [];
    if (rows === undefined || cols === undefined) return;
    event.preventDefault();
    const way = flipped ? -1 : 1;
    focusCell({ row: cursor.row + way * rows, col: cursor.col + way * cols });
  }
  return (
    <div role="grid" aria-label="The field" onKeyDown={walk} onPointerLeave={() => onPoint(null)}>
      {lines.map((row) => (
        <div key={row} role="row">
          {lines.map((col) => (
            <div key={col} role="gridcell" data-row={col === lines[0] ? row + 1 : undefined}>
              <Square {...props} cell={{ row, col }} />
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}

/** Border widths that outline a beacon's cells as one shape: top, right, bottom, left. */
function rimOf({ row, col }: Cell, beacon: Cell, flipped: boolean): string {
  const way = flipped ? -1 : 1;
  const beyond = [
    { row: row - way, col },
    { row, col: col + way },
    { row: row + way, col },
    { row, col: col - way },
  ];
  return beyond.map((cell) => (isAtBeacon(cell, beacon) ? "0" : "2px")).join(" ");
}

function Square({
  command,
  cell,
  flipped,
  cursor,
  glowing,
  onPoint,
  onCursor,
}: GroundProps & { cell: Cell }): JSX.Element {
  const { field, moves, chosen } = command;
  // Safari calls every click a mouse's, so the kind is taken from the start of the press.
  const pointer = useRef("");
  const ground = terrainAt(field, cell);
  const beacon = field.beacons.find((other) => isAtBeacon(cell, other));
  const holder = beacon && holderOf(field, beacon);
  const next = moves.get(placeName(cell));
  const looks = [
    "bare skirmish-cell",
    (cell.row + cell.col) % 2 === 0 && "even",
    ground === WOODS && "woods",
    ground === ROCKS && "rocks",
    beacon && `zone side-${holder}`,
    glowing && distance(glowing, cell) <= AURA_RADIUS && "aura",
    next && "reachable",
  ];
  return (
    <button
      type="button"
      id={`cell-${placeName(cell)}`}
      class={looks.filter(Boolean).join(" ")}
      style={beacon && { borderWidth: rimOf(cell, beacon, flipped) }}
      tabIndex={distance(cell, cursor) === 0 ? 0 : -1}
      aria-label={cellLabel(command, cell)}
      aria-pressed={chosen && distance(chosen, cell) === 0 ? true : undefined}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && onPoint(cell)}
      onFocus={() => onCursor(cell)}
      onPointerDown={({ pointerType }) => (pointer.current = pointerType)}
      onClick={({ detail: presses }) => {
        onCursor(cell);
        void command.press(cell, presses > 0 && pointer.current !== "mouse");
      }}
    >
      {ground === WOODS && <Icon name="pine-tree" class="scenery" />}
      {ground === ROCKS && <Icon name="stone-pile" class="scenery" />}
      {beacon && distance(cell, beacon) === 0 && <Icon name="fire-bowl" class="beacon" />}
      {holder && <Icon name={sideOf(holder).icon} class="holder" />}
      {next && <span class="step">{next.some(({ aim }) => aim) && <Icon name="crossed-swords" />}</span>}
    </button>
  );
}
