import { Worker } from "node:worker_threads";
import { plainLine } from "#shared/engine/core/text.js";
import type { BotRequest } from "#shared/engine/driver/bots.js";
import type { BotSource, WorkerMessage } from "./bot-worker.js";
import {
  type Choice,
  type BotLimits,
  type BotPlayer,
  MEMORY_EVERY_MS,
  outOfMemory,
  type Fault,
  fault,
} from "./bot-player.js";
import { threadModule } from "#server/core/bots/thread-module.js";

const LEAST_LOAD_MS = 30_000;

type Reply = Exclude<WorkerMessage, { printed: string }>;

/** Someone's own bot, in a thread of its own, which is started again after a hang or a crash. */
export class ThreadBot implements BotPlayer {
  readonly name: string;
  readonly file?: string;
  readonly #source: BotSource;
  readonly #limits: BotLimits;
  readonly #print: (line: string) => void;
  #worker: Worker | null = null;
  #loadFault: Fault | null = null;
  #crash: Fault | null = null;
  #settle: ((reply: Reply) => void) | null = null;

  /** `print` gets each line that the module writes to its console. */
  constructor(name: string, source: BotSource, limits: BotLimits, print: (line: string) => void) {
    this.name = name;
    if (source.botName === undefined) this.file = source.file;
    this.#source = source;
    this.#limits = limits;
    this.#print = print;
  }

  async prepare(): Promise<Fault | null> {
    if (this.#worker !== null || this.#loadFault !== null) return this.#loadFault;
    this.#start();
    const reply = await this.#reply(Math.max(LEAST_LOAD_MS, this.#limits.timeout));
    if (!("fault" in reply)) return null;
    this.close();
    const { kind, reason } = reply.fault;
    return (this.#loadFault = fault("load", kind === "load" ? reason : `did not load: it ${reason}`));
  }

  async choose(request: BotRequest): Promise<Choice> {
    if (this.#worker === null) return { fault: this.#crash ?? fault("exit", "was stopped") };
    this.#worker.postMessage(request);
    // A thread's limit covers only its heap. What the process gains while this bot thinks is taken to be its own.
    const most = process.memoryUsage.rss() + this.#limits.memory * 2 ** 20;
    const watch = setInterval(
      () => process.memoryUsage.rss() > most && this.#fail(outOfMemory(this.#limits)),
      MEMORY_EVERY_MS,
    );
    const choice = (await this.#reply(this.#limits.timeout).finally(() => clearInterval(watch))) as Choice;
    if ("fault" in choice && choice.fault.kind === "memory") this.#fail(choice.fault);
    return choice;
  }

  close(): void {
    this.#worker?.unref();
    void this.#worker?.terminate();
    this.#worker = null;
  }

  #start(): void {
    const { url, execArgv } = threadModule("bot-worker", import.meta.url);
    const worker = new Worker(url, {
      execArgv,
      workerData: { ...this.#source, memory: this.#limits.memory },
      resourceLimits: { maxOldGenerationSizeMb: this.#limits.memory },
      stdout: true,
    });
    this.#worker = worker;
    this.#crash = null;
    worker.on("message", (message: WorkerMessage) => {
      if (this.#worker !== worker) return;
      if (!("printed" in message)) return this.#settle?.(message);
      for (const line of message.printed.trimEnd().split("\n")) this.#print(`[${this.name}] ${plainLine(line)}`);
    });
    worker.on("error", (error: unknown) => {
      const cause = error instanceof Error ? error.message : String(error);
      const isFull = (error as NodeJS.ErrnoException | null)?.code === "ERR_WORKER_OUT_OF_MEMORY";
      if (this.#worker === worker) this.#fail(isFull ? outOfMemory(this.#limits) : fault("throw", `crashed: ${cause}`));
    });
    worker.on("exit", (code) => {
      if (this.#worker === worker) this.#fail(fault("exit", `exited with code ${code}`));
    });
  }

  #fail(crash: Fault): void {
    this.close();
    this.#crash = crash;
    this.#settle?.({ fault: crash });
  }

  #reply(limitMs: number): Promise<Reply> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#fail(fault("hang", `hung: no answer within ${limitMs} ms`)), limitMs);
      this.#settle = (reply) => {
        clearTimeout(timer);
        this.#settle = null;
        resolve(reply);
      };
    });
  }
}
