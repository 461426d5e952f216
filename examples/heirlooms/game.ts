// A card game with hidden hands, for 3 or 4. Play it with: duskhall serve --game examples/heirlooms/game.ts
import { type Context, defineGame, z } from "duskhall/game";

const HAND_SIZE = 4;
const DECK = Array.from({ length: 63 }, (_, at) => (at % 9) + 1);
const PRIZES = [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8];

interface Heir {
  seatId: string;
  name: string;
  hand: number[];
  bid: number | null;
  score: number;
  /** The hands that an equal bid showed them in the last round. */
  seen?: { name: string; hand: number[] }[];
}

interface State {
  round: number;
  deck: number[];
  /** The first is on offer. */
  prizes: number[];
  heirs: Heir[];
  lastRound: { bids: Record<string, number>; winner: string | null } | null;
}

const heirAt = ({ heirs }: State, seatId: string) => heirs.find((heir) => heir.seatId === seatId);
const sorted = (cards: number[]) => cards.toSorted((one, other) => one - other);

function layDown(heir: Heir, card: number): void {
  heir.hand.splice(heir.hand.indexOf(card), 1);
  heir.bid = card;
}

/** Once every bid is in: shows them, gives out the prize, and refills the hands. */
function settle(state: State, ctx: Context): void {
  const { heirs, prizes } = state;
  if (heirs.some(({ bid }) => bid === null)) return;
  const rivalsOf = (heir: Heir) => heirs.filter((other) => other !== heir && other.bid === heir.bid);
  const ranked = heirs.filter((heir) => rivalsOf(heir).length === 0).sort((one, other) => other.bid! - one.bid!);
  const [winner, lowest] = [ranked[0], ranked.slice(1).at(-1)];
  const prize = prizes.shift()!;
  if (winner) winner.score += prize;
  else if (prizes.length > 0) prizes[0]! += prize;

  const bids = Object.fromEntries(heirs.map(({ seatId, bid }) => [seatId, bid!]));
  state.lastRound = { bids, winner: winner?.seatId ?? null };
  const outcome = winner ? `${winner.name} takes the heirloom, worth ${prize}.` : "Every bid is cancelled.";
  ctx.emit({ type: "sold", message: `${heirs.map(({ name, bid }) => `${name} bids ${bid}`).join(", ")}. ${outcome}` });
  if (prizes.length === 0) return finish(state, ctx);

  for (const heir of heirs) {
    const card = heir === lowest ? winner!.bid! : state.deck.pop()!;
    heir.hand = sorted([...heir.hand, card]);
    if (heir === lowest) ctx.emit({ type: "paid", message: `${heir.name} bid lowest, and picks up the ${card}.` });
    else ctx.emit({ type: "drew", message: `You draw the ${card}.` }, { to: [heir.seatId] });
  }
  for (const heir of heirs) {
    const to = rivalsOf(heir).map(({ seatId }) => seatId);
    if (to.length > 0) ctx.emit({ type: "glimpsed", message: `${heir.name} holds ${heir.hand.join(", ")}.` }, { to });
    if (to.length > 0) heir.seen = rivalsOf(heir).map(({ name, hand }) => ({ name, hand: [...hand] }));
    else delete heir.seen;
  }
  for (const heir of heirs) heir.bid = null;
  state.round++;
}

function finish({ heirs }: State, ctx: Context): void {
  const best = Math.max(...heirs.map(({ score }) => score));
  ctx.end({ winners: heirs.filter(({ score }) => score === best).map(({ seatId }) => seatId), reason: "points" });
}

export default defineGame({
  id: "heirlooms",
  title: "Heirlooms",
  description:
    "Everyone bids one card, face down. The highest takes the heirloom, and the lowest picks up the winning card. " +
    "Equal bids cancel out, and their owners see each other's hands. The richest heir wins.",
  options: z.object({ rounds: z.int().min(1).max(PRIZES.length).default(8).describe("One heirloom is sold in each.") }),
  seats: { heir: { min: 3, max: 4 } },
  turnSeconds: 45,
  quickMatch: { sides: ["heir", "heir", "heir"], rated: true },
  screen: new URL("./screen/main.js", import.meta.url),

  setup({ seats, options, random }): State {
    const deck = random.shuffle(DECK);
    const prizes = random.shuffle(PRIZES).slice(0, options.rounds);
    const deal = () => sorted(deck.splice(0, HAND_SIZE));
    const heirs = seats.map(({ seatId, name }) => ({ seatId, name, hand: deal(), bid: null, score: 0 }));
    return { round: 1, deck, prizes, heirs, lastRound: null };
  },

  turn: ({ round, heirs }) => ({
    number: round,
    seatIds: heirs.filter(({ bid }) => bid === null).map(({ seatId }) => seatId),
  }),

  actions: {
    bid: {
      payload: z.object({ card: z.int().min(1).max(9) }),
      run(state, { card }, ctx) {
        const heir = heirAt(state, ctx.seatId)!;
        if (!heir.hand.includes(card)) ctx.refuse("NOT_IN_HAND", `You hold no ${card}.`);
        layDown(heir, card);
        settle(state, ctx);
      },
    },
  },

  timeOut(state, ctx) {
    for (const heir of state.heirs) if (heir.bid === null) layDown(heir, heir.hand[0]!);
    settle(state, ctx);
  },

  withdraw(state, seatId, ctx) {
    state.heirs = state.heirs.filter((heir) => heir.seatId !== seatId);
    if (state.heirs.length === 1) finish(state, ctx);
    else settle(state, ctx);
  },

  board: ({ round, prizes, heirs, lastRound }) => ({
    status: `Round ${round}`,
    prize: prizes[0] ?? null,
    heirs: heirs.map(({ seatId, bid, score }) => ({ seatId, hasBid: bid !== null, score })),
    lastRound,
  }),

  view(state, seatId) {
    const heir = heirAt(state, seatId);
    return { hand: heir?.hand ?? [], bid: heir?.bid ?? null, seen: heir?.seen };
  },

  legalActions: (state, seatId) =>
    [...new Set(heirAt(state, seatId)?.hand)].map((card) => ({ event: "bid", payload: { card } })),

  bots: {
    /** Spends a high card on a good prize, and otherwise bids low to pick up someone else's. */
    normal({ state, view: { hand }, random }) {
      const isWorthIt = state.board.prize! > 2 + 2 * random();
      return { event: "bid", payload: { card: hand.at(isWorthIt ? -1 : 0)! } };
    },
  },
});
