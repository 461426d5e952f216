import { type Outcome, refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { type RoomCommand, type RoomRecord, type Change, unchanged, type Outage } from "#shared/engine/room/record.js";
import { Table, storedVersion, refuseWhilePaused } from "#shared/engine/room/table.js";
import { GameUnavailable, GameFault } from "#shared/engine/driver/faults.js";
import { ECHO, type Pause, seatOf, type GameEvent } from "#shared/engine/protocol/state.js";
import { intervene, withTimeBack, afterAllOutages } from "#shared/engine/room/interventions.js";
import type { LoadedGame } from "#server/core/games/load.js";
import type { Metrics } from "#server/platform/metrics.js";
import type { Settings } from "#server/platform/settings.js";
import { type RoomLogs, StoreUnavailable, StoreFull } from "#server/platform/store/store.js";
import type { Guard } from "#server/core/games/guard.js";
import type { Space } from "#server/platform/store/space.js";
import { refusalFor } from "#server/core/failure.js";
import { TaskQueue } from "#server/platform/task-queue.js";
import { clock } from "#server/platform/clock.js";
import { type Proposal, firstEntry, nextEntry } from "./next-entry.js";
import type { Replays } from "./replays.js";
import {
  type Owner,
  type Step,
  type StoredRoom,
  afterEntry,
  decodeSnapshot,
  commandLine,
  hasSnapshot,
} from "./stored-room.js";
import { Answers, digestOf } from "./answers.js";
import { type Heartbeat, byStart } from "./heartbeat.js";
import { playerIdIn, originOf } from "./meter.js";

const LONGEST_CONTEST_MS = 2000;

export const ROOM_NOT_FOUND = refuse("ROOM_NOT_FOUND", "There is no such room. It may have expired.");

const MOVED_ON = refuse("STALE_TURN", "The room has moved on.");
/** Ways out of a match, which no limit and no full store may close. */
const WAYS_OUT: RoomCommand["type"][] = ["resign", "abort", "leaveSeat", "halt", "eraseName", "settleLoans"];

export type Committed = Outcome<{ version: number; seatId?: string }>;

export type Commit = (command: RoomCommand, onlyIf?: (room: StoredRoom) => boolean) => Promise<Committed>;

export interface RoomContext {
  logs: RoomLogs;
  replays: Replays;
  games: ReadonlyMap<string, LoadedGame>;
  settings: Settings;
  metrics: Metrics;
  guard: Guard;
  space: Space;
  heartbeat: Heartbeat;
  report(error: unknown): void;
  /** Refuses a person who has spent all that they may in this room. */
  refuseCommand(room: CachedRoom, playerId: string): Refusal | null;
  /** Someone has the room open, or has just closed it. */
  seen(room: CachedRoom): void;
  /** Whether a moderator closed this room. */
  wasClosed(roomId: string): Promise<boolean>;
  /** The store's time. */
  now(): number;
  /** What must be stored before the room may become `after`. Null if nothing, as for any move. */
  beforeAppend(roomId: string, before: StoredRoom | null, after: StoredRoom): Promise<unknown> | null;
  /** This process has added to a room's log. Gives what follows from that, if anything. */
  appended(room: CachedRoom, before: StoredRoom | null, events: GameEvent[]): Promise<unknown> | null;
  /** Runs a command by which someone takes a seat, with their saved data. Null if it can need none. */
  withLoan(room: CachedRoom, command: RoomCommand, commit: Commit): Promise<Committed> | null;
  /** A room that this process has changed will next be due at this time. */
  expect(time: number): void;
}

/** What comes of a command if the copy is current: an answer, perhaps once a proposal is stored, or else an error. */
interface Attempt {
  answer: Committed;
  proposal?: Proposal;
  error?: unknown;
}

interface Key {
  digest: string;
  length: number;
}

export interface RoomObserver {
  /** The room moved on from `before`: by the step given, or with null by a leap, forwards or back. */
  changed(before: StoredRoom, step: Step | null): void;
  vanished(reason: "expired" | "closed"): void;
}

/** A process's copy of a room. The store is the authority: the copy moves on only by what the store has taken. */
export class CachedRoom {
  readonly id: string;
  /** Null until loaded, and if there is no such room. */
  stored: StoredRoom | null = null;
  /** Whether only its replay is left. */
  isArchived = false;
  /** Whether a write may have gone through unanswered. */
  isInDoubt = false;
  /** This and `confirmedAt` are by `clock.elapsed()`. */
  usedAt = clock.elapsed();
  /** When this process last added to the log, which proved the copy current. */
  confirmedAt = -Infinity;
  observer: RoomObserver | null = null;
  readonly #context: RoomContext;
  readonly #queue = new TaskQueue();
  /** By answer. They are awaited outside the queue, as they may have commands of their own for this room. */
  readonly #followUps = new WeakMap<Committed, Promise<unknown>>();
  /** Always as of `stored`. */
  #answers = new Answers();
  #table: Table | null = null;
  #isInGame = false;
  #nextRefresh: Promise<StoredRoom | null> | null = null;

  constructor(id: string, context: RoomContext) {
    this.id = id;
    this.#context = context;
  }

  get isIdle(): boolean {
    return this.#queue.isIdle;
  }

  /** Undefined until the room is loaded, and if this process does not have its game. */
  get game(): LoadedGame | undefined {
    return this.#context.games.get(this.stored?.record.state.game ?? "");
  }

  /** Whether this process has the room's game, in the version that stored it or a later one. */
  get canPlay(): boolean {
    const { game, stored } = this;
    return game !== undefined && stored !== null && storedVersion(game, stored.record) <= (game.version ?? 1);
  }

  seen(): void {
    this.#context.seen(this);
  }

  /** Stores the room, unless it exists already. */
  create(record: RoomRecord, owner: Owner | undefined, isListedLast: boolean): Promise<void> {
    return this.#queue.run(async () => {
      const proposal = firstEntry(this.id, record, owner, isListedLast, this.#context.now(), this.#context.settings);
      if (await this.#append(proposal)) void this.#moveOn(proposal);
    });
  }

  /** The room as the store has it now. Callers who ask while an earlier read still waits its turn share that one. */
  refresh(): Promise<StoredRoom | null> {
    if (this.#nextRefresh) return this.#nextRefresh;
    let started = false;
    const refresh = this.#queue.run(async () => {
      started = true;
      this.#nextRefresh = null;
      await this.#catchUp();
      return this.stored;
    });
    if (!started) {
      this.#nextRefresh = refresh;
      refresh.catch(() => this.#nextRefresh === refresh && (this.#nextRefresh = null));
    }
    return refresh;
  }

  /** The copy as it is, which is read from the store only if there is none yet. For what never changes, or may be late. */
  async loaded(): Promise<StoredRoom | null> {
    return this.stored ?? this.refresh();
  }

  /** Null unless its match has ended, even if it has been closed since. A copy that shows that is not read again. */
  async finished(): Promise<StoredRoom | null> {
    const room = this.stored?.record.state.result
      ? this.stored
      : ((await this.refresh()) ?? (await this.#context.replays.finalRoom(this.id)));
    return room?.record.state.result ? room : null;
  }

  /** Whether a command with this key is in the copy as it is. */
  hasApplied(key: string): boolean {
    return this.#answers.get(digestOf(key)) !== null;
  }

  /** Puts a question to the game, about the copy as it is. `ask` may do what it likes with the table. */
  ask<Value>(action: string, seatId: string | null, ask: (table: Table, room: StoredRoom) => Value): Promise<Value> {
    const room = this.stored as StoredRoom;
    return this.#guarded(room, action, seatId, () => ask(this.#tableAt(room), room));
  }

  /** Takes in an entry that another process published. */
  hear(after: string, entry: string): Promise<void> {
    return this.#queue.run(async () => {
      if (this.stored?.head === after) this.#applyEntry(entry);
      else if (!entry.startsWith(`${this.stored?.head} `)) await this.#catchUp();
    });
  }

  /**
   * Applies a command once. Under a key that the room has seen, it gives the first answer again. With `onlyIf`, it is
   * refused as `STALE_TURN` unless that holds of the room that it would change.
   */
  commit(command: RoomCommand, key: string | null, onlyIf?: (room: StoredRoom) => boolean): Promise<Committed> {
    if (command.type === "act") return this.#queue.run(() => this.#commit(command, key, onlyIf));
    const commit: Commit = (full, also) => {
      const both = also ? (room: StoredRoom): boolean => also(room) && onlyIf?.(room) !== false : onlyIf;
      return this.#queue.run(() => this.#commit(full, key, both));
    };
    const committing = this.#context.withLoan(this, command, commit) ?? commit(command);
    return committing.then((answer) => this.#followUps.get(answer)?.then(() => answer) ?? answer);
  }

  /** For a command of the server's own, which the match cannot do without. If the game fails at it, the match pauses. */
  async commitOrPause(command: RoomCommand): Promise<Committed> {
    try {
      return await this.commit(command, null);
    } catch (error) {
      if (error instanceof GameUnavailable) return refusalFor(error);
      if (!(error instanceof GameFault)) throw error;
      this.#context.report(error);
      return this.pause("fault", { failed: command });
    }
  }

  /** Has a player leave their seat, or where they cannot, resign. False if that must wait, as for the room's game to come back. */
  async putOut(playerId: string): Promise<boolean> {
    const state = (await this.refresh())?.record.state;
    if (!state || state.result || seatOf(state, playerId) === null) return true;
    const outcome = await this.commitOrPause({
      type: state.phase === "lobby" || state.leavable ? "leaveSeat" : "resign",
      playerId,
    });
    if (!outcome.ok && outcome.code === "WRONG_PHASE" && this.stored?.record.state.phase !== state.phase)
      return this.putOut(playerId);
    return outcome.ok ? !this.stored?.record.state.paused : !["PAUSED", "NEWER_FORMAT"].includes(outcome.code);
  }

  /** Puts time that outages took back on the clock and the timers. False if there was none. */
  async giveTimeBack(): Promise<boolean> {
    const outages = await this.#context.heartbeat.outagesOf(this.id, this.stored?.record.state.game);
    const record = this.stored?.record;
    if (!record || withTimeBack(record, outages) === record) return false;
    return (await this.commit({ type: "giveTimeBack", outages }, null)).ok;
  }

  /** `since` is when the trouble began, if that was before now. */
  async pause(
    reason: Pause["reason"],
    { failed, since }: { failed?: RoomCommand; since?: number } = {},
  ): Promise<Committed> {
    const { heartbeat, now } = this.#context;
    const known = await heartbeat.outagesOf(this.id, this.stored?.record.state.game);
    const outages = since === undefined ? known : [...known, { from: since, to: now() }].sort(byStart);
    return this.commit({ type: "pause", reason, outages, failed }, null);
  }

  /** Run it on the copy, append the outcome, and only then move on and answer. If the copy was behind, catch up and repeat. */
  async #commit(command: RoomCommand, key: string | null, onlyIf?: (room: StoredRoom) => boolean): Promise<Committed> {
    const giveUpAt = (this.usedAt = clock.elapsed()) + LONGEST_CONTEST_MS;
    const id = key === null ? null : { digest: digestOf(key), length: key.length };
    for (let tries = 0; tries < 2 || clock.elapsed() < giveUpAt; tries++) {
      const before = this.stored;
      const { answer, proposal, error } = await this.#attempt(command, id, onlyIf);
      if (proposal && (await this.#append(proposal))) {
        const followUp = this.#moveOn(proposal);
        if (followUp) this.#followUps.set(answer, followUp);
        return answer;
      }
      if (proposal) this.#context.metrics.conflicts.inc();
      await this.#catchUp();
      const firstAnswer = id && this.#answers.get(id.digest);
      if (firstAnswer) return firstAnswer;
      // What stores nothing, such as a refusal or a fault, means something only from a copy that was current.
      if (proposal || this.stored !== before) continue;
      if (error) throw error;
      return answer;
    }
    throw new StoreUnavailable("Too many writers at once for a room");
  }

  #attempt(command: RoomCommand, key: Key | null, onlyIf?: (room: StoredRoom) => boolean): Attempt | Promise<Attempt> {
    const before = this.stored;
    if (before === null) return { answer: ROOM_NOT_FOUND };
    const firstAnswer = key && this.#answers.get(key.digest);
    if (firstAnswer) return { answer: firstAnswer };
    if (onlyIf?.(before) === false) return { answer: MOVED_ON };
    const action = command.type === "act" ? command.action.event : command.type;
    const { state, secret } = before.record;
    const seatId = seatOf(state, playerIdIn(command) ?? "");
    const run = (outages?: Outage[]): Promise<Attempt> =>
      this.#guarded(before, action, seatId, () => this.#run(before, command, key, outages)).catch(failedAttempt);
    // A bank, or rules that can ask for the time, must not see an outage that has yet to be given back.
    const seesTime = (secret.bank ?? secret.playTime) && command.type !== "giveTimeBack";
    if (!seesTime || state.turn === null || state.paused) return run();
    const { heartbeat } = this.#context;
    const known = heartbeat.knownOutagesOf(this.id, state.game);
    if (known) return run(known);
    const failed = (error: unknown): Attempt | Promise<Attempt> =>
      WAYS_OUT.includes(command.type) ? run() : failedAttempt(error);
    return heartbeat.outagesOf(this.id, state.game).then(run, failed);
  }

  #run(before: StoredRoom, command: RoomCommand, key: Key | null, outages?: Outage[]): Attempt {
    const { now, settings, space } = this.#context;
    const { state } = before.record;
    const at = now();
    const { author, sender } = originOf(command, state);
    const owed = outages && afterAllOutages(before.record, outages) !== before.record ? outages : undefined;
    const change = this.canPlay
      ? this.#tableAt(before).run(command, at, owed)
      : withoutGame(before.record, command, at);
    if (!change.ok) return { answer: change };
    const isWayOut = WAYS_OUT.includes(command.type);
    const refusal =
      author === "p" && !isWayOut ? this.#context.refuseCommand(this, playerIdIn(command) as string) : null;
    // A command that had nothing to do is still stored if it has a key, or a late copy of it might find something.
    if (change.record === before.record && (key === null || state.phase !== "lobby" || refusal || state.paused)) {
      return { answer: { ok: true, version: before.version, seatId: change.seatId } };
    }
    if (refusal) return { answer: refusal };
    if (space.isFull && !isWayOut) return failedAttempt(new StoreFull("The store is full"));
    const line = commandLine(command, seatOf(state, playerIdIn(command) ?? ""), owed);
    const receipt = key === null ? "" : key.digest + (change.seatId ?? "");
    const origin = { at, author, sender, keyLength: key?.length ?? 0, command: line, receipt };
    const proposal = nextEntry(this.id, before, change, origin, settings);
    const answer = { ok: true, version: proposal.room.version, seatId: change.seatId } as const;
    if (proposal.append.snapshot !== null) proposal.append.answers = this.#answers.batchWith(receipt, answer.version);
    const commandId = command.type === "act" && command.action.payload.commandId;
    if (proposal.step && typeof commandId === "string" && commandId.startsWith(ECHO))
      proposal.step.echo = { playerId: playerIdIn(command) as string, commandId };
    if (isWayOut) proposal.append.evenWhenFull = true;
    return { answer, proposal };
  }

  /** A game that was stopped may have got halfway, so its table is not used again. */
  #guarded<Value>(room: StoredRoom, action: string, seatId: string | null, work: () => Value): Promise<Value> {
    const call = { game: room.record.state.game, action, roomId: this.id, seatId, version: room.version };
    return this.#context.guard(call, () => {
      if (this.#isInGame) this.#table = null;
      this.#isInGame = true;
      const value = work();
      this.#isInGame = false;
      return value;
    });
  }

  #append({ room, append }: Proposal): Promise<boolean> {
    const send = (): Promise<boolean> => {
      // Until the store says yes, or is read again.
      this.isInDoubt = true;
      return this.#context.logs.append(append);
    };
    return this.#context.beforeAppend(this.id, this.stored, room)?.then(send) ?? send();
  }

  #moveOn({ room, append, step, events, receipt }: Proposal): Promise<unknown> | null {
    this.isInDoubt = false;
    this.confirmedAt = clock.elapsed();
    const before = this.stored;
    this.#answers.add(receipt, room.version, hasSnapshot(room));
    this.#moveTo(room, step);
    this.#context.expect(append.due);
    return this.#context.appended(this, before, events);
  }

  async #catchUp(): Promise<void> {
    this.usedAt = clock.elapsed();
    const reading = await this.#context.logs.read(this.id, this.stored);
    this.isInDoubt = false;
    if (reading === null) return this.isArchived ? undefined : this.#openArchived();
    if (reading.snapshot === null) return reading.entries.forEach((entry) => this.#applyEntry(entry));
    const answers = new Answers(reading.answers);
    const room = reading.entries.reduce((before, entry) => {
      const { room: after, receipt } = afterEntry(before, entry);
      answers.add(receipt, after.version, hasSnapshot(after));
      return after;
    }, decodeSnapshot(reading.snapshot));
    this.#answers = answers;
    this.#moveTo(room, null);
  }

  async #openArchived(): Promise<void> {
    const kept = await this.#context.replays.finalRoom(this.id);
    const wasClosed = (kept ?? this.stored) !== null && (await this.#context.wasClosed(this.id));
    const room = wasClosed ? null : kept;
    this.isArchived = room !== null;
    this.#answers = new Answers();
    if (room === null) {
      this.stored = null;
      this.observer?.vanished(wasClosed ? "closed" : "expired");
    } else if (room.head !== this.stored?.head) this.#moveTo(room, null);
  }

  #applyEntry(entry: string): void {
    const { room, step, receipt } = afterEntry(this.stored as StoredRoom, entry);
    this.#answers.add(receipt, room.version, hasSnapshot(room));
    this.#moveTo(room, step);
  }

  #moveTo(room: StoredRoom, step: Step | null): void {
    const before = this.stored;
    this.stored = room;
    if (before !== null) this.observer?.changed(before, step);
  }

  /** The table runs ahead of the store, so one whose record is not the stored one is thrown away. */
  #tableAt({ record }: StoredRoom): Table {
    if (this.#table?.record === record) return this.#table;
    const { game } = this;
    if (!game) throw unserved(record);
    return (this.#table = new Table(game, record));
  }
}

function failedAttempt(error: unknown): Attempt {
  return { answer: refusalFor(error), error };
}

function unserved({ state }: RoomRecord): GameUnavailable {
  return new GameUnavailable(
    `This room plays ${state.game}, which this server does not have, or has in an older version.`,
  );
}

/** All that can be done to a room with no help from its game. */
function withoutGame(record: RoomRecord, command: RoomCommand, now: number): Change {
  const held = command.type === "sit" ? seatOf(record.state, command.player.playerId) : null;
  const change = held === null ? intervene(record, command, now) : unchanged(record, held);
  if (change) return change;
  if (record.state.paused) return refuseWhilePaused(record.state.paused);
  throw unserved(record);
}
