import { type BotRequest, botTurn } from "#shared/engine/driver/bots.js";
import type { Bot } from "#shared/engine/driver/game.js";
import { plainLine } from "#shared/engine/core/text.js";
import type { Action } from "#shared/engine/protocol/state.js";

/** Why a bot forfeits. */
export interface Fault {
  kind: "load" | "throw" | "hang" | "exit" | "illegal" | "memory";
  reason: string;
  /** The last lines that a program wrote to standard error in that match. */
  errorOutput?: string[];
}

/** How many characters of a bot's own printing are shown. */
export const MOST_PRINTED = 100_000;
export const NO_MORE_PRINTED = "(No more of its output is shown.)";

/** A bot's answer in one turn. With no legal action it may wait, which is null. */
export type Choice = { action: Action | null } | { fault: Fault };

/** A bot that has entered: one of the game's own, or someone's module or program. */
export interface BotPlayer {
  readonly name: string;
  /** Its own file, if it has one. */
  readonly file?: string;
  /** Gets ready for a match, or says why it cannot play. */
  prepare(): Promise<Fault | null>;
  choose(request: BotRequest): Choice | Promise<Choice>;
  /** Adds what the bot knows to a fault that was found in its move. */
  explain?(fault: Fault): Fault;
  close(): void;
}

/** A bot that comes with Duskhall. It is trusted, and runs in this thread. */
export function builtInBot(name: string, bot: Bot): BotPlayer {
  return {
    name,
    prepare: () => Promise.resolve(null),
    choose: (request) => ({ action: bot(botTurn(request)) ?? null }),
    close: () => {},
  };
}

/** The fault of a move that the rules refused. */
export function illegalMove(
  bot: BotPlayer,
  { event }: Action,
  { code, message }: { code: string; message: string },
): Fault {
  const found = fault("illegal", `made an illegal move, ${event} (${code}: ${message})`);
  return bot.explain?.(found) ?? found;
}

/** What a module or a program may take: milliseconds for a move, and megabytes. */
export interface BotLimits {
  timeout: number;
  memory: number;
}

/** How often a bot's memory is looked at. */
export const MEMORY_EVERY_MS = 100;

export function outOfMemory({ memory }: Pick<BotLimits, "memory">): Fault {
  return fault("memory", `took more than ${memory} MB of memory (--memory)`);
}

const LONGEST_REASON = 300;

/** A fault whose reason, which may hold a bot's own words, is one short plain line. */
export function fault(kind: Fault["kind"], reason: string): Fault {
  const line = plainLine(reason);
  return { kind, reason: line.length > LONGEST_REASON ? `${line.slice(0, LONGEST_REASON)}…` : line };
}
