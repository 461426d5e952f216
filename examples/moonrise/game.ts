// A party game of hidden roles, for 5 to 12. Play it with: duskhall serve --game examples/moonrise/game.ts
import { type Context, defineGame, z } from "duskhall/game";

const LAST_DAY = 12;

type Role = "wolf" | "seer" | "villager";
/** `choice` is whom they have picked tonight, or voted for today. They name themselves to pick nobody. */
type Villager = { seatId: string; name: string; role: Role; isAlive: boolean; isAway: boolean; choice: string | null };
/** Even phases are nights, and odd ones are days. `seen` are those whose roles the seer knows. */
type State = { phase: number; nightSeconds: number; people: Villager[]; seen: string[]; isOver: boolean };

const isNight = ({ phase }: State) => phase % 2 === 0;
const personAt = ({ people }: State, seatId: string) => people.find((one) => one.seatId === seatId)!;
const living = ({ people }: State) => people.filter(({ isAlive }) => isAlive);
const wolves = (people: Villager[]) => people.filter(({ role }) => role === "wolf");
const idsOf = (people: Villager[]) => people.map(({ seatId }) => seatId);

function awaited(state: State): Villager[] {
  const undecided = living(state).filter(({ choice }) => choice === null);
  return undecided.filter(({ role, isAway }) => (isNight(state) ? role !== "villager" : !isAway));
}

function choices(state: State, me: Villager): string[] {
  const isPackmate = (other: Villager) => other !== me && me.role === "wolf" && other.role === "wolf";
  return idsOf(living(state).filter((other) => !(isNight(state) && isPackmate(other))));
}

function remove(state: State, person: Villager, how: string, ctx: Context): void {
  person.isAlive = false;
  ctx.eliminate(person.seatId);
  ctx.emit({ type: "gone", seatId: person.seatId, message: `${person.name} ${how}, and was a ${person.role}.` });
  const pack = wolves(living(state)).length;
  if (pack === 0 || 2 * pack >= living(state).length) finish(state, pack > 0, ctx);
}

function finish(state: State, haveWolvesWon: boolean, ctx: Context): void {
  state.isOver = true;
  const winners = state.people.filter(({ role }) => (role === "wolf") === haveWolvesWon);
  ctx.end({ winners: idsOf(winners), reason: haveWolvesWon ? "wolves" : "village" });
}

/** Whoever has the most votes goes, unless another has as many. */
function settle(state: State, ctx: Context): void {
  const voters = isNight(state) ? wolves(living(state)) : living(state);
  const votes = (one: Villager) => voters.filter((voter) => voter !== one && voter.choice === one.seatId).length;
  const [first, second] = living(state).sort((one, other) => votes(other) - votes(one));
  if (votes(first!) > votes(second!))
    remove(state, first!, isNight(state) ? "is taken in the night" : "is driven out", ctx);
  else ctx.emit({ type: "quiet", message: isNight(state) ? "Everyone wakes." : "The village cannot agree." });
  for (const person of state.people) person.choice = null;
  if (!state.isOver && ++state.phase === 2 * LAST_DAY) finish(state, true, ctx);
}

/** A night always lasts its whole time, so that its length tells nothing. A day ends with the last vote. */
function endDayIfDone(state: State, ctx: Context): void {
  if (!state.isOver && !isNight(state) && awaited(state).length === 0) settle(state, ctx);
}

export default defineGame({
  id: "moonrise",
  title: "Moonrise",
  description:
    "Each night the wolves take a villager, and the seer learns one role. Each day the village votes someone out. " +
    "The village wins when the wolves are gone, and the wolves when they are half of it, or after 12 days.",
  options: z.object({ nightSeconds: z.int().min(1).max(120).default(25) }),
  // A day has the room's clock, which its host may change.
  turnSeconds: 180,
  seats: { player: { min: 5, max: 12 } },
  screen: new URL("./screen/main.js", import.meta.url),

  setup({ seats, options, random }): State {
    const pack = Math.floor(seats.length / 4);
    const roles = random.shuffle(seats.map((_, at): Role => (at < pack ? "wolf" : at === pack ? "seer" : "villager")));
    const atDusk = { isAlive: true, isAway: false, choice: null };
    const people = seats.map(({ seatId, name }, at) => ({ seatId, name, role: roles[at]!, ...atDusk }));
    return { phase: 0, nightSeconds: options.nightSeconds, people, seen: [], isOver: false };
  },

  turn(state) {
    // If everyone is away, the day waits for its clock.
    const seatIds = idsOf(awaited(state).length > 0 || isNight(state) ? awaited(state) : living(state));
    return { number: state.phase, seatIds, ...(isNight(state) && { secret: true, seconds: state.nightSeconds }) };
  },

  actions: {
    choose: {
      payload: z.object({ seatId: z.string() }),
      run(state, { seatId }, ctx) {
        const me = personAt(state, ctx.seatId);
        if (!choices(state, me).includes(seatId)) ctx.refuse("INVALID_TARGET", "You cannot pick that player.");
        me.choice = seatId;
        if (isNight(state) && me.role === "seer") state.seen.push(seatId);
        endDayIfDone(state, ctx);
      },
    },
  },

  timeOut: settle,
  withdraw(state, seatId, ctx) {
    remove(state, personAt(state, seatId), "leaves the village", ctx);
    endDayIfDone(state, ctx);
  },
  presence(state, seatId, isOnline, ctx) {
    personAt(state, seatId).isAway = !isOnline;
    endDayIfDone(state, ctx);
  },
  chat(state, seatId) {
    const me = personAt(state, seatId);
    if (!me.isAlive) return idsOf(state.people.filter(({ isAlive }) => !isAlive));
    return isNight(state) ? idsOf(me.role === "wolf" ? wolves(living(state)) : []) : "everyone";
  },

  board: (state) => ({
    status: `${isNight(state) ? "Night" : "Day"} ${Math.floor(state.phase / 2) + 1}`,
    isNight: isNight(state),
    people: state.people.map(({ seatId, role, isAlive, isAway, choice }) => {
      const [shown, vote] = [isAlive && !state.isOver ? null : role, isNight(state) ? null : choice];
      return { seatId, isAlive, isAway, role: shown, vote };
    }),
  }),

  view(state, seatId) {
    const { role, choice } = personAt(state, seatId);
    const known = { wolf: idsOf(wolves(state.people)), seer: state.seen, villager: [] }[role];
    return { role, choice, known: Object.fromEntries(known.map((id) => [id, personAt(state, id).role])) };
  },

  legalActions: (state, seatId) =>
    choices(state, personAt(state, seatId)).map((id) => ({ event: "choose", payload: { seatId: id } })),
});
