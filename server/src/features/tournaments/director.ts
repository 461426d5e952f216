import { isSlow } from "#shared/engine/room/options.js";
import type { Game } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { GameFault } from "#shared/engine/driver/faults.js";
import type { Core } from "#server/core/core.js";
import { DAY_MS } from "#server/platform/clock.js";
import { later } from "#server/core/rooms/schedule.js";
import { newRoomId } from "#server/platform/ids.js";
import { KEPT_APART } from "#server/core/seating/room-maker.js";
import { idleUntil } from "#server/core/scheduler/task.js";
import type { StoredTournaments } from "./stored-tournaments.js";
import { openBoards, type TournamentRecord, type OpenBoard } from "./record.js";
import { verdictOf, lobbyFor } from "./matches.js";
import {
  nextStep,
  nextRoundAt,
  waitsUntil,
  afterWaiting,
  advance,
  type Verdict,
  withResult,
  withSeeds,
} from "./progress.js";

/** How often a running tournament is looked at, for boards that wait for a room and for rooms that have gone. */
const LOOK_EVERY_MS = 4000;
const SLOW_LOOK_EVERY_MS = 60_000;
const WAITING = "Some boards wait for the server to have space for them.";
const TOO_FEW_HERE = "Fewer than two entrants are here. It ends unless others come back soon.";
const NO_GAME = "The server cannot set up this tournament's game just now.";

/** Whether the results that were entered have ended the round, or given a board again. */
function hasMoreToDo(before: TournamentRecord, after: TournamentRecord): boolean {
  const known = new Set(openBoards(before).map(({ roomId }) => roomId));
  const open = openBoards(after);
  return open.length === 0 || open.some(({ roomId }) => !known.has(roomId));
}

/** Runs tournaments, as one job for each. A round's pairing is stored before its rooms are made, under ids that follow from it. */
export class Director {
  readonly #core: Core;
  readonly #stored: StoredTournaments;

  constructor(core: Core, stored: StoredTournaments) {
    this.#core = core;
    this.#stored = stored;
  }

  /** Enters a finished match's result. */
  async count(roomId: string): Promise<void> {
    const state = (await this.#core.rooms.get(roomId).finished())?.record.state;
    const tournament = state?.tournament && (await this.#stored.get(state.tournament.tournamentId));
    const board = tournament && openBoards(tournament).find((open) => open.roomId === roomId);
    if (!state || !tournament || !board) return;
    const counted = await this.#enter(tournament, [[roomId, verdictOf(state, board)]]);
    if (hasMoreToDo(tournament, counted)) await this.#core.jobs.wake("tournament", tournament.tournamentId);
  }

  /** Does whatever is next, and gives when to look again. */
  async look(tournamentId: string): Promise<number | null> {
    const { settings, now } = this.#core;
    const tournament = await this.#stored.get(tournamentId);
    if (!tournament) return this.#stored.clear(tournamentId).then(() => null);
    if (tournament.phase === "finished") {
      await this.#stored.unlist(tournamentId, tournament.makerId);
      return Math.max(now() + 1000, (tournament.endedAt ?? 0) + settings.replayDays * DAY_MS);
    }
    if (tournament.phase === "lobby") {
      // A look that came just before it was stored has taken it off the lists.
      await this.#stored.list(tournament);
      if (now() < waitsUntil(tournament)) return waitsUntil(tournament);
      await this.#stored.change(tournamentId, (latest) => afterWaiting(latest, now()));
      return this.look(tournamentId);
    }
    const step = nextStep(tournament, now());
    let heldUp = step === "pair" ? (await this.#core.maker.refuseAny())?.message : undefined;
    if (step === null) {
      const played = await this.#runBoards(tournament);
      if (hasMoreToDo(tournament, played)) return now();
      ({ heldUp } = played);
    } else if (step === "wait") heldUp = TOO_FEW_HERE;
    else if (step !== "break" && !heldUp) return this.#advance(tournamentId).then(() => this.look(tournamentId));
    if (heldUp !== tournament.heldUp) await this.#stored.change(tournamentId, (latest) => ({ ...latest, heldUp }));
    const next =
      isSlow(tournament.options) && !heldUp
        ? now() + SLOW_LOOK_EVERY_MS
        : Math.min(now() + LOOK_EVERY_MS, later(now(), settings.syncSeconds));
    return step === "break" ? Math.min(next, nextRoundAt(tournament) ?? next) : next;
  }

  /** Closes a round, pairs the next, or finishes. Only here is every round read. */
  async #advance(tournamentId: string): Promise<void> {
    const before = await this.#stored.get(tournamentId, () => true);
    if (!before) return;
    const [key, now] = [newRoomId(), this.#core.now()];
    const step = nextStep(before, now);
    const ratings =
      before.format === "knockout" && step === "close" && before.rounds.length === 0 && (await this.#ratingsOf(before));
    const { rounds } = step === "pair" ? advance(before, key, now) : before;
    const paired = rounds[before.rounds.length];
    if (paired) await this.#stored.addRound(before, paired);
    await this.#stored.change(tournamentId, (head) => {
      const latest = { ...head, rounds: before.rounds };
      if (head.rounds.length !== before.rounds.length || nextStep(latest, now) !== step) return head;
      if (paired) return { ...head, rounds, closedAt: undefined, heldUp: undefined };
      return advance(ratings ? withSeeds(latest, ratings) : latest, key, now);
    });
  }

  #ratingsOf({ entrants, game }: TournamentRecord): Promise<number[]> {
    const { players, ports } = this.#core;
    const ratings = entrants.map(async ({ playerId }) => {
      const player = await players.get(playerId);
      return player ? ports.ratingOf(player, game) : 0;
    });
    return Promise.all(ratings);
  }

  /** Gives each board without a result its room, calls its players, and enters what has ended. */
  async #runBoards(tournament: TournamentRecord): Promise<TournamentRecord> {
    const { rooms, online } = this.#core;
    const { tournamentId, rounds } = tournament;
    const verdicts: [roomId: string, Verdict][] = [];
    const calls: OpenBoard[] = [];
    let heldUp: string | undefined;
    const runs = openBoards(tournament).map(async (board) => {
      const { roomId, players } = board;
      const missing = (await rooms.current(roomId)) ? null : await this.#makeRoom(tournament, board);
      if (typeof missing === "string") return void (heldUp = missing);
      const state = missing ? undefined : (await rooms.get(roomId).loaded())?.record.state;
      // A room that a moderator has closed will never give a result.
      if (!state || state.result)
        return void verdicts.push([roomId, missing ?? (state ? verdictOf(state, board) : ["void"])]);
      const leaver = players.find(({ hasLeft }) => hasLeft);
      if (leaver) await rooms.get(roomId).putOut(leaver.playerId);
      else if (state.phase === "lobby") calls.push(board);
    });
    await Promise.all(runs);
    if (!rounds.at(-1)?.isOpen)
      await this.#stored.changeRound(tournamentId, rounds.length, (round) => round && { ...round, isOpen: true });
    // The bus may lose a message, so each is sent again until the match begins.
    for (const { roomId, players } of calls)
      void online.tell(
        "tournaments",
        players.map(({ playerId }) => playerId),
        { roomId, tournamentId },
      );
    return { ...(await this.#enter(tournament, verdicts)), heldUp };
  }

  /** Gives why the board must wait, or its result if it cannot be played, or null once its room has been made. */
  async #makeRoom(
    tournament: TournamentRecord,
    board: OpenBoard,
  ): Promise<string | Exclude<Verdict, "stopped"> | null> {
    const { maker, rooms, players, ports, settings, report, now } = this.#core;
    const { roomId } = board;
    const payers = board.players.map(({ playerId }) => playerId);
    const build = (game: Game): Outcome<{ record: RoomRecord }> => lobbyFor(game, tournament, board, settings, now());
    const made = await maker
      .make({ key: `board ${roomId}`, roomId, game: tournament.game, payers, build })
      .catch((error: unknown) => {
        if (!(error instanceof GameFault)) throw error;
        report(error);
        return refuse("INVALID", error.message);
      });
    if (made.ok) return rooms.current(roomId).then(() => null);
    if (made === KEPT_APART) {
      // Whoever is banned or has blocked the other forfeits, so a block is no way to dodge an opponent.
      const isOut = async (id: string, other: string): Promise<boolean> =>
        !(await players.inGoodStanding(id)) || (await ports.hasBlocked(id, other));
      const [first, second] = await Promise.all(payers.map((id, at) => isOut(id, payers[1 - at] as string)));
      return first === second ? ["void", true] : [first ? "second" : "first", true];
    }
    // It waits as long as a paused match would.
    if (
      now() >
      (await idleUntil(this.#core, roomId, tournament.rounds.at(-1)?.pairedAt ?? 0, settings.pausedDays * 86_400))
    )
      return ["void"];
    return made.code === "INVALID" ? NO_GAME : made.code === "MAINTENANCE" ? made.message : WAITING;
  }

  async #enter(tournament: TournamentRecord, verdicts: [string, Verdict][]): Promise<TournamentRecord> {
    if (verdicts.length === 0) return tournament;
    const { tournamentId, format, rounds } = tournament;
    const entered = await this.#stored.changeRound(
      tournamentId,
      rounds.length,
      (stored) =>
        stored &&
        verdicts.reduce(
          (round, [roomId, verdict]) => withResult(round, roomId, verdict, this.#core.now(), format === "knockout"),
          stored,
        ),
    );
    return entered ? { ...tournament, rounds: rounds.with(-1, entered) } : tournament;
  }
}
