import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import type { PayloadOf, AnswerOf } from "#shared/engine/protocol/events.js";
import { PlayerIndex } from "#server/core/players/player-index.js";
import { inForce } from "#server/core/players/players.js";
import type { Core } from "#server/core/core.js";
import { Documents } from "#server/platform/store/documents.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import { RESEND_MS, DAY_MS } from "#server/platform/clock.js";
import type { Call } from "#server/core/players/session.js";
import { newId } from "#server/platform/ids.js";
import { sizeOf } from "#server/core/budgets/budgets.js";
import { type StoredTournaments, TOURNAMENT_NOT_FOUND } from "./stored-tournaments.js";
import { settleMatches } from "./matches.js";
import { type TournamentRecord, entrantOf, openBoardOf } from "./record.js";
import { start, end } from "./progress.js";
import {
  join,
  leave,
  remove,
  type Attempt,
  NOT_MAKER,
  OVERTAKEN,
  withoutName,
  withBan,
  isAway,
  comeBack,
  once,
} from "./entries.js";

const FURTHEST_START_DAYS = 30;
/** A time that has only just passed, on a slow clock or a slow link, means now. */
const LATEST_START_MS = 60_000;
/** What a tournament takes beside its record's text, and what an entrant adds with the boards of a long one. */
const BYTES = { tournament: 1024, swiss: 512, roundRobin: 2048, knockout: 512 };
const MOST = { open: 10, kept: 100 };
const DONE = { ok: true } as const;

const BAD_START = refuse(
  "INVALID",
  `startsAt: must be a time in the next ${FURTHEST_START_DAYS} days, in epoch milliseconds`,
);
const ROUNDS_IGNORED = "rounds: a round robin or a knockout has as many as its entrants need, so this is ignored";
const TOO_MANY = refuse(
  "TOO_MANY_TOURNAMENTS",
  `You have made or entered ${MOST.open} tournaments that are not over. Leave one, or end it.`,
);

/** What players do with tournaments. */
export class Organiser {
  /** The latest that each player has made or entered. */
  readonly all: PlayerIndex;
  /** Those of them that may not be over. */
  readonly #open: PlayerIndex;
  readonly #core: Core;
  readonly #stored: StoredTournaments;

  readonly #requests: Documents<string>;
  readonly #queues = new TaskQueues();

  constructor(core: Core, stored: StoredTournaments) {
    this.all = new PlayerIndex(core.store, "tournaments", MOST.kept);
    this.#open = new PlayerIndex(core.store, "open-tournaments", MOST.kept);
    this.#core = core;
    this.#stored = stored;

    this.#requests = new Documents(core.store.records, "created-tournament", () => RESEND_MS);
  }

  async create(
    request: PayloadOf<"createTournament">,
    { playerId: makerId, key }: Call,
  ): Promise<Outcome<AnswerOf<"createTournament">>> {
    const { rooms, maker, budgets, jobs, settings, now } = this.#core;
    const { game, format, name, rounds = null, startsAt = null, breakSeconds } = request;
    const found = rooms.game(game);
    if (!found.ok) return found;
    const settled = await rooms.guard(game, "options", () => settleMatches(found.game, request.options ?? {}));
    if (!settled.ok) return settled;
    const { ok, warnings, ...matches } = settled;
    if (format !== "swiss" && rounds !== null) warnings.push(ROUNDS_IGNORED);
    const earlier = key === null ? null : await this.#requests.get(key);
    const answer = { ok, ...(warnings.length > 0 && { warnings }) };
    if (earlier !== null && (await this.#stored.wasAdded(earlier))) return { ...answer, tournamentId: earlier };
    const wait = (startsAt ?? now()) - now();
    const refusal =
      wait < -LATEST_START_MS || wait > FURTHEST_START_DAYS * DAY_MS
        ? BAD_START
        : ((await maker.refuseByHost(makerId, game, request.options)) ?? (await maker.admit(makerId)));
    if (refusal) return refusal;
    // The id is settled first, so that whoever gets the command again makes that same tournament.
    const tournamentId = key === null ? newId() : await this.#requests.setOnce(key, newId());
    const tournament: TournamentRecord = {
      ...{ tournamentId, game, format, makerId, startsAt, breakSeconds, ...matches },
      name: name ?? `${found.game.title} tournament`,
      createdAt: now(),
      phase: "lobby",
      totalRounds: format === "swiss" ? rounds : null,
      entrants: [],
      removed: [],
      rounds: [],
    };
    return this.#takePart(makerId, tournamentId, async () => {
      const tooMany = await this.#stored.refuseAnother(makerId, tournamentId);
      if (tooMany) return tooMany;
      await budgets.post(
        "rooms",
        makerId,
        tournamentId,
        sizeOf(tournament) + BYTES.tournament,
        settings.replayDays * DAY_MS,
      );
      await jobs.followUp("wakeTournament", tournamentId);
      await this.#stored.add(tournament);
      await jobs.wake("tournament", tournamentId);
      return { ...answer, tournamentId };
    });
  }

  join(tournamentId: string, call: Call): Promise<Outcome> {
    const { maker, budgets, settings } = this.#core;
    const { player, playerId } = call.session;
    return this.#core.players.once(call, async () => {
      const before = await this.#stored.get(tournamentId);
      const trial = before ? join(before, player) : TOURNAMENT_NOT_FOUND;
      if (!before || !trial.ok) return trial;
      await this.welcomeBack(before, playerId);
      const refusal = entrantOf(before, playerId) ? null : await maker.admit(playerId, { isFree: true });
      // A club's round may have spent its address's rate, and a latecomer makes no room.
      if (refusal && refusal.code !== "RATE_LIMITED") return refusal;
      return this.#takePart(playerId, tournamentId, async () => {
        await budgets.post(
          "rooms",
          playerId,
          `${tournamentId} ${playerId}`,
          BYTES[before.format],
          settings.replayDays * DAY_MS,
        );
        return this.#once(tournamentId, call, (tournament) => join(tournament, player));
      });
    });
  }

  /** Has someone who missed a match paired again. */
  async welcomeBack(tournament: TournamentRecord, playerId: string): Promise<void> {
    const { tournamentId, rounds } = tournament;
    if (isAway(tournament, playerId))
      await this.#stored.change(tournamentId, (latest) => comeBack(latest, playerId, rounds.length));
  }

  leave(tournamentId: string, call: Pick<Call, "playerId" | "key">): Promise<Outcome> {
    const step = (before: TournamentRecord): Attempt => ({ ok: true, tournament: leave(before, call.playerId) });
    return this.#core.players.once(call, async () =>
      this.#takenOut(tournamentId, call.playerId, await this.#once(tournamentId, call, step)),
    );
  }

  async remove(tournamentId: string, askerId: string, playerId: string): Promise<Outcome> {
    const taken = await this.#stored.attempt(tournamentId, (before) => remove(before, askerId, playerId));
    return this.#takenOut(tournamentId, playerId, taken);
  }

  /** A copy that was answered before the tournament was read is in the player's keys, and a later one in its own. */
  async #once(
    tournamentId: string,
    { playerId, key }: Pick<Call, "playerId" | "key">,
    step: (before: TournamentRecord) => Attempt,
  ): Promise<Outcome> {
    for (;;) {
      const seen = await this.#stored.get(tournamentId);
      if (await this.#core.players.hasSpent(playerId, key)) return DONE;
      const outcome = await this.#stored.attempt(tournamentId, once(key, seen, step));
      if (outcome !== OVERTAKEN) return outcome;
    }
  }

  async #takenOut(tournamentId: string, playerId: string, taken: Outcome): Promise<Outcome> {
    const tournament = taken.ok && (await this.#stored.get(tournamentId));
    const board = tournament && entrantOf(tournament, playerId)?.hasLeft && openBoardOf(tournament, playerId);
    if (board) await this.#core.rooms.get(board.roomId).putOut(playerId);
    return taken.ok ? DONE : taken;
  }

  /** It is answered once the first round's rooms are there. */
  async start(tournamentId: string, { playerId, key }: Call): Promise<Outcome> {
    const startKey = key ?? newId();
    const before = await this.#stored.get(tournamentId);
    const trial = before ? start(before, playerId, startKey) : TOURNAMENT_NOT_FOUND;
    const refusal = !trial.ok ? trial : before?.phase === "lobby" ? await this.#core.maker.refuseAny() : null;
    return refusal ?? this.#changeAndRun(tournamentId, (tournament) => start(tournament, playerId, startKey));
  }

  end(tournamentId: string, askerId: string): Promise<Outcome> {
    return this.#changeAndRun(tournamentId, (tournament) =>
      tournament.makerId === askerId ? { ok: true, tournament: end(tournament, this.#core.now()) } : NOT_MAKER,
    );
  }

  /** Someone who is banned has no place for as long as that lasts. Gives when it ends. */
  async followBan(playerId: string): Promise<number | null> {
    const player = await this.#core.players.get(playerId);
    const ban = inForce(player?.sanctions?.ban, this.#core.now());
    for (const id of player ? await this.all.ids(playerId) : [])
      await this.#stored.change(id, (tournament) => withBan(tournament, playerId, ban !== undefined));
    if (ban || !player) await this.withdraw(playerId);
    return ban?.until ?? null;
  }

  /** For someone who is banned or erased. What they have made goes too, unless others are already playing it. */
  async withdraw(playerId: string): Promise<void> {
    for (const { tournamentId, phase, makerId } of await this.unfinished(playerId)) {
      if (phase === "lobby" && makerId === playerId) await this.#stored.remove(tournamentId);
      else await this.leave(tournamentId, { playerId, key: null });
    }
  }

  async erase(playerId: string): Promise<number | null> {
    await this.withdraw(playerId);
    for (const id of await this.all.ids(playerId))
      await this.#stored.change(id, (tournament) => withoutName(tournament, playerId));
    const [all, open] = await Promise.all([this.all.clear(playerId), this.#open.clear(playerId)]);
    return all ?? open;
  }

  /** Those that the player has made or is in, and that are not over. */
  unfinished(playerId: string): Promise<TournamentRecord[]> {
    return this.#open.read(playerId, async (tournamentId) => {
      const tournament = await this.#stored.get(tournamentId);
      const entrant = tournament && entrantOf(tournament, playerId);
      const hasPart = tournament?.makerId === playerId || (entrant && !entrant.hasLeft);
      return hasPart && tournament?.phase !== "finished" ? tournament : null;
    });
  }

  /** Makes a change that the tournament's job must follow up, and waits for that. */
  async #changeAndRun(tournamentId: string, step: (before: TournamentRecord) => Attempt): Promise<Outcome> {
    const { jobs } = this.#core;
    const before = await this.#stored.get(tournamentId, () => false);
    const trial = before ? step(before) : TOURNAMENT_NOT_FOUND;
    if (!trial.ok) return trial;
    await jobs.followUp("wakeTournament", tournamentId);
    const changed = await this.#stored.attempt(tournamentId, step);
    await jobs.run("tournament", tournamentId);
    return changed.ok ? DONE : changed;
  }

  /** Notes the player in the indexes before `write` gives them their part, unless they have a part in too many. */
  #takePart<Details>(
    playerId: string,
    tournamentId: string,
    write: () => Promise<Outcome<Details>>,
  ): Promise<Outcome<Details>> {
    return this.#queues.run(playerId, async () => {
      const others = this.#core.settings.rateLimits
        ? (await this.unfinished(playerId)).filter((one) => one.tournamentId !== tournamentId)
        : [];
      if (others.length >= MOST.open) return TOO_MANY;
      await Promise.all([this.all, this.#open].map((index) => index.note(playerId, tournamentId)));
      return write();
    });
  }
}
