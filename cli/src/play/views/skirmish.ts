import type { Side } from "#shared/games/skirmish/army/side.js";
import type { Cell, FieldUnit, SkirmishBoard } from "#shared/games/skirmish/board.js";
import { WOODS } from "#shared/games/skirmish/grid.js";
import { SKIRMISH_JUDGE } from "#shared/games/skirmish/outlook/index.js";
import { type Line, type Span, styled } from "#cli/play/lines.js";
import { headline } from "./headline.js";
import { SIDE_STYLES } from "./side-styles.js";
import type { View } from "./view.js";

const ROSTER_WIDTH = 26;

export const skirmishView: View<SkirmishBoard> = {
  commentary: SKIRMISH_JUDGE.commentary,
  draw(board, state) {
    const [heroes = [], enemies = []] = (["hero", "enemy"] as const).map((side) => {
      return Object.values(board.units).filter((unit) => unit.side === side);
    });
    // Case tells the sides apart where colour cannot.
    const signs = new Map<FieldUnit, Span>([
      ...heroes.map((unit, index) => [unit, styled(SIDE_STYLES.hero, String.fromCharCode(65 + index))] as const),
      ...enemies.map((unit, index) => [unit, styled(SIDE_STYLES.enemy, String.fromCharCode(97 + index))] as const),
    ]);
    const entry = (unit: FieldUnit | undefined): Line => {
      if (!unit) return ["".padEnd(ROSTER_WIDTH + 1)];
      const health = unit.health > 0 ? `${unit.health}/${unit.maxHealth}` : "dead";
      return [signs.get(unit) as Span, ` ${unit.label.slice(0, ROSTER_WIDTH - 8)} ${health}`.padEnd(ROSTER_WIDTH)];
    };
    const ground = (cell: Cell, terrain: string): Span => {
      const isHere = ({ row, col }: Cell): boolean => row === cell.row && col === cell.col;
      const unit = [...signs.keys()].find((other) => other.health > 0 && isHere(other));
      if (unit) return signs.get(unit) as Span;
      if (board.beacons.some(isHere)) return styled("yellow", "*");
      return terrain === WOODS ? styled("green", "^") : styled("dim", terrain);
    };
    const width = board.terrain[0]?.length ?? 0;
    const height = Math.max(board.terrain.length, heroes.length, enemies.length);
    const scoreOf = (side: Side): string => `(${state.seats[board.armies[side].seatId]?.name}) ${board.score[side]}`;
    return [
      [styled("bold", "Skirmish"), `  ${board.map}, round ${board.round} of ${board.rounds}.`],
      ...headline(state, SKIRMISH_JUDGE.commentary),
      [`Beacon points: heroes ${scoreOf("hero")}, enemies ${scoreOf("enemy")}.`],
      ...Array.from({ length: height }, (_, row): Line => [
        ...[...(board.terrain[row] ?? " ".repeat(width))].flatMap((terrain, col) => [
          ground({ row, col }, terrain),
          " ",
        ]),
        " ",
        ...entry(heroes[row]),
        ...entry(enemies[row]),
      ]),
      [styled("dim", "A heroes  a enemies  * beacon  ^ woods  # rocks")],
    ];
  },
};
