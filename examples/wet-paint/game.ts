// A real-time game at 10 ticks a second, for 2 to 4. Play it with: duskhall serve --game examples/wet-paint/game.ts
import { defineGame, z } from "duskhall/game";

const SIZE = 20;
const TICK_MS = 100;
const COUNTDOWN_MS = 2000;
const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] } as const;
const HEADINGS = ["up", "right", "down", "left"] as const;

interface Tile {
  x: number;
  y: number;
}

interface Painter extends Tile {
  heading: keyof typeof STEPS;
  /** What this painter's tiles hold in `floor`. */
  mark: string;
}

const STARTS: Painter[] = [
  { x: 4, y: 4, heading: "right", mark: "1" },
  { x: 15, y: 15, heading: "left", mark: "2" },
  { x: 15, y: 4, heading: "down", mark: "3" },
  { x: 4, y: 15, heading: "up", mark: "4" },
];

/** The floor's edges join up. */
const wrap = (at: number) => (at + SIZE) % SIZE;
const isSame = (one: Tile, other: Tile) => one.x === other.x && one.y === other.y;

function ahead({ x, y }: Tile, heading: Painter["heading"], tiles = 1): Tile {
  const [across, down] = STEPS[heading];
  return { x: wrap(x + across * tiles), y: wrap(y + down * tiles) };
}

function paint(floor: string[], { x, y }: Tile, mark: string): void {
  const row = floor[y]!;
  floor[y] = row.slice(0, x) + mark + row.slice(x + 1);
}

function splash(floor: string[], { x, y, mark }: Painter): void {
  for (let down = -2; down <= 2; down++) {
    for (let across = -2; across <= 2; across++) paint(floor, { x: wrap(x + across), y: wrap(y + down) }, mark);
  }
}

function leaders(floor: string[], painters: Record<string, Painter>): string[] {
  const tiles = (seatId: string) => [...floor.join("")].filter((mark) => mark === painters[seatId]!.mark).length;
  const most = Math.max(...Object.keys(painters).map(tiles));
  return Object.keys(painters).filter((seatId) => tiles(seatId) === most);
}

export default defineGame({
  id: "wet-paint",
  title: "Wet Paint",
  description:
    "Steer your roller, and paint over everyone else. Hit the bucket for a big splash. " +
    "Whoever has the most tiles when time is up wins.",
  options: z.object({ seconds: z.int().min(1).max(300).default(30).describe("How long a match lasts.") }),
  seats: { painter: { min: 2, max: 4 } },
  quickMatch: { sides: ["painter", "painter"] },
  screen: new URL("./screen/main.js", import.meta.url),

  setup({ seats, after }) {
    after(COUNTDOWN_MS, "tick");
    return {
      tick: 0,
      // A string for each row, so that a tick's diff holds only the few rows that changed.
      floor: Array<string>(SIZE).fill(".".repeat(SIZE)),
      painters: Object.fromEntries(seats.map(({ seatId }, at) => [seatId, { ...STARTS[at]! }])),
      bucket: { x: 10, y: 10 },
    };
  },

  // One turn for the whole match: anyone may steer at any time.
  turn: ({ painters }) => ({ number: 1, seatIds: Object.keys(painters) }),

  actions: {
    steer: {
      payload: z.object({ heading: z.enum(HEADINGS) }),
      run({ painters }, { heading }, { seatId }) {
        painters[seatId]!.heading = heading;
      },
    },
  },

  timers: {
    tick(state, ctx) {
      const { floor, painters } = state;
      const everyone = Object.values(painters);
      for (const painter of everyone) Object.assign(painter, ahead(painter, painter.heading));
      for (const { seatId, name } of ctx.seats) {
        const painter = painters[seatId];
        // Where two meet, neither paints, so the order of the seats gives no edge.
        if (!painter || everyone.some((other) => other !== painter && isSame(other, painter))) continue;
        paint(floor, painter, painter.mark);
        if (!isSame(painter, state.bucket)) continue;
        splash(floor, painter);
        state.bucket = { x: ctx.random.below(SIZE), y: ctx.random.below(SIZE) };
        ctx.emit({ type: "splashed", seatId, message: `${name} tips the bucket over.` });
      }
      if (++state.tick * TICK_MS < ctx.options.seconds * 1000) ctx.after(TICK_MS, "tick");
      else ctx.end({ winners: leaders(floor, painters), reason: "time" });
    },
  },

  withdraw({ painters }, seatId, ctx) {
    delete painters[seatId];
    if (Object.keys(painters).length === 1) ctx.end({ winners: Object.keys(painters), reason: "resignation" });
  },

  // Nothing is secret here.
  board: (state) => state,

  legalActions: () => HEADINGS.map((heading) => ({ event: "steer", payload: { heading } })),

  bots: {
    /** Takes the way with the most to gain in the next few tiles. */
    normal({ state: { board }, seatId, random }) {
      const me = board.painters[seatId]!;
      const worth = (tile: Tile) =>
        isSame(tile, board.bucket) ? 10 : board.floor[tile.y]![tile.x] === me.mark ? 0 : 1;
      const ways = HEADINGS.map((heading) => ({
        heading,
        gain: [1, 2, 3, 4, 5, 6].reduce((sum, tiles) => sum + worth(ahead(me, heading, tiles)), random()),
      }));
      const { heading } = ways.reduce((best, way) => (way.gain > best.gain ? way : best));
      return { event: "steer", payload: { heading } };
    },
  },
});
