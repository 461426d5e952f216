// Judges a chaos run from what the clients saw and what the store holds. It shares no code with the server, and applies
// patches with another JSON Patch library.
import { isDeepStrictEqual } from "node:util";
import jsonPatch from "fast-json-patch";
import type { History, SentCommand } from "./history.js";
import { digestOf } from "../support/receipts.js";
import { type StoredLog, entriesOf } from "./stored-logs.js";

export function emptyVerdict() {
  const none = (): string[] => [];
  return {
    lost: none(),
    doubled: none(),
    refusedYetApplied: none(),
    neverAnswered: none(),
    removed: none(),
    endedWithoutCause: none(),
    stillPaused: none(),
    timedOutEarly: none(),
    wrongViews: none(),
    wrongTimes: none(),
    refusedTokens: none(),
    wrongRatings: none(),
  };
}

export type Verdict = ReturnType<typeof emptyVerdict>;

/** The entries that the server makes by itself. In the lobby of a quick match it makes others too. */
const OF_THE_SERVER = ["timedOut", "clockExtended", "hostChanged", "paused", "resumed", "halted"];
/** These move a deadline, and begin no turn. */
const GIVES_TIME = ["clockExtended", "paused", "resumed"];
/** Each of these takes days, or a moderator. */
const NO_CAUSE = ["fault", "unserved", "limit", "abandoned"];
/** Heirlooms tells these to some seats alone. */
const PRIVATE_EVENTS = ["drew", "glimpsed"];
const TICK_MS = 100;
/** Between this machine's clock and a server's reading of it through Redis. */
const CLOCK_TOLERANCE_MS = 2000;
/** A server does not notice a shorter outage, and owes no time for it. */
const SHORTEST_OUTAGE_MS = 1500;
/** A signal takes a moment to stop a process. */
const OUTAGE_TOLERANCE_MS = 250;

function isTimeOut(event: any): boolean {
  return event?.type === "timedOut" || (event?.type === "aborted" && event.by === "clock");
}

function byRoom<Item extends { roomId: string }>(items: Item[]): Map<string, Item[]> {
  const rooms = new Map<string, Item[]>();
  for (const item of items) (rooms.get(item.roomId) ?? rooms.set(item.roomId, []).get(item.roomId)!).push(item);
  return rooms;
}

export class Checker {
  readonly verdict = emptyVerdict();
  /** The last state of each room. */
  readonly endings = new Map<string, any>();
  readonly checked = { seatViews: 0, ticks: 0, timeOuts: 0, pauses: 0 };
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
  }

  async judge(logs: AsyncIterable<StoredLog>) {
    const [commands, views] = [byRoom(this.#history.commands), byRoom(this.#history.views)];
    for await (const log of logs) {
      const { roomId } = log;
      const claims = this.#checkAnswers(log, commands.get(roomId) ?? []);
      const state = this.#checkEntries(log, claims);
      const seatViews = this.#checkPrivateParts(log, claims) ?? log.views;
      this.endings.set(roomId, state);
      if (state.paused) this.verdict.stillPaused.push(`${roomId} (${state.paused.reason})`);
      if (NO_CAUSE.includes(state.result?.reason))
        this.verdict.endedWithoutCause.push(`${roomId} (${state.result.reason})`);
      if (!state.quickMatch && !this.#history.roomIds.has(roomId)) {
        this.verdict.doubled.push(`${roomId} (${state.game}) answers no createRoom`);
      }
      for (const held of views.get(roomId) ?? []) {
        const isViewRight = !seatViews || isDeepStrictEqual(held.view, seatViews[held.seatId ?? ""] ?? null);
        if (held.version === log.diffs.length && isDeepStrictEqual(held.state, state) && isViewRight) continue;
        this.verdict.wrongViews.push(`a viewer of ${roomId} at ${held.version}, with the store at ${log.diffs.length}`);
      }
    }
    for (const roomId of new Set([...this.#history.roomIds, ...views.keys()])) {
      if (!this.endings.has(roomId)) this.verdict.removed.push(roomId);
    }
  }

  /** Gives the command that was answered with each version. */
  #checkAnswers({ roomId, diffs, applied }: StoredLog, commands: SentCommand[]): Map<number, SentCommand> {
    const { lost, doubled, refusedYetApplied, neverAnswered } = this.verdict;
    const claims = new Map<number, SentCommand>();
    for (const command of commands) {
      const { playerId, commandId, event, answers, shown } = command;
      const name = `${event} ${commandId} in ${roomId}`;
      const appliedAt = applied.get(digestOf(playerId, commandId));
      const versions = new Set(answers.flatMap((answer) => (answer.ok ? [answer.version] : [])));
      // The SDK gives up after five minutes, which leaves the outcome open.
      const isOpen = answers.some((answer) => !answer.ok && answer.error.code === "UNAVAILABLE");
      if (isOpen) neverAnswered.push(name);
      if (isOpen && appliedAt !== undefined) claims.set(appliedAt, command);
      if (isOpen) continue;
      if (versions.size === 0 && appliedAt !== undefined) refusedYetApplied.push(name);
      if (versions.size > 1) doubled.push(`${name} was answered with versions ${[...versions]}`);
      if (answers[0]?.ok && answers.some(({ ok }) => !ok)) doubled.push(`${name} was judged afresh when sent again`);
      for (const version of versions) {
        const diff = diffs[version - 1];
        const events = shown?.events?.filter(({ type }: any) => !PRIVATE_EVENTS.includes(type));
        const isAsShown = !events || isDeepStrictEqual(events, diff?.events);
        if (!diff || claims.has(version) || appliedAt !== version || !isAsShown) {
          lost.push(`${name} is not at version ${version}`);
        }
        claims.set(version, command);
      }
    }
    return claims;
  }

  /** Whatever no answer or clock accounts for was applied a second time, or in spite of a refusal. */
  #checkEntries({ roomId, opening: state, diffs }: StoredLog, claims: Map<number, SentCommand>) {
    let turnBegun = NaN;
    for (const { version, patch, events } of diffs) {
      const before = { phase: state.phase, tick: state.board?.tick, ...state.turn };
      jsonPatch.applyPatch(state, patch, true);
      const type = events[0]?.type ?? "no event";
      const name = `version ${version} of ${roomId} (${type})`;
      const command = claims.get(version);
      const ticks = before.tick === undefined ? 0 : state.board.tick - before.tick;
      if (ticks < 0 || ticks > (command ? 0 : 1)) this.verdict.doubled.push(`${name} holds ${ticks} ticks`);
      const isTheServers =
        OF_THE_SERVER.includes(type) || isTimeOut(events[0]) || (state.quickMatch && before.phase === "lobby");
      if (!command && ticks === 0 && !isTheServers)
        this.verdict.doubled.push(`${name} answers no command: ${JSON.stringify(patch).slice(0, 300)}`);

      if (type === "paused") this.checked.pauses++;

      const deadline = state.turn?.deadline;
      const turnMs = state.options.turnSeconds * 1000;
      // A move that comes just after an outage gives the time back itself, with no event of its own.
      const givesTime =
        GIVES_TIME.includes(type) || (command && state.turn?.number === before.number && deadline > before.deadline);
      const begun = deadline && deadline !== before.deadline && !givesTime ? deadline - turnMs : null;
      if (before.deadline && isTimeOut(events[0])) {
        this.checked.timeOuts++;
        const had = this.#timeToPlay(state.game, turnBegun, Math.min(before.deadline, begun ?? Infinity));
        if (!(had >= turnMs)) this.verdict.timedOutEarly.push(`${name} came after ${had} ms of ${turnMs}`);
      }
      turnBegun = begun ?? turnBegun;
      if (!command || begun === null) continue;
      if (begun < command.sentAt - CLOCK_TOLERANCE_MS || begun > command.answeredAt + CLOCK_TOLERANCE_MS) {
        this.verdict.wrongTimes.push(`${name} started a clock ${begun - command.sentAt} ms after it was sent`);
      }
    }
    if (state.result?.reason === "time" && state.board.tick * TICK_MS !== state.options.seconds * 1000) {
      this.verdict.wrongTimes.push(`${roomId} ended after ${state.board.tick} ticks`);
    }
    return state;
  }

  /** The time between two moments, less the outages. */
  #timeToPlay(game: string, begun: number, ended: number): number {
    let ms = ended - begun;
    for (const { from, to, game: only = game } of this.#history.outages) {
      if (only !== game || to - from < SHORTEST_OUTAGE_MS + OUTAGE_TOLERANCE_MS) continue;
      ms -= Math.max(0, Math.min(to, ended) - Math.max(from + OUTAGE_TOLERANCE_MS, begun));
    }
    return ms;
  }

  /** Checks what each seat was shown, and that each setting of a timer fired once, when due. Gives the last views. */
  #checkPrivateParts({ roomId, head }: StoredLog, claims: Map<number, SentCommand>) {
    const copy = this.#history.copies.get(roomId)?.find((fields) => fields.head === head && "0" in fields);
    if (!copy) return undefined;
    const secret: any = {};
    let lastFired = -Infinity;
    for (const [version, { at, shown, secretPatch }] of entriesOf(copy).entries()) {
      const due = secret.timers?.tick?.due;
      const patch = JSON.parse(secretPatch).filter(({ path }: any) => /^\/(views|timers)/.test(path));
      jsonPatch.applyPatch(secret, patch, true);
      if (due !== undefined && shown.includes('"/board/tick"')) {
        this.checked.ticks++;
        if (!(at >= due && due >= lastFired + TICK_MS)) {
          this.verdict.wrongTimes.push(`version ${version} of ${roomId} fired a timer early, or again`);
        }
        lastFired = due;
      }
      const seen = claims.get(version)?.shown;
      if (!seen || !secret.views) continue;
      this.checked.seatViews++;
      if (!isDeepStrictEqual(seen.view, secret.views[seen.seatId!])) {
        this.verdict.wrongViews.push(`${seen.seatId} of ${roomId} had a wrong view at version ${version}`);
      }
    }
    return secret.views ?? {};
  }
}
