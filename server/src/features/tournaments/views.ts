import type { Tournament, TournamentSummary, TournamentBoard } from "#shared/engine/protocol/tournaments.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { cached, SharedReadings } from "#server/platform/cache.js";
import type { Core } from "#server/core/core.js";
import type { StoredTournaments } from "./stored-tournaments.js";
import { entrantOf, type TournamentRecord } from "./record.js";
import { summaryOf, describe } from "./describe.js";
import { withoutName } from "./entries.js";

const MOST_LISTED = 30;
const MOST_LISTED_BY_ONE_MAKER = 2;
/** A tournament with more boards than this is served one round at a time. */
const MOST_BOARDS_AT_ONCE = 512;

/** A round's number, the latest, or every one. Undefined is every one of a tournament that is small enough. */
export type WantedRounds = number | "latest" | "all" | undefined;

/** Reads tournaments for those who look on. A crowd costs the store no more than one viewer who keeps asking. */
export class TournamentViews {
  /** The public ones that are not over, newest first, as of a second ago at most. */
  readonly listed = cached(() => this.#readList());
  readonly #core: Core;
  readonly #stored: StoredTournaments;
  readonly #readings = new SharedReadings<Tournament | null>();
  /** A room on a shard that is down does not hide the other boards. */
  readonly #room = cached((roomId) => this.#core.rooms.current(roomId).catch(() => null), 5000);

  constructor(core: Core, stored: StoredTournaments) {
    this.#core = core;
    this.#stored = stored;
  }

  /** The reading starts no sooner than this call, so whoever has just entered finds their name. */
  one(tournamentId: string, wanted: WantedRounds): Promise<Tournament | null> {
    return this.#readings.get(`${tournamentId} ${wanted}`, () => this.#read(tournamentId, wanted));
  }

  /** With a player, only those in which they have had a part. */
  async summaries(ids: string[], playerId?: string): Promise<TournamentSummary[]> {
    const records = await Promise.all(ids.map((tournamentId) => this.#stored.get(tournamentId)));
    return records.flatMap((record) =>
      record && (playerId === undefined || record.makerId === playerId || entrantOf(record, playerId))
        ? summaryOf(record)
        : [],
    );
  }

  async #read(tournamentId: string, wanted: WantedRounds): Promise<Tournament | null> {
    const isWhole = ({ format, rounds, entrants }: TournamentRecord): boolean =>
      wanted === "all" ||
      (wanted === undefined && (format === "knockout" || (rounds.length * entrants.length) / 2 <= MOST_BOARDS_AT_ONCE));
    // The last but one is the latest that is shown, while the last waits for its rooms.
    const record = await this.#stored.get(
      tournamentId,
      (round, head) => isWhole(head) || round === wanted || round >= head.rounds.length - 1,
    );
    if (!record) return null;
    // Erasure takes a name out of a player's latest tournaments only.
    const erased = record.phase === "finished" ? await this.#core.players.erased.among(record.entrants) : [];
    const tournament = describe([...erased].reduce(withoutName, record));
    const shown = typeof wanted === "number" ? wanted : tournament.round;
    const rounds = tournament.rounds.map((boards, at) => (isWhole(record) || at + 1 === shown ? boards : []));
    const running = rounds.at(-1)?.filter(({ points }) => points === null) ?? [];
    await Promise.all(running.map(async (board) => (board.live = await this.#liveOf(board))));
    return { ...tournament, rounds };
  }

  async #liveOf({ roomId, playerIds }: TournamentBoard): Promise<TournamentBoard["live"]> {
    const state = (await this.#room(roomId as string))?.record.state;
    const seatIds = playerIds.map((playerId) => (state && seatOf(state, playerId)) ?? "");
    return (
      state && { phase: state.phase, seatIds, outlook: state.outlook, ...(state.paused && { paused: state.paused }) }
    );
  }

  async #readList(): Promise<TournamentSummary[]> {
    const unfinished = (await this.summaries(await this.#stored.listed(MOST_LISTED))).filter(
      ({ phase }) => phase !== "finished",
    );
    return unfinished.filter(
      ({ makerId }, at) =>
        unfinished.slice(0, at).filter((newer) => newer.makerId === makerId).length < MOST_LISTED_BY_ONE_MAKER,
    );
  }
}
