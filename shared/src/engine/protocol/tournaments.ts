import type { NameMark } from "./accounts.js";
import type { Outlook, Phase, RoomOptions, Pause } from "./state.js";

export const MOST_ENTRANTS = 256;
export const MOST_SWISS_ROUNDS = 30;
export const LONGEST_TOURNAMENT_NAME = 60;
export const LONGEST_BREAK_SECONDS = 86_400;
/** How often two play each other in a round of a knockout, before the higher seed goes through. */
export const MOST_KNOCKOUT_MATCHES = 4;

/**
 * What `createTournament` takes beside the game and its options.
 * @example const terms: TournamentTerms = { format: "swiss", name: "Friday night", rounds: 5 };
 */
export interface TournamentTerms {
  format: "swiss" | "roundRobin" | "knockout";
  name?: string;
  /** For a Swiss. The default is enough to leave one unbeaten player at most. */
  rounds?: number;
  /** When it starts by itself, in epoch milliseconds. */
  startsAt?: number;
  /** The pause between rounds. The default is 0. */
  breakSeconds?: number;
}

/**
 * A row of `GET /api/tournaments`.
 * @example const open = tournaments.filter(({ phase }: TournamentSummary) => phase === "lobby");
 */
export interface TournamentSummary {
  tournamentId: string;
  name: string;
  game: string;
  format: TournamentTerms["format"];
  /** One that was called off is `finished` at round 0. */
  phase: Phase;
  makerId: string;
  startsAt: number | null;
  /** How many have entered. */
  entrants: number;
  /** How many rounds have begun. */
  round: number;
  /** In the lobby, how many there would be with these entrants. */
  totalRounds: number;
}

/**
 * An entrant's place. A Swiss breaks ties in `points` by the three fields after it, in order. A round robin has the direct
 * encounter in place of `buchholz`. In a knockout, only how far they came counts.
 * @example const winners = standings.filter(({ rank }: TournamentStanding) => rank === 1);
 */
export interface TournamentStanding extends NameMark {
  /** From 1. Those who are equal in everything share one. Null if they are removed, banned or struck from a round robin. */
  rank: number | null;
  playerId: string;
  name: string;
  points: number;
  /** The sum of the opponents' points. A Swiss counts unplayed rounds by FIDE's rules of 2023. */
  buchholz: number;
  /** The points of each beaten opponent, and half those of each who was held to a draw. */
  sonnebornBerger: number;
  /** A bye is not among them. */
  wins: number;
  /** Whether they have left or been removed, and so are not paired. */
  hasLeft: boolean;
  /** They did not come to a match, and are not paired until they connect anew or send `joinTournament`. */
  isAway?: true;
  /** In a knockout that has begun: from 1, by rating. */
  seed?: number;
  isKnockedOut?: true;
}

/**
 * A match of a round, or a bye. In a knockout, a match that is played again is a further board of its round.
 * @example const mine = rounds.at(-1)?.findLast(({ playerIds }: TournamentBoard) => playerIds.includes(client.playerId));
 */
export interface TournamentBoard {
  /** Null for a bye. */
  roomId: string | null;
  /** In the order of the tournament's `sides`. A bye has one. */
  playerIds: string[];
  /** What each of them scored. Null until the match is over. */
  points: number[] | null;
  /** `void` is a match with no result: nobody came, or it was stopped or closed. */
  ending: "played" | "forfeit" | "bye" | "void" | null;
  /** In a knockout: its place in the round's bracket, from 0. Places 0 and 1 lead to place 0 of the next round. */
  slot?: number;
  /** In a knockout: who goes through by this board. */
  winnerId?: string;
  /** Until the match is over: how it stood a second ago at most. `seatIds` are in the order of `playerIds`. */
  live?: { phase: Phase; seatIds: string[]; outlook: Outlook | null; paused?: Pause };
}

/**
 * `GET /api/tournaments/:id`.
 * @example const { phase, standings }: Tournament = await (await fetch(`${url}/api/tournaments/${id}`)).json();
 */
export interface Tournament extends TournamentSummary {
  /** Those of each match, as a room's state shows them. */
  options: RoomOptions;
  /** The side of a board's first player and of its second. They may be the same. */
  sides: [string, string];
  /** Why the server cannot begin the next round just now, or null. */
  heldUp: string | null;
  breakSeconds: number;
  /** During a break, when it ends. */
  nextRoundAt: number | null;
  /** Best first. */
  standings: TournamentStanding[];
  rounds: TournamentBoard[][];
}
