import { botFor, botTurn } from "#shared/engine/driver/bots.js";
import type { Bot } from "#shared/engine/driver/game.js";
import { type GameEvent, type MatchResult, outcomeOf } from "#shared/engine/protocol/state.js";
import { type Listener, SimulatedRoom } from "#shared/engine/testing/simulated-room.js";
import { seatsOnTurn, eventsFor } from "#shared/engine/room/seat-view.js";
import { type BotPlayer, type Fault, illegalMove } from "#cli/common/bots/bot-player.js";
import { accepted } from "#cli/common/usage-error.js";
import { loadoutOf } from "./loadouts.js";
import { Recorder } from "./recorder.js";
import type { Setup } from "./setup.js";
import type { Team } from "./teams.js";

type TeamOutcome = ReturnType<typeof outcomeOf>;

/** One match of the arena. Its lists follow the setup's teams. */
export interface ArenaMatch {
  seed: number;
  names: string[];
  outcomes: TeamOutcome[];
  forfeits: { name: string; fault: Fault }[];
  /** Null if someone forfeited, since such a match says nothing of the game. */
  measures: Measures | null;
}

/** What is measured of a match that was played out. */
export interface Measures {
  reason: string;
  /** Null if several teams began together. */
  firstTeam: number | null;
  turns: number;
  /** The mean over the seats of the turns that each acted in. */
  turnsEach: number;
  /** The seats that play against no team, and so win or lose by themselves. */
  fates: { side: string; won: boolean }[];
  /** As `kind:id`, from the events' `offer` and `pick`. */
  offered: Set<string>;
  pickedByTeam: Set<string>[];
}

const MOVE_LIMIT: MatchResult = { winner: null, reason: "move limit", winners: [] };

/** Plays one match. `bots` take the setup's teams in order, and the normal bot takes any other seat. */
export async function playMatch(setup: Setup, bots: BotPlayer[], seed: number): Promise<ArenaMatch> {
  const { teams, replays } = setup;
  const brought = await Promise.all(teams.map(({ name }, team) => loadoutOf(setup, bots[team] as BotPlayer, name)));
  const unready = await Promise.all(
    bots.map(async (bot, team) => (await bot.prepare()) ?? brought[team]?.fault ?? null),
  );
  if (unready.some((fault) => fault !== null)) return forfeited(bots, seed, unready);

  const choices: GameEvent[] = [];
  const recorder = new Recorder();
  const loadouts = brought.map(({ loadout }) => loadout);
  const room = start(setup, bots, loadouts, seed, {
    heard(events, { state }) {
      choices.push(...events.filter(({ pick, offer }) => pick ?? offer));
      if (replays) recorder.add(state, eventsFor(events, null));
    },
  });
  const match = await playOut(setup, bots, seed, room, choices);
  if (replays) {
    recordEnding(room, recorder, match, teams);
    replays.save(match, recorder);
  }
  return match;
}

/** `choices` fills with the events that offer or pick something, as the match goes on. */
async function playOut(
  setup: Setup,
  bots: BotPlayer[],
  seed: number,
  room: SimulatedRoom,
  choices: GameEvent[],
): Promise<ArenaMatch> {
  const { game, teams, seats } = setup;
  const [opening, firstSeats] = [room.state.turn, seatsOnTurn(room.table.record)];
  const turnsTaken = new Set<string>();
  let turns = 0;
  for (const seatId of room.seatsToMove(setup.maxMoves)) {
    turns = (room.state.turn?.number ?? 0) - (opening?.number ?? 0) + 1;
    turnsTaken.add(`${seatId}:${turns}`);
    const bot = bots[teamOf(teams, seatId)];
    if (!bot) {
      accepted(room.act(seatId, (game.bots.normal as Bot)(botTurn(room.table.botRequest(seatId)))));
      continue;
    }
    const fault = await move(room, seatId, bot);
    const faults = bots.map((other) => (other === bot ? fault : null));
    if (fault !== null) return forfeited(bots, seed, faults);
  }

  const result = room.state.result ?? MOVE_LIMIT;
  const [firstTeam = null, ...alsoFirst] = new Set(firstSeats.map((seatId) => teamOf(teams, seatId)));
  const alone = seats.filter(({ seatId }) => room.state.result && (teams.length === 1 || teamOf(teams, seatId) < 0));
  return {
    seed,
    names: bots.map(({ name }) => name),
    outcomes: teams.map((team) => teamOutcome(result, team)),
    forfeits: [],
    measures: {
      reason: result.reason,
      firstTeam: alsoFirst.length === 0 ? firstTeam : null,
      turns,
      turnsEach: turnsTaken.size / seats.length,
      fates: alone.map(({ seatId, side }) => ({ side, won: outcomeOf(result, seatId) === "win" })),
      ...choicesIn(choices, teams),
    },
  };
}

/** A match lost by each bot with a fault, and won by the others. */
export function forfeited(bots: BotPlayer[], seed: number, faults: (Fault | null)[]): ArenaMatch {
  const names = bots.map(({ name }) => name);
  const forfeits = faults.flatMap((fault, team) => (fault ? [{ name: names[team] as string, fault }] : []));
  return { seed, names, outcomes: faults.map((fault) => (fault ? "loss" : "win")), forfeits, measures: null };
}

function teamOf(teams: Team[], seatId: unknown): number {
  return teams.findIndex(({ seatIds }) => seatIds.includes(seatId as string));
}

function teamOutcome(result: MatchResult, { seatIds }: Team): TeamOutcome {
  const outcomes = seatIds.map((seatId) => outcomeOf(result, seatId));
  return outcomes.includes("win") ? "win" : (outcomes[0] as TeamOutcome);
}

function start(setup: Setup, bots: BotPlayer[], loadouts: unknown[], seed: number, listener: Listener): SimulatedRoom {
  const players = setup.seats.map(({ seatId, side }) => {
    const team = teamOf(setup.teams, seatId);
    return { side, name: bots[team]?.name ?? botFor(setup.game, "normal"), loadout: loadouts[team] };
  });
  // A bot that forfeits must lose, and not just leave.
  return accepted(SimulatedRoom.start({ ...setup.game, has: undefined }, { ...setup.options, seed }, players, listener))
    .room;
}

/** A replay needs an end, also where the arena stopped the match. */
function recordEnding(room: SimulatedRoom, recorder: Recorder, { names, forfeits }: ArenaMatch, teams: Team[]): void {
  for (const { name, fault } of forfeits) {
    recorder.note({
      type: "forfeited",
      message: `${name} forfeits, because it ${fault.reason.replace(/[^.?…]$/, "$&.")}`,
    });
    for (const seatId of teams[names.indexOf(name)]?.seatIds ?? []) {
      room.run({ type: "forfeit", playerId: room.state.seats[seatId]?.playerId ?? "" });
    }
  }
  if (room.state.result) return;
  room.run({
    type: "halt",
    reason: forfeits.length > 0 ? "forfeit" : MOVE_LIMIT.reason,
    message: "The arena stops the match.",
  });
}

async function move(room: SimulatedRoom, seatId: string, bot: BotPlayer): Promise<Fault | null> {
  const choice = await bot.choose(room.table.botRequest(seatId));
  if ("fault" in choice) return choice.fault;
  if (choice.action === null) return null;
  const change = room.act(seatId, choice.action);
  return change.ok ? null : illegalMove(bot, choice.action, change);
}

function choicesIn(events: GameEvent[], teams: Team[]): Pick<Measures, "offered" | "pickedByTeam"> {
  const offered = new Set<string>();
  const pickedByTeam = teams.map(() => new Set<string>());
  for (const event of events) {
    // An outside game may use these fields for something else.
    const { offer, pick } = event as { offer?: { kind: string; ids: unknown }; pick?: { kind?: string; id: string } };
    if (Array.isArray(offer?.ids)) for (const id of offer.ids) offered.add(`${offer.kind}:${id}`);
    if (pick?.kind) pickedByTeam[teamOf(teams, event.seatId)]?.add(`${pick.kind}:${pick.id}`);
  }
  return { offered, pickedByTeam };
}
