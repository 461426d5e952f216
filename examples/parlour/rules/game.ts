import { defineGame, z } from "duskhall/game";

const [ROWS, COLUMNS] = [6, 7];
const DISCS = ["●", "○"];
const LINES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
] as const;

function hasFour(grid: string[][], disc: string): boolean {
  const runsFrom = (row: number, column: number) =>
    LINES.some(([down, across]) => [0, 1, 2, 3].every((at) => grid[row + at * down]?.[column + at * across] === disc));
  return grid.some((cells, row) => cells.some((_, column) => runsFrom(row, column)));
}

export default defineGame({
  id: "four",
  title: "Four in a Row",
  description: "Drop a disc into a column. Four in a line win.",
  seats: { player: 2 },
  turnSeconds: 60,

  setup: ({ seats }) => ({
    grid: Array.from({ length: ROWS }, () => Array<string>(COLUMNS).fill("")),
    discs: Object.fromEntries(seats.map(({ seatId }, at) => [seatId, DISCS[at]!])),
    moves: 0,
  }),

  turn: ({ discs, moves }) => ({ number: moves, seatIds: [Object.keys(discs)[moves % 2]!] }),

  actions: {
    drop: {
      payload: z.object({ column: z.int().min(1).max(COLUMNS) }),
      run(state, { column }, ctx) {
        const disc = state.discs[ctx.seatId]!;
        const cells = state.grid.findLast((row) => row[column - 1] === "");
        if (!cells) return ctx.refuse("COLUMN_FULL", "That column is full.");
        cells[column - 1] = disc;
        state.moves++;
        ctx.emit({ type: "dropped", message: `${disc} drops into column ${column}.` });
        if (hasFour(state.grid, disc)) ctx.end({ winners: [ctx.seatId], reason: "four in a row" });
        else if (state.moves === ROWS * COLUMNS) ctx.end({ winners: [], reason: "a full grid" });
      },
    },
  },

  board: (state) => state,

  legalActions: ({ grid }) =>
    grid[0]!.flatMap((cell, at) => (cell === "" ? [{ event: "drop" as const, payload: { column: at + 1 } }] : [])),
});
