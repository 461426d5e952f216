import type { Outcome } from "#shared/engine/core/outcome.js";
import type { Bot } from "#shared/engine/driver/game.js";
import type { Action, GameEvent, Seat } from "#shared/engine/protocol/state.js";
import { Table } from "#shared/engine/room/table.js";
import { type Entrant, type Fault, builtInBot, illegalMove } from "./entrant.js";
import type { Format } from "./format.js";

/** One match of the arena. */
export interface Bout {
  seed: number;
  /** Who played each of the format's sides. */
  names: string[];
  /** The index of the side that won, or null. */
  winner: number | null;
  /** Whether it ended with no winner and no loser. */
  drawn: boolean;
  forfeits: { name: string; fault: Fault }[];
  /** Null if someone forfeited, since such a match says nothing of the game. */
  play: Play | null;
}

/** What is measured of a match that was played out. */
export interface Play {
  reason: string;
  firstSide: number;
  turns: number;
  /** The mean over the seats of the turns that each acted in. */
  turnsEach: number;
  /** The seats that win or lose by themselves, such as explorers and neutrals. */
  fates: { side: string; won: boolean }[];
  /** As `kind:id`, from the events' `offer` and `pick`. */
  offered: Set<string>;
  pickedBySide: Set<string>[];
}

/** Plays one match. `entrants` take the format's sides in order, and the normal bot takes any other seat. */
export async function playBout(format: Format, entrants: Entrant[], seed: number): Promise<Bout> {
  const unready = await Promise.all(entrants.map((entrant) => entrant.prepare()));
  if (unready.some((fault) => fault !== null)) return forfeited(entrants, seed, unready);

  const { table, events } = seated(format, entrants, seed);
  const sideOf = (seatId: unknown): number => format.sides.indexOf(table.state.seats[seatId as string]?.side ?? "");
  const standIn = builtInBot("normal", format.game.bots.normal as Bot);
  const firstSide = sideOf(table.state.turn?.seatIds[0]);
  const turnsTaken = new Set<string>();
  let turns = 0;
  for (let moves = 0; table.state.turn !== null && moves < format.maxMoves; moves++) {
    const seatId = table.state.turn.seatIds[0] as string;
    turns = table.state.turn.number;
    turnsTaken.add(`${seatId}:${turns}`);
    const entrant = entrants[sideOf(seatId)] ?? standIn;
    const choice = await entrant.choose(table.botRequest(seatId));
    const fault = "fault" in choice ? choice.fault : act(table, seatId, choice.action, events);
    if (fault === null) continue;
    if (entrant === standIn) throw new Error(`The normal bot ${fault.reason}, with seed ${seed}.`);
    return forfeited(
      entrants,
      seed,
      entrants.map((other) => (other === entrant ? fault : null)),
    );
  }

  const { winner, reason } = table.state.result ?? { winner: null, reason: "move limit" };
  // Those who play together are named as a group: the `explorer` seats win as `explorers`.
  const side = format.sides.findIndex((side) => winner === side || winner === `${side}s`);
  const turnsEach = turnsTaken.size / format.seats.length;
  const fates = Object.entries(table.state.seats).flatMap(([seatId, { side }]) => {
    const won = format.game.hasWon?.(table.state.board, seatId);
    return won === undefined ? [] : { side, won };
  });
  return {
    seed,
    names: entrants.map(({ name }) => name),
    winner: side < 0 ? null : side,
    drawn: winner === null,
    forfeits: [],
    play: { reason, firstSide, turns, turnsEach, fates, ...choicesIn(events, format.sides.length, sideOf) },
  };
}

/** A match lost by each entrant with a fault. */
export function forfeited(entrants: Entrant[], seed: number, faults: (Fault | null)[]): Bout {
  const names = entrants.map(({ name }) => name);
  const forfeits = faults.flatMap((fault, side) => (fault ? [{ name: names[side] as string, fault }] : []));
  return {
    seed,
    names,
    winner: faults.includes(null) ? faults.indexOf(null) : null,
    drawn: false,
    forfeits,
    play: null,
  };
}

function act(table: Table, seatId: string, action: Action, events: GameEvent[]): Fault | null {
  const { playerId } = table.state.seats[seatId] as Seat;
  const change = table.run({ type: "act", playerId, action }, 0);
  if (!change.ok) return illegalMove(action, change);
  events.push(...change.events.filter((event) => event.pick !== undefined || event.offer !== undefined));
  return null;
}

function seated(format: Format, entrants: Entrant[], seed: number): { table: Table; events: GameEvent[] } {
  const { table } = must(Table.open(format.game, "player0", { ...format.options, turnSeconds: 0, seed }));
  format.seats.forEach((side, index) => {
    const name = entrants[format.sides.indexOf(side)]?.name ?? "normal";
    must(table.run({ type: "sit", player: { playerId: `player${index}`, name }, side }, 0));
  });
  const events = format.seats.flatMap((side, index) => {
    return must(table.run({ type: "ready", playerId: `player${index}`, loadout: format.loadouts.get(side) }, 0)).events;
  });
  return { table, events };
}

function must<Details>(outcome: Outcome<Details>): Details {
  if (!outcome.ok) throw new Error(`The arena could not set up a match: ${outcome.message}`);
  return outcome;
}

function choicesIn(
  events: GameEvent[],
  sides: number,
  sideOf: (seatId: unknown) => number,
): Pick<Play, "offered" | "pickedBySide"> {
  const offered = new Set<string>();
  const pickedBySide = Array.from({ length: sides }, () => new Set<string>());
  for (const event of events) {
    const { offer, pick } = event as { offer?: { kind: string; ids: string[] }; pick?: { kind: string; id: string } };
    for (const id of offer?.ids ?? []) offered.add(`${offer?.kind}:${id}`);
    if (pick) pickedBySide[sideOf(event.seatId)]?.add(`${pick.kind}:${pick.id}`);
  }
  return { offered, pickedBySide };
}
