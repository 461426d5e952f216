import type { Score } from "tiebreak";
import type { Phase, RoomOptions } from "#shared/engine/protocol/state.js";
import type { TournamentTerms } from "#shared/engine/protocol/tournaments.js";
import type { Guest } from "#shared/engine/room/record.js";

/** A whole tournament. Each round is stored by itself, and one that has not been read has no boards here. */
export interface TournamentRecord {
  tournamentId: string;
  name: string;
  game: string;
  format: TournamentTerms["format"];
  makerId: string;
  createdAt: number;
  startsAt: number | null;
  breakSeconds?: number;
  /** Never served, as they may hold a seed. */
  givenOptions: Record<string, unknown>;
  options: RoomOptions;
  sides: [string, string];
  phase: Phase;
  /** Null until the start, unless the maker chose it. */
  totalRounds: number | null;
  /** From the start on this only grows, as boards name entrants by their places in it. */
  entrants: Entrant[];
  /** Those whom the maker has removed, who cannot come back. */
  removed: string[];
  rounds: Round[];
  /** Between rounds: when the latest was closed. */
  closedAt?: number;
  /** By entrant: what they had as a round was last closed, or once it is finished, in the end. */
  tallies?: Tally[];
  /** It ended under earlier rules, by which everyone kept their place. */
  placesStand?: true;
  /** The command that started it, which gets the same answer if it comes again. */
  startKey?: string;
  /** The latest commands by which someone entered or left. */
  commandKeys?: string[];
  heldUp?: string;
  endedAt?: number;
}

/** `place` orders them, the lowest first. It is null for someone who is struck from the table. */
export type Tally = [points: number, buchholz: number, sonnebornBerger: number, wins: number, place: number | null];

export interface Entrant extends Guest {
  hasLeft?: true;
  isBanned?: true;
  /** This and the next are noted as a round is closed. */
  isAway?: true;
  isKnockedOut?: true;
  /** The round in which they last came back from a no-show. */
  backIn?: number;
  /** In a knockout, from 1. */
  seed?: number;
}

export interface Round {
  /** What the ids of its rooms begin with. */
  key: string;
  pairedAt: number;
  /** Whether its rooms have been made, as far as the server had space for them. */
  isOpen: boolean;
  boards: Board[];
  /** The boards, from 0, that have been given again because the server stopped their first match. */
  again?: number[];
  /** How many had entered when it was paired, and a hash of who they were and of the round before. */
  among?: [count: number, hash: string];
}

/** Who won, or what else came of a board. */
export type Result = "first" | "second" | "draw" | "void" | "bye";

/** A match was forfeited with no play, or with none because its losers did not come in time, or during play. */
export type Forfeit = true | "late" | "inPlay";

/** A tuple, since the largest round robin has 32,640 of them. A bye has no second player. */
export type Board = [first: number, second: number | null, result: Result | null, forfeit?: Forfeit];

/** A match of the latest round that has no result yet. */
export interface OpenBoard {
  roomId: string;
  players: [Entrant, Entrant];
}

/** What a result gives the first player and the second. */
export const POINTS: Record<Result, Score[]> = {
  first: [1, 0],
  second: [0, 1],
  draw: [0.5, 0.5],
  void: [0, 0],
  bye: [1],
};

export function roomIdOf({ key, again }: Round, board: number): string {
  return `${key}-${board + 1}${again?.includes(board) ? "b" : ""}`;
}

export function openBoards({ rounds, entrants }: TournamentRecord): OpenBoard[] {
  const round = rounds.at(-1);
  return (round?.boards ?? []).flatMap(([first, second, result], at) => {
    if (!round || second === null || result !== null) return [];
    return { roomId: roomIdOf(round, at), players: [entrants[first], entrants[second]] as [Entrant, Entrant] };
  });
}

export function openBoardOf(tournament: TournamentRecord, playerId: string): OpenBoard | undefined {
  return openBoards(tournament).find(({ players }) => players.some((player) => player.playerId === playerId));
}

export function entrantOf({ entrants }: TournamentRecord, playerId: string): Entrant | undefined {
  return entrants.find((entrant) => entrant.playerId === playerId);
}

export function isToBePaired({ hasLeft, isAway, isKnockedOut }: Entrant): boolean {
  return !hasLeft && !isAway && !isKnockedOut;
}

/** Those who scored nothing on a board that has its result. */
export function losersOf([first, second, result]: Board): number[] {
  return second === null || result === null ? [] : [first, second].filter((_, at) => POINTS[result][at] === 0);
}

/** The round whose results are not yet in the tallies. */
export function unclosedRound({ phase, closedAt, rounds }: TournamentRecord): Round | undefined {
  return phase === "playing" && closedAt === undefined ? rounds.at(-1) : undefined;
}

export function totalRoundsOf({ totalRounds, format, entrants: { length } }: TournamentRecord): number {
  if (totalRounds !== null) return totalRounds;
  const count = Math.max(2, length);
  return format === "roundRobin" ? count - 1 + (count % 2) : Math.ceil(Math.log2(count));
}
