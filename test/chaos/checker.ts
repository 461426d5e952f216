// Judges a chaos run from what the clients saw and what Redis holds. It shares no code with the server, and applies
// patches with another JSON Patch library.
import { isDeepStrictEqual } from "node:util";
import jsonPatch from "fast-json-patch";
import type { History, SentCommand } from "./history.js";
import { type StoredLog, entriesOf } from "./stored-logs.js";

export function emptyVerdict() {
  const none = (): string[] => [];
  return {
    lost: none(),
    doubled: none(),
    refusedYetApplied: none(),
    neverAnswered: none(),
    wrongViews: none(),
    wrongTimes: none(),
    refusedTokens: none(),
    wrongRatings: none(),
  };
}

export type Verdict = ReturnType<typeof emptyVerdict>;

/** The entries that the server makes by itself. In the lobby of a quick match it makes others too. */
const OF_THE_CLOCK = ["timedOut", "clockExtended", "hostChanged"];
/** Heirlooms tells these to some seats alone. */
const PRIVATE_EVENTS = ["drew", "glimpsed"];
const TICK_MS = 100;
/** Between this machine's clock and a server's reading of it through Redis. */
const CLOCK_TOLERANCE_MS = 2000;

function isOfTheClock(event: any): boolean {
  return OF_THE_CLOCK.includes(event?.type) || (event?.type === "aborted" && event.by === "clock");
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
  readonly checked = { seatViews: 0, ticks: 0 };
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
      if (!state.quickMatch && !this.#history.roomIds.has(roomId)) {
        this.verdict.doubled.push(`${roomId} answers no createRoom`);
      }
      for (const held of views.get(roomId) ?? []) {
        const isViewRight = !seatViews || isDeepStrictEqual(held.view, seatViews[held.seatId ?? ""] ?? null);
        if (held.version === log.diffs.length && isDeepStrictEqual(held.state, state) && isViewRight) continue;
        this.verdict.wrongViews.push(`a viewer of ${roomId} at ${held.version}, with the store at ${log.diffs.length}`);
      }
    }
    for (const roomId of new Set([...this.#history.roomIds, ...views.keys()])) {
      if (!this.endings.has(roomId)) this.verdict.lost.push(`room ${roomId}`);
    }
  }

  /** Gives the command that was answered with each version. */
  #checkAnswers({ roomId, diffs, applied }: StoredLog, commands: SentCommand[]): Map<number, SentCommand> {
    const { lost, doubled, refusedYetApplied, neverAnswered } = this.verdict;
    const claims = new Map<number, SentCommand>();
    for (const command of commands) {
      const { playerId, commandId, event, answers, shown } = command;
      const name = `${event} ${commandId} in ${roomId}`;
      const appliedAt = applied.get(playerId + JSON.stringify(commandId));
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
    for (const { version, patch, events } of diffs) {
      const before = { phase: state.phase, tick: state.board?.tick, deadline: state.turn?.deadline };
      jsonPatch.applyPatch(state, patch, true);
      const name = `version ${version} of ${roomId} (${events[0]?.type})`;
      const command = claims.get(version);
      const ticks = before.tick === undefined ? 0 : state.board.tick - before.tick;
      if (ticks < 0 || ticks > (command ? 0 : 1)) this.verdict.doubled.push(`${name} holds ${ticks} ticks`);
      const isTheServers = isOfTheClock(events[0]) || (state.quickMatch && before.phase === "lobby");
      if (!command && ticks === 0 && !isTheServers) this.verdict.doubled.push(`${name} answers no command`);

      const deadline = state.turn?.deadline;
      if (!command || !deadline || deadline === before.deadline) continue;
      const begun = deadline - state.options.turnSeconds * 1000;
      if (begun < command.sentAt - CLOCK_TOLERANCE_MS || begun > command.answeredAt + CLOCK_TOLERANCE_MS) {
        this.verdict.wrongTimes.push(`${name} started a clock ${begun - command.sentAt} ms after it was sent`);
      }
    }
    if (state.result?.reason === "time" && state.board.tick * TICK_MS !== state.options.seconds * 1000) {
      this.verdict.wrongTimes.push(`${roomId} ended after ${state.board.tick} ticks`);
    }
    return state;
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
