import { SecretRandom } from "#shared/engine/chance/secret-random.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import type { Guest } from "#shared/engine/room/record.js";
import { haltSentence } from "#shared/engine/room/result-words.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Core } from "#server/core/core.js";
import { DAY_MS } from "#server/platform/clock.js";
import { DAYS_KEPT, dayOf, markOfDay } from "./days.js";
import { type DailyGame, openTry } from "./opening.js";
import { Tables } from "./tables.js";
import { NO_TRIES, type Tries, tryOn, withResult, withTry } from "./tries.js";

const LONGEST_SUMMARY = 200;

/** One match a day that is the same for everyone, in each game that declares one: each player's try, and its result. */
export class Dailies {
  readonly tables: Tables;
  readonly #context: Core;
  readonly #games: DailyGame[];
  /** By game and day. Each is drawn by whoever starts first, so that there is nothing to know in advance. */
  readonly #keys: Documents<string>;
  /** By player, then by game. */
  readonly #tries: Documents<Record<string, Tries>>;

  constructor(context: Core) {
    const { store, players, games } = context;
    this.#context = context;
    this.#games = games.filter(({ daily }) => daily !== undefined) as Game[] as DailyGame[];
    this.tables = new Tables(store.rankings);
    this.#keys = new Documents(store.records, "daily-key", () => 2 * DAY_MS);
    this.#tries = players.recordsOfKind("daily");
  }

  async erase(playerId: string): Promise<void> {
    await Promise.all(this.#games.map(({ id }) => this.tables.erase(id, playerId)));
  }

  game(id: string): Outcome<{ game: DailyGame }> {
    const game = this.#games.find((one) => one.id === id);
    if (game) return { ok: true, game };
    const ids = this.#games.map((one) => one.id).join(", ");
    return refuse("INVALID", ids ? `game: only these games have a daily: ${ids}` : "game: no game here has a daily");
  }

  /** Gives the player's room for today, which is the same one however often and wherever they ask. */
  async start(gameId: string, player: Guest): Promise<Outcome<{ roomId: string }>> {
    const { store, maker } = this.#context;
    const { playerId } = player;
    const found = this.game(gameId);
    if (!found.ok) return found;
    const day = dayOf(store.now());
    const earlier = tryOn(await this.upToDate(gameId, playerId), day);
    if (earlier) return { ok: true, roomId: earlier.roomId };
    const key = await this.#keys.setOnce(`${gameId}:${day}`, new SecretRandom().save().key);
    const made = await maker.make({
      key: `daily ${gameId} ${day} ${playerId}`,
      lifetimeMs: DAY_MS,
      game: gameId,
      asker: { playerId, options: found.game.daily.options ?? {} },
      payers: [playerId],
      build: () => openTry(found.game, player, markOfDay(day), key, store.now()),
    });
    if (made.ok) await this.#change(gameId, playerId, (tries) => withTry(tries, day, made.roomId));
    return made;
  }

  /** Counts a finished room if it is a try. It counts for the day on which it began. Safe to repeat. */
  async record(roomId: string, { at, version, record: { state } }: StoredRoom): Promise<void> {
    const { store, players, guard, report } = this.#context;
    if (!state.daily || state.result === null) return;
    const found = this.game(state.game);
    if (!found.ok) return;
    const { daily } = found.game;
    const countsAt = Math.min(at, state.daily.endsAt - 1);
    for (const [seatId, { playerId }] of Object.entries(state.seats)) {
      if (!(await players.get(playerId))) continue;
      // A game that fails here costs this try its score or its summary, and no more.
      const ask = <Value>(action: string, work: () => Value): Promise<Value | void> =>
        guard({ game: state.game, action, roomId, seatId, version }, work).catch(report);
      const worth = haltSentence(state.result)
        ? null
        : await ask("daily.score", () => daily.score(state.board, seatId));
      const score = Number.isFinite(worth) ? Math.round(worth as number) : null;
      // The table first: a try that has its result is not looked at again.
      if (score !== null && dayOf(countsAt) > dayOf(store.now()) - DAYS_KEPT) {
        await this.tables.enter(state.game, playerId, score, countsAt);
      }
      const said = await ask("daily.summary", () => plainLine(daily.summary(state.board, seatId)));
      const summary = (said ?? "").slice(0, LONGEST_SUMMARY);
      await this.#change(state.game, playerId, (tries) =>
        withResult(withTry(tries, dayOf(countsAt), roomId), roomId, score, summary),
      );
    }
  }

  async triesOf(game: string, playerId: string): Promise<Tries> {
    return (await this.#tries.get(playerId))?.[game] ?? NO_TRIES;
  }

  /** A player's tries, without waiting for the scheduler to count the last. So results are counted in their order. */
  async upToDate(game: string, playerId: string): Promise<Tries> {
    const tries = await this.triesOf(game, playerId);
    const last = tries.latest.at(-1);
    const room = last && !last.result ? await this.#context.rooms.current(last.roomId) : null;
    if (!last || !room?.record.state.result) return tries;
    await this.record(last.roomId, room);
    return this.triesOf(game, playerId);
  }

  async #change(game: string, playerId: string, change: (tries: Tries) => Tries): Promise<void> {
    await this.#context.budgets.updateRecord(this.#tries, playerId, (byGame) => {
      const before = byGame?.[game] ?? NO_TRIES;
      const after = change(before);
      return after === before ? byGame : { ...byGame, [game]: after };
    });
  }
}
