import { refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { shortHash } from "#server/platform/ids.js";
import type { Core } from "#server/core/core.js";
import { evenWhenFull } from "#server/platform/store/trouble.js";
import { Documents } from "#server/platform/store/documents.js";
import { LONGEST_MATCH_MS, DAY_MS, RESEND_MS } from "#server/platform/clock.js";
import type { Entrant, Round, TournamentRecord } from "./record.js";
import type { Attempt } from "./entries.js";

export const TOURNAMENT_NOT_FOUND = refuse("TOURNAMENT_NOT_FOUND", "There is no such tournament. It may have expired.");

const UNFINISHED = "tournaments:unfinished";
const LISTED = "tournaments:listed";
/** An address's public tournaments beyond so many are listed after everyone else's. */
const LISTED_FIRST = 3;
const UNREAD: Round = { key: "", pairedAt: 0, isOpen: true, boards: [] };

/** All of a tournament but its rounds, which it counts. A round is stored before it is counted. */
type Head = Omit<TournamentRecord, "rounds"> & { round: number };

function headOf({ rounds, ...rest }: TournamentRecord): Head {
  return { ...rest, round: rounds.length };
}

function recordOf({ round, ...rest }: Head): TournamentRecord {
  return { ...rest, rounds: Array<Round>(round).fill(UNREAD) };
}

/** The tournaments' records and the public list. A result, or a page, costs by one round. */
export class StoredTournaments {
  readonly #core: Core;
  /** One that has been removed leaves `false`, so that a late copy of the command that made it cannot bring it back. */
  readonly #heads: Documents<Head | false>;
  readonly #removals: Documents<false>;
  readonly #rounds: Documents<Round>;

  constructor(core: Core) {
    const { store, settings, now } = core;
    const lifetimeMs = (head: Head | false): number =>
      head && head.endedAt !== undefined
        ? Math.max(1, Math.round(head.endedAt + settings.replayDays * DAY_MS - now()))
        : LONGEST_MATCH_MS;
    this.#core = core;
    this.#heads = new Documents(store.records, "tournament", lifetimeMs);
    this.#removals = new Documents(evenWhenFull(store.records), "tournament", () => RESEND_MS);
    this.#rounds = new Documents(
      store.records,
      "tournament-round",
      () => LONGEST_MATCH_MS + settings.replayDays * DAY_MS,
    );
  }

  /** With the boards of those rounds, counted from 1, that are wanted. By default that is the latest. */
  async get(
    tournamentId: string,
    isWanted = (round: number, head: TournamentRecord) => round === head.rounds.length,
  ): Promise<TournamentRecord | null> {
    const head = await this.#heads.get(tournamentId);
    if (!head) return null;
    const record = recordOf(head);
    const rounds = record.rounds.map(
      async (unread, at) =>
        (isWanted(at + 1, record) && (await this.#rounds.get(`${tournamentId}:${at + 1}`))) || unread,
    );
    return { ...record, rounds: await Promise.all(rounds) };
  }

  /** Also if it has been removed since. */
  async wasAdded(tournamentId: string): Promise<boolean> {
    return (await this.#heads.get(tournamentId)) !== null;
  }

  /** Safe to repeat. */
  async add(tournament: TournamentRecord): Promise<void> {
    const { tournamentId, makerId } = tournament;
    await this.list(tournament);
    if (!(await this.#heads.setOnce(tournamentId, headOf(tournament)))) await this.unlist(tournamentId, makerId);
  }

  /** Safe to repeat. */
  async list({ tournamentId, makerId, createdAt, options }: TournamentRecord): Promise<void> {
    const { store, budgets } = this.#core;
    await store.rankings.set(UNFINISHED, tournamentId, createdAt);
    if (!options.private) {
      const isFirst = await budgets.takePlace(LISTED, makerId, tournamentId, LISTED_FIRST, LONGEST_MATCH_MS);
      await store.rankings.set(LISTED, tournamentId, isFirst ? createdAt : createdAt - LONGEST_MATCH_MS);
    }
  }

  /** A change that may be refused. It sees no round's boards. */
  async attempt(tournamentId: string, step: (tournament: TournamentRecord) => Attempt): Promise<Attempt> {
    let outcome: Attempt = TOURNAMENT_NOT_FOUND;
    await this.#heads.update(tournamentId, (head) => {
      const before = head && recordOf(head);
      outcome = before ? step(before) : TOURNAMENT_NOT_FOUND;
      return outcome.ok && outcome.tournament !== before ? headOf(outcome.tournament) : head;
    });
    return outcome;
  }

  async change(tournamentId: string, change: (tournament: TournamentRecord) => TournamentRecord): Promise<void> {
    await this.attempt(tournamentId, (tournament) => ({ ok: true, tournament: change(tournament) }));
  }

  /**
   * Stores the round that follows those of `before`, unless another pairing of it is there. A backup is not one moment,
   * so a restored hall may have one for other entrants than its tournament has. That is replaced.
   */
  async addRound(before: TournamentRecord, paired: Round): Promise<void> {
    const { tournamentId, rounds } = before;
    const hashOf = (entrants: Entrant[]): string =>
      shortHash([rounds.at(-1)?.key, ...entrants.map(({ playerId }) => playerId)].join(), 8);
    const mine: Round = { ...paired, among: [before.entrants.length, hashOf(before.entrants)] };
    const { key, among } = (await this.changeRound(tournamentId, rounds.length + 1, (old) => old ?? mine)) as Round;
    if (key === mine.key || !among) return;
    // Read again, as someone may have entered since `before`.
    const head = await this.#heads.get(tournamentId);
    if (!head || head.round !== rounds.length || hashOf(head.entrants.slice(0, among[0])) === among[1]) return;
    await this.changeRound(tournamentId, rounds.length + 1, (old) => (old?.key === key ? mine : old));
  }

  changeRound(
    tournamentId: string,
    round: number,
    change: (round: Round | null) => Round | null,
  ): Promise<Round | null> {
    return this.#rounds.update(`${tournamentId}:${round}`, change);
  }

  /** Storing the job decides it. */
  async remove(tournamentId: string): Promise<void> {
    const head = await this.#heads.get(tournamentId);
    if (head) {
      await this.#core.jobs.followUp("finishRemoval", tournamentId, true);
      await this.unlist(tournamentId, head.makerId);
      await this.#removals.update(tournamentId, () => false);
    }
    await this.clear(tournamentId);
  }

  /**
   * Only what one that is not there has left behind, as it may be being made just now. The rounds go from the last, so that
   * a crash leaves none that cannot be found.
   */
  async clear(tournamentId: string): Promise<void> {
    await this.unlist(tournamentId, undefined);
    let rounds = 0;
    while (await this.#rounds.get(`${tournamentId}:${rounds + 1}`)) rounds++;
    while (rounds > 0) await this.#rounds.remove(`${tournamentId}:${rounds--}`);
  }

  /** Counts one more against the limit in all, and against its maker's address. */
  async refuseAnother(makerId: string, tournamentId: string): Promise<Refusal | null> {
    const { store, budgets, settings } = this.#core;
    const { maxTournaments } = settings;
    if ((await store.rankings.count(UNFINISHED)) >= maxTournaments) {
      return refuse("SERVER_FULL", `This server holds its limit of ${maxTournaments} tournaments. Try again later.`);
    }
    if (await budgets.takePlace(UNFINISHED, makerId, tournamentId, Math.ceil(maxTournaments / 20), LONGEST_MATCH_MS))
      return null;
    return refuse("TOO_MANY_TOURNAMENTS", "Your address has as many tournaments as one may. End one first.");
  }

  /** The public ones that are unfinished, newest first. */
  listed(count: number): Promise<string[]> {
    return this.#core.store.rankings.page(LISTED, 0, count);
  }

  async unlist(tournamentId: string, makerId: string | undefined): Promise<void> {
    const { store, budgets } = this.#core;
    await Promise.all(
      [LISTED, UNFINISHED].flatMap((name) => [
        store.rankings.set(name, tournamentId, null),
        makerId && budgets.leavePlace(name, makerId, tournamentId),
      ]),
    );
  }
}
