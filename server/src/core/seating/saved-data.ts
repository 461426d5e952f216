import { refuse, type Outcome, type Refusal } from "#shared/engine/core/outcome.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { RoomCommand, Loan } from "#shared/engine/room/record.js";
import { loansDue } from "#shared/engine/room/loans.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { takesPlayers } from "#shared/engine/room/open-seats.js";
import { lookUp } from "#shared/engine/core/text.js";
import type { Players } from "#server/core/players/players.js";
import type { Budgets } from "#server/core/budgets/budgets.js";
import type { Rooms, RoomListener } from "#server/core/rooms/rooms.js";
import type { Documents } from "#server/platform/store/documents.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import type { CachedRoom, Commit, Committed } from "#server/core/rooms/cached-room.js";
import { playerIdIn } from "#server/core/rooms/meter.js";
import { StoreUnavailable } from "#server/platform/store/store.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { ifAvailable } from "#server/platform/store/trouble.js";
import { newId } from "#server/platform/ids.js";

/** The kind of record in which each player has their `Accounts`. */
export const SAVED = "saved";
const MOST_TRIES = 10;
const NO_SAVED = refuse("NOT_FOUND", "There is no such game, or it saves nothing.");

/** What one game keeps for one player. */
interface Account {
  data?: unknown;
  /** It rises with each loan. */
  revision: number;
  /** The room to which the data has been lent, or is on its way. `fence` is that room's, as it was then. */
  holder?: { roomId: string; fence: number; id: string };
}

export type Accounts = Record<string, Account>;

interface SavedContext {
  games: readonly Game[];
  players: Players;
  budgets: Budgets;
  rooms: Rooms;
  now(): number;
}

/**
 * Players' saved data. It is lent to one room at a time: first the player's record names the room, and then the command
 * that seats them brings the data. It comes back once they have left, before the room forgets it. A record that names a
 * room which lacks the loan is freed only after that room's fence has been raised, so that the data can no longer arrive.
 */
export class SavedData implements RoomListener {
  readonly #context: SavedContext;
  readonly #accounts: Documents<Accounts>;
  readonly #queues = new TaskQueues();
  readonly #isAnySaved: boolean;

  constructor(context: SavedContext) {
    this.#context = context;
    this.#isAnySaved = context.games.some(({ readSaved }) => readSaved);
    this.#accounts = context.players.recordsOfKind(SAVED, context.players.longestAbsenceMs);
    context.players.downloads.set(SAVED, async (playerId) => {
      const games = Object.keys((await this.#accounts.get(playerId)) ?? {});
      return Object.fromEntries(
        await Promise.all(games.map(async (game) => [game, (await this.#latest(playerId, game)) ?? {}])),
      );
    });
  }

  /** As it was last kept: what a running match has done to it may be one of that match's secrets. */
  async read(playerId: string, gameId: string): Promise<Outcome<{ saved: object }>> {
    const { games, rooms } = this.#context;
    const readSaved = games.find(({ id }) => id === gameId)?.readSaved;
    if (!readSaved) return NO_SAVED;
    const data = await this.#latest(playerId, gameId);
    return { ok: true, saved: await rooms.guard(gameId, "saved", () => readSaved(data)) };
  }

  /** For a request that leads to a seat later, so that the player hears of it now. */
  async refuseSecondSeat(playerId: string, game: Game): Promise<Refusal | null> {
    const account = game.readSaved && (await this.#get(playerId, game.id));
    return account?.holder && (await this.#whereIs(playerId, account)) === "in use" ? alreadyPlaying(game) : null;
  }

  /** Someone whom the server has seated brings their data with `ready`. */
  withLoan(room: CachedRoom, command: RoomCommand, commit: Commit): Promise<Committed> | null {
    if (!this.#isAnySaved || (room.stored && !room.game?.readSaved)) return null;
    if (command.type !== "sit" && command.type !== "switchSeat" && command.type !== "ready") return null;
    const playerId = playerIdIn(command) as string;
    return this.#queues.run(playerId, async () => {
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const outcome = await this.#tryLoan(room, playerId, command, commit);
        if (outcome) return outcome;
      }
      throw new StoreUnavailable("Too many writers at once for saved data");
    });
  }

  appended(room: CachedRoom): Promise<unknown> | void {
    if (loansDue((room.stored as StoredRoom).record).length > 0) return ifAvailable(this.giveBack(room), undefined);
  }

  /** Keeps the data of those who have left, or at the end everyone's. Safe to repeat. */
  async giveBack(room: CachedRoom): Promise<void> {
    const { record } = room.stored as StoredRoom;
    const due = loansDue(record);
    await Promise.all(due.map(([playerId, loan]) => this.#keep(playerId, record.state.game, loan)));
    const revisions = Object.fromEntries(due.map(([playerId, { revision }]) => [playerId, revision]));
    if (record.state.phase !== "finished") await room.commit({ type: "settleLoans", revisions }, null);
  }

  /** Null if it is to be tried again. */
  async #tryLoan(
    room: CachedRoom,
    playerId: string,
    command: RoomCommand & { type: "sit" | "switchSeat" | "ready" },
    commit: Commit,
  ): Promise<Committed | null> {
    const needsLoan = ({ record: { state, secret } }: StoredRoom): boolean => {
      if (!room.game?.readSaved) return false;
      if (seatOf(state, playerId) === null) return command.type !== "ready" && takesPlayers(state);
      return state.phase === "lobby" && !secret.saved?.[playerId];
    };
    const stored = await room.refresh();
    if (!stored || !needsLoan(stored)) {
      const outcome = await commit(command, (now) => !needsLoan(now));
      return room.stored && isStale(outcome) && needsLoan(room.stored) ? null : outcome;
    }

    const game = room.game as Game;
    const fenceOf = ({ record }: StoredRoom): number => record.secret.savedFence ?? 0;
    const holder = { roomId: room.id, fence: fenceOf(stored), id: newId() };
    const account = await this.#change(playerId, game.id, (known = { revision: 0 }) =>
      known.holder ? known : { ...known, revision: Math.max(known.revision + 1, this.#context.now()), holder },
    );
    if (account?.holder?.id !== holder.id) {
      if (await this.#free(playerId, game.id, account as Account)) return null;
      if (account?.holder?.roomId === room.id) return null;
      // This stores nothing, and gives the first answer if the command has come before.
      const outcome = await commit(command, () => false);
      return isStale(outcome) ? alreadyPlaying(game) : outcome;
    }

    const { revision, data } = account;
    const isWanted = (now: StoredRoom): boolean => fenceOf(now) === holder.fence && needsLoan(now);
    const outcome = await commit({ ...command, loan: { revision, data } }, isWanted);
    if (room.stored?.record.secret.saved?.[playerId]?.revision !== revision)
      await this.#keep(playerId, game.id, { revision });
    return isStale(outcome) && room.stored && !isWanted(room.stored) ? null : outcome;
  }

  /** `unknown` is a loan that was lost on its way, or is still on it. */
  async #whereIs(playerId: string, { holder, revision }: Account): Promise<"in use" | "unknown" | Loan> {
    const record = (await this.#context.rooms.current(holder?.roomId as string))?.record;
    const loan = record?.secret.saved?.[playerId];
    if (record && loan?.revision === revision)
      return loansDue(record).some(([id]) => id === playerId) ? loan : "in use";
    const mayArrive = record && record.state.phase !== "finished" && (record.secret.savedFence ?? 0) === holder?.fence;
    return mayArrive ? "unknown" : { revision };
  }

  /** Takes a step towards getting the data back from its holder. False if the player sits there. */
  async #free(playerId: string, game: string, account: Account): Promise<boolean> {
    const where = await this.#whereIs(playerId, account);
    if (where === "in use") return false;
    if (where !== "unknown") await this.#keep(playerId, game, where);
    else
      await this.#context.rooms
        .get(account.holder?.roomId as string)
        .commit({ type: "settleLoans", revisions: {}, playerId }, null);
    return true;
  }

  async #latest(playerId: string, game: string): Promise<unknown> {
    const account = await this.#get(playerId, game);
    const where = account?.holder && (await this.#whereIs(playerId, account));
    if (typeof where === "object" && where.data !== undefined) return where.data;
    // The room may have given it back, and forgotten it, since the first look.
    return (where ? await this.#get(playerId, game) : account)?.data;
  }

  /** A record that is older than the loan is one from a backup that read it just before. */
  async #keep(playerId: string, game: string, { revision, data }: Loan): Promise<void> {
    const isOwed = (known: Account): boolean =>
      known.revision < (revision as number) || (known.revision === revision && known.holder !== undefined);
    if (data !== undefined) await this.#context.players.makeRegular(playerId);
    await this.#change(playerId, game, (known) =>
      known && isOwed(known) ? { revision: revision as number, data: data ?? known.data } : known,
    );
  }

  async #get(playerId: string, game: string): Promise<Account | undefined> {
    return lookUp((await this.#accounts.get(playerId)) ?? {}, game);
  }

  /** It counts in the player's budget, and is never refused by it. */
  async #change(
    playerId: string,
    game: string,
    change: (known?: Account) => Account | undefined,
  ): Promise<Account | undefined> {
    const accounts = await this.#context.budgets.updateRecord(this.#accounts, playerId, (stored) => {
      const next = change(stored?.[game]);
      return next && next !== stored?.[game] ? { ...stored, [game]: next } : stored;
    });
    return accounts?.[game];
  }
}

function isStale(outcome: Committed): boolean {
  return !outcome.ok && outcome.code === "STALE_TURN";
}

function alreadyPlaying({ title }: Game): Refusal {
  return refuse("ALREADY_PLAYING", `You have a seat in another match of ${title}. Leave or finish that one first.`);
}
