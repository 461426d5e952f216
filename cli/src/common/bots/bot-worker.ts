import { getHeapStatistics } from "node:v8";
import { basename } from "node:path";
import { inspect } from "node:util";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type BotRequest, botTurn } from "#shared/engine/driver/bots.js";
import type { BotTurn } from "#shared/engine/driver/game.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import { importModule } from "#server/core/games/import-module.js";
import { type Choice, MOST_PRINTED, NO_MORE_PRINTED, fault, outOfMemory } from "./bot-player.js";

/** What the thread that runs someone's module says. */
export type WorkerMessage = Choice | { loaded: true } | { printed: string };

/** A module whose export is a bot, or with `botName`, an outside game that has it. */
export interface BotSource {
  file: string;
  botName?: string;
}

type UserBot = (turn: BotTurn) => unknown;

const port = parentPort as MessagePort;
const { file, botName, memory } = workerData as BotSource & { memory: number };
const tell = (message: WorkerMessage): void => port.postMessage(message);

/** Output goes down the same port as the moves, so none is lost when the thread is ended. */
function capturePrinting(): void {
  let room = MOST_PRINTED;
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    if (room > 0) {
      const text = typeof chunk === "string" ? chunk : Buffer.from(chunk).toString();
      tell({ printed: text.length < room ? text : `${text.slice(0, room)}\n${NO_MORE_PRINTED}` });
      room -= text.length;
    }
    const done = rest.at(-1);
    if (typeof done === "function") process.nextTick(done);
    return true;
  };
  process.stdout.write = write;
  process.stderr.write = write;
}

/** As on a server, a game's own bot that returns nothing makes the first legal move. */
async function loadFromGame(name: string): Promise<UserBot> {
  const { loadGame } = await import("#server/core/games/load.js");
  const { bots } = await loadGame(file);
  return async (turn) => (await bots[name]?.(turn)) ?? turn.actions[0];
}

async function loadModule(): Promise<UserBot> {
  const source = await readTextFile(file);
  if (!source.ok) throw new Error(source.message);
  const module = await importModule(file, source.text);
  if (typeof module === "function") return module as UserBot;
  const exported = Object(module) as Record<string, unknown>;
  if (typeof exported.default === "function") return exported.default as UserBot;
  const functions = Object.values(exported).filter((value) => typeof value === "function");
  if (functions.length === 1) return functions[0] as UserBot;
  throw new Error(`it exports ${functions.length} functions; export one, or make one the default`);
}

/** An error's message, with the line of the bot's file that it came from. */
function described(error: unknown): string {
  if (!(error instanceof Error)) return inspect(error);
  const line = /^:(\d+)/.exec(error.stack?.split(basename(file))[1] ?? "")?.[1];
  const message = error.message.split("\nRequire stack:")[0] as string;
  return `${message}${line === undefined || message.includes(file) ? "" : ` (line ${line})`}`;
}

async function choose(bot: UserBot, request: BotRequest): Promise<Choice> {
  const turn = botTurn(request);
  Math.random = turn.random;
  try {
    const answer = await bot(turn);
    if (getHeapStatistics().external_memory > memory * 2 ** 20) return { fault: outOfMemory({ memory }) };
    if ((answer ?? null) === null && request.actions.length === 0) return { action: null };
    const { event, payload } = Object(answer) as { event?: unknown; payload?: unknown };
    if (typeof event === "string") return { action: { event, payload: JSON.parse(JSON.stringify(payload ?? {})) } };
    return { fault: fault("illegal", `returned ${inspect(answer, { depth: 1 })}, which is not an {event, payload}`) };
  } catch (error) {
    return { fault: fault("throw", `threw: ${described(error)}`) };
  }
}

capturePrinting();
// Listening from the start keeps the thread alive through a top-level await that never settles.
let bot: UserBot;
port.on("message", (request: BotRequest) => void choose(bot, request).then(tell));
try {
  bot = await (botName === undefined ? loadModule() : loadFromGame(botName));
  tell({ loaded: true });
} catch (error) {
  tell({ fault: fault("load", `did not load: ${described(error)}`) });
}
