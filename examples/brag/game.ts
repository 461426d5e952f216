// A card table where people come and go, with chips that last. Play it with: duskhall serve --game examples/brag/game.ts
import { type Context, defineGame, z } from "duskhall/game";

const [BUY_IN, ANTE, RAISE, MOST_STAKE] = [50, 1, 5, 16];
const MOVES = ["call", "fold", "raise"] as const;
const DECK = Array.from({ length: 40 }, (_, at) => (at % 10) + 1);

const options = z.object({ hands: z.int().min(1).max(500).default(30).describe("The table closes after so many.") });
/** Whoever has too few plays on credit, and goes below 0. */
const saved = z.object({ chips: z.int().default(200) });
type Table = Context<z.infer<typeof options>, string, { type: string; message: string }, "deal", z.infer<typeof saved>>;

/** `stack` is what they have on the table, and `purse` what they have left in their saved data. */
type Chips = Record<"stack" | "bought" | "purse" | "stake", number>;
type Player = { seatId: string; name: string; payer: string; cards: number[] } & Chips;
/** `toAct` are those who have yet to answer the highest stake, the next first. It is empty between hands. */
type State = { hand: number; step: number; pot: number; players: Player[]; toAct: string[]; shown: Shown };
type Shown = Record<string, number[]>;

const gain = ({ stack, bought }: Player) => stack - bought;
const playerAt = ({ players }: State, seatId: string) => players.find((one) => one.seatId === seatId)!;
const contenders = ({ players }: State) => players.filter(({ cards }) => cards.length > 0);
const highStake = ({ players }: Pick<State, "players">) => Math.max(...players.map(({ stake }) => stake));
/** A pair beats any other hand. Otherwise the higher card counts, and then the lower. */
const rank = ({ cards: [low, high] }: Player) => (low === high ? 200 : 0) + 11 * high! + low!;

/** A bot's chips are kept nowhere, so beating one would make chips. At its table it pays for everyone instead. */
function newPlayer({ seatId, name, playerId }: Table["seats"][number], { seats }: Table): Player {
  const bot = playerId.startsWith("bot:") ? undefined : seats.find((seat) => seat.playerId.startsWith("bot:"));
  return { seatId, name, payer: bot?.seatId ?? seatId, cards: [], stack: 0, bought: 0, purse: 0, stake: 0 };
}

/** Moves chips from the payer's saved data to the table, or with a count below 0 back again. */
function buy(player: Player, chips: number, ctx: Table): void {
  ctx.saved(player.payer).chips -= chips;
  player.purse = ctx.saved(player.seatId).chips;
  player.stack += chips;
  player.bought += chips;
}

function bet(state: State, player: Player, stake: number): void {
  state.pot += stake - player.stake;
  Object.assign(player, { stack: player.stack - (stake - player.stake), stake });
}

function deal(state: State, ctx: Table): void {
  if (state.players.length < 2 || state.toAct.length > 0) return;
  const deck = ctx.random.shuffle(DECK);
  for (const player of state.players) {
    if (player.stack < MOST_STAKE) buy(player, BUY_IN, ctx);
    player.cards = deck.splice(0, 2).sort((one, other) => one - other);
    bet(state, player, ANTE);
  }
  const seatIds = state.players.map(({ seatId }) => seatId);
  const first = state.hand++ % seatIds.length;
  state.toAct = [...seatIds.slice(first), ...seatIds.slice(0, first)];
  Object.assign(state, { step: state.step + 1, shown: {} });
}

/** Takes a seat out of those to act, and shares the pot out if that ends the hand. */
function passOn(state: State, seatId: string, ctx: Table): void {
  if (state.toAct.length === 0) return;
  if (state.toAct[0] === seatId) state.step++;
  state.toAct = state.toAct.filter((other) => other !== seatId);
  const left = contenders(state);
  if (state.toAct.length > 0 && left.length > 1) return;
  const winners = left.filter((one) => left.every((other) => rank(one) >= rank(other)));
  const names = winners.map(({ name }) => name).join(" and ");
  ctx.emit({ type: "won", message: `The pot of ${state.pot} goes to ${names}.` });
  winners.forEach((winner, at) => (winner.stack += Math.floor((state.pot + at) / winners.length)));
  state.shown = left.length > 1 ? Object.fromEntries(left.map((one) => [one.seatId, one.cards])) : {};
  for (const player of state.players) Object.assign(player, { stake: 0, cards: [] });
  Object.assign(state, { pot: 0, toAct: [] });
  if (state.hand < ctx.options.hands) return ctx.after(2500, "deal");
  const best = state.players.filter((one) => state.players.every((other) => gain(one) >= gain(other)));
  for (const player of state.players) buy(player, -player.stack, ctx);
  ctx.end({ winners: best.map((one) => one.seatId), reason: "chips" });
}

function play(state: State, seatId: string, move: (typeof MOVES)[number], ctx: Table): void {
  const me = playerAt(state, seatId);
  const verb = move === "call" && me.stake === highStake(state) ? "check" : move;
  ctx.emit({ type: verb, message: `${me.name} ${verb}s.` });
  if (move === "fold") me.cards = [];
  else bet(state, me, highStake(state) + (move === "raise" ? RAISE : 0));
  const others = contenders(state).map((one) => one.seatId);
  const at = others.indexOf(seatId);
  if (move === "raise") state.toAct = [...others.slice(at), ...others.slice(0, at)];
  passOn(state, seatId, ctx);
}

export default defineGame({
  id: "brag",
  title: "Brag",
  description:
    "Two cards each and one round of betting. A pair beats any other hand, and then the higher card wins. " +
    "Sit down or leave when you like: your chips are yours from table to table. A table with a bot is for practice.",
  options,
  saved,
  seats: { player: { min: 2, max: 6 } },
  turnSeconds: 30,
  screen: new URL("./screen/main.js", import.meta.url),

  setup(ctx): State {
    const players = ctx.seats.map((seat) => newPlayer(seat, ctx));
    const state = { hand: 0, step: 0, pot: 0, players, toAct: [], shown: {} };
    deal(state, ctx);
    return state;
  },
  turn: ({ step, toAct }) => ({ number: step, seatIds: toAct.slice(0, 1) }),
  timers: { deal },
  actions: {
    call: { run: (state, _, ctx) => play(state, ctx.seatId, "call", ctx) },
    fold: { run: (state, _, ctx) => play(state, ctx.seatId, "fold", ctx) },
    raise: {
      run(state, _, ctx) {
        if (highStake(state) >= MOST_STAKE) ctx.refuse("AT_THE_LIMIT", `Nobody stakes more than ${MOST_STAKE}.`);
        play(state, ctx.seatId, "raise", ctx);
      },
    },
  },
  timeOut: (state, ctx) => play(state, state.toAct[0]!, "fold", ctx),

  join(state, seat, ctx) {
    state.players.push(newPlayer(seat, ctx));
    buy(playerAt(state, seat.seatId), BUY_IN, ctx);
    if (state.players.length === 2) ctx.after(2500, "deal");
  },
  leave(state, seatId, ctx) {
    buy(playerAt(state, seatId), -playerAt(state, seatId).stack, ctx);
    state.players = state.players.filter((one) => one.seatId !== seatId);
    passOn(state, seatId, ctx);
  },

  board: ({ hand, pot, players, shown }) => ({
    status: players.length < 2 ? "Waiting for a second player." : `Hand ${hand}`,
    pot,
    shown,
    raiseTo: highStake({ players }) < MOST_STAKE ? Math.max(0, highStake({ players })) + RAISE : null,
    players: players.map(({ seatId, stack, stake, cards }) => ({ seatId, stack, stake, isIn: cards.length > 0 })),
  }),
  view: (state, seatId) => ({ cards: playerAt(state, seatId).cards, purse: playerAt(state, seatId).purse }),
  legalActions: (state) => MOVES.slice(0, highStake(state) < MOST_STAKE ? 3 : 2).map((event) => ({ event })),
});
