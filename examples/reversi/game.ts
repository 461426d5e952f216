// A board game with a chess clock, draw offers and take-backs. Play it with: duskhall serve --game examples/reversi/game.ts
import { defineGame, z } from "duskhall/game";

const SEATS = { b: "black1", w: "white1" } as const;
const WAYS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across] as const));

type Disc = keyof typeof SEATS;

interface State {
  step: number;
  size: number;
  /** Row by row: `b`, `w`, or a dot. */
  cells: string;
  toMove: Disc;
  last: number | null;
  /** The cells as they were before each side's last move. */
  before: Partial<Record<Disc, string>>;
  offer: { by: Disc; kind: "draw" | "takeBack" } | null;
  /** Who has made an offer since the last move. */
  offered: Disc[];
}

const other = (disc: Disc): Disc => (disc === "b" ? "w" : "b");
const discOf = (seatId: string): Disc => (seatId === SEATS.b ? "b" : "w");
const count = (cells: string, disc: Disc) => cells.split(disc).length - 1;

/** The discs that turn over if one is put on this cell. */
function flips({ cells, size }: State, cell: number, disc: Disc): number[] {
  const turned: number[] = [];
  for (const [down, across] of cells[cell] === "." ? WAYS : []) {
    const line = [];
    for (
      let row = Math.floor(cell / size) + down, col = (cell % size) + across;
      col >= 0 && col < size;
      row += down, col += across
    ) {
      if (cells[row * size + col] === disc) turned.push(...line);
      if (cells[row * size + col] !== other(disc)) break;
      line.push(row * size + col);
    }
  }
  return turned;
}

const movesOf = (state: State, disc: Disc) =>
  [...state.cells].flatMap((_, cell) => (flips(state, cell, disc).length > 0 ? cell : []));

export default defineGame({
  id: "reversi",
  title: "Reversi",
  description:
    "Put a disc so that it closes a line of the other colour, and the line turns over. " +
    "Whoever has more discs when neither can move wins.",
  options: z.object({ size: z.literal([4, 6, 8]).default(8) }),
  seats: { black: 1, white: 1 },
  bankSeconds: 300,
  incrementSeconds: 3,
  quickMatch: { sides: ["black", "white"], rated: true },
  screen: new URL("./screen/main.js", import.meta.url),

  setup({ options: { size } }): State {
    const [edge, rows] = [".".repeat(size / 2 - 1), ".".repeat(size * (size / 2 - 1))];
    const cells = `${rows}${edge}wb${edge}${edge}bw${edge}${rows}`;
    return { step: 0, size, cells, toMove: "b", last: null, before: {}, offer: null, offered: [] };
  },

  turn: ({ step, toMove }) => ({ number: step, seatIds: [SEATS[toMove]] }),

  actions: {
    place: {
      payload: z.object({ cell: z.int().min(0) }),
      run(state, { cell }, ctx) {
        const disc = state.toMove;
        const turned = flips(state, cell, disc);
        if (turned.length === 0) ctx.refuse("NO_LINE", "A disc there would close no line.");
        state.before[disc] = state.cells;
        state.cells = [...state.cells].map((old, at) => (at === cell || turned.includes(at) ? disc : old)).join("");
        Object.assign(state, { step: state.step + 1, last: cell, offer: null, offered: [] });
        const place = `${"ABCDEFGH"[cell % state.size]}${Math.floor(cell / state.size) + 1}`;
        ctx.emit({ type: "placed", message: `${disc === "b" ? "Black" : "White"} plays ${place}.` });

        if (movesOf(state, other(disc)).length > 0) state.toMove = other(disc);
        else if (movesOf(state, disc).length === 0) {
          const lead = count(state.cells, "b") - count(state.cells, "w");
          ctx.end({ winners: lead === 0 ? [] : [lead > 0 ? SEATS.b : SEATS.w], reason: "discs" });
        }
      },
    },

    offer: {
      anytime: true,
      payload: z.object({ kind: z.enum(["draw", "takeBack"]) }),
      run(state, { kind }, ctx) {
        const by = discOf(ctx.seatId);
        if (state.offer || state.offered.includes(by))
          ctx.refuse("OFFERED", "Wait for an answer, or for the next move.");
        if (kind === "takeBack" && !state.before[by]) ctx.refuse("NO_MOVE", "You have no move to take back.");
        state.offer = { by, kind };
        state.offered.push(by);
        const wish = kind === "draw" ? "offers a draw" : "asks to take a move back";
        ctx.emit({ type: "offered", message: `${by === "b" ? "Black" : "White"} ${wish}.` });
      },
    },

    answer: {
      anytime: true,
      payload: z.object({ kind: z.enum(["draw", "takeBack"]), accept: z.boolean() }),
      run(state, { kind, accept }, ctx) {
        const by = other(discOf(ctx.seatId));
        if (state.offer?.by !== by || state.offer.kind !== kind) ctx.refuse("NO_OFFER", "There is no such offer.");
        state.offer = null;
        ctx.emit({ type: "answered", message: `The offer is ${accept ? "accepted" : "declined"}.` });
        if (!accept) return;
        if (kind === "draw") ctx.end({ winners: [], reason: "agreement" });
        else
          Object.assign(state, { step: state.step + 1, cells: state.before[by], toMove: by, last: null, before: {} });
      },
    },
  },

  // Nothing is secret here.
  board: (state) => state,

  legalActions: (state) => movesOf(state, state.toMove).map((cell) => ({ event: "place", payload: { cell } })),
});
