import type { Side } from "#shared/games/skirmish/army/side.js";
import type { FieldUnit, SkirmishBoard } from "#shared/games/skirmish/board.js";
import { type Span, styled } from "#cli/play/lines.js";
import { SIDE_STYLES } from "./view.js";

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

export function unitsOf({ units }: SkirmishBoard, side: Side): FieldUnit[] {
  return Object.values(units).filter((unit) => unit.side === side);
}

/** Heroes are capitals and enemies small letters. The enemies' follow the heroes', as far as the alphabet allows. */
export function letterOf(board: SkirmishBoard, { id, side }: FieldUnit): string {
  const index = unitsOf(board, side).findIndex((unit) => unit.id === id);
  if (side === "hero") return ALPHABET.charAt(index).toUpperCase();
  const first = Math.min(unitsOf(board, "hero").length, ALPHABET.length - unitsOf(board, "enemy").length);
  return ALPHABET.charAt(first + index);
}

export function signOf(board: SkirmishBoard, unit: FieldUnit): Span {
  return styled(unit.id === board.activeUnitId ? "inverse" : SIDE_STYLES[unit.side], letterOf(board, unit));
}

export function sideOfSeat({ armies }: SkirmishBoard, seatId: string): Side {
  return armies.hero.seatId === seatId ? "hero" : "enemy";
}
