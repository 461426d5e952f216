import type { BotRequest } from "#shared/engine/driver/bots.js";
import {
  type BotLimits,
  type BotPlayer,
  MEMORY_EVERY_MS,
  outOfMemory,
  type Choice,
  type Fault,
  fault,
} from "#cli/common/bots/bot-player.js";
import { type Launch, launchOf, syntaxErrorOf } from "./launch.js";
import { ProgramOutput, answerIn, gluedAnswerIn } from "./program-output.js";
import { RunningProgram } from "./running-program.js";
import type { Action } from "#shared/engine/protocol/state.js";

/** A program does not say when it is up, so its first move has this much more time. */
const START_MS = 5000;
/** Waiting that long in every match for a program that never answers would hold up a whole class. */
const MOST_SILENT_STARTS = 3;

const PROGRESS_MARKS = /^[.*·…|/\\\r\b-]+$/;

/** The move that a program is thinking about. */
interface Question {
  mayWait: boolean;
  lastPrinted?: string;
  /** An action at the end of that line. It is the answer if no other comes. */
  glued?: Action | null;
  settle(choice: Choice): void;
}

/** A bot in any language, which reads a line of JSON for each move and writes one. It is restarted after a fault. */
export class ProgramBot implements BotPlayer {
  readonly name: string;
  readonly file: string;
  readonly #limits: BotLimits;
  readonly #startMs: number;
  readonly #output: ProgramOutput;
  #launch: Launch | null = null;
  #program: RunningProgram | null = null;
  #question: Question | null = null;
  #lastingFault: Fault | null = null;
  #crash: Fault | null = null;
  #isStarting = true;
  #hasEverAnswered = false;
  #silentStarts = 0;
  #hasAnsweredPlainly = false;
  #memoryWatch: NodeJS.Timeout | undefined;

  constructor(name: string, file: string, limits: BotLimits, print: (line: string) => void, startMs = START_MS) {
    this.name = name;
    this.file = file;
    this.#limits = limits;
    this.#startMs = startMs;
    this.#output = new ProgramOutput((line) => print(`[${name}] ${line}`));
  }

  async prepare(): Promise<Fault | null> {
    this.#output.forgetErrors();
    if (this.#program === null) this.#lastingFault ??= await this.#start();
    return this.#lastingFault;
  }

  async choose(request: BotRequest): Promise<Choice> {
    const program = this.#program;
    if (program === null) return { fault: this.#crash ?? fault("exit", "was stopped") };
    const limitMs = this.#limits.timeout + (this.#isStarting ? this.#startMs : 0);
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#timeOut(limitMs), limitMs);
      const settle = (choice: Choice): void => {
        clearTimeout(timer);
        this.#question = null;
        resolve(choice);
      };
      this.#question = { mayWait: request.actions.length === 0, settle };
      program.write(JSON.stringify(request));
    });
  }

  explain(found: Fault): Fault {
    const errorOutput = this.#output.lastErrors;
    return errorOutput.length === 0 ? found : { ...found, errorOutput };
  }

  close(): void {
    clearInterval(this.#memoryWatch);
    this.#program?.stop();
    this.#program = null;
  }

  async #start(): Promise<Fault | null> {
    if (this.#launch === null) {
      this.#launch = await launchOf(this.file);
      const errors = syntaxErrorOf(this.#launch);
      errors?.forEach((line) => this.#output.showError(line));
      if (errors) return this.explain(fault("load", `did not load: ${errors.at(-1)}`));
    }
    const program: RunningProgram = new RunningProgram(this.#launch, {
      output: (line) => this.#program === program && this.#hear(line),
      errorOutput: (line) => (this.#program === program ? this.#output.showError(line) : this.#output.show(line)),
      ended: (code, signal) => this.#program === program && this.#fail(this.#exitFault(code, signal)),
    });
    this.#program = program;
    this.#isStarting = true;
    this.#memoryWatch = setInterval(async () => {
      if ((await program.memory()) > this.#limits.memory && this.#program === program)
        this.#fail(outOfMemory(this.#limits));
    }, MEMORY_EVERY_MS).unref();
    const error = await program.started;
    if (error === null) return null;
    this.close();
    const cause = error.code === "ENOENT" ? "is not installed" : `cannot be started (${error.code})`;
    return fault("load", `did not load: ${this.#launch.command} ${cause}`);
  }

  #hear(line: string): void {
    const question = this.#question;
    const action = answerIn(line);
    if (action === undefined || (action === null && !question?.mayWait)) {
      return this.#hearPrinting(line);
    }
    if (question === null) return this.#fail(fault("illegal", "wrote more than one action for a move"));
    this.#hasAnsweredPlainly = true;
    this.#answer(action);
  }

  /** `print(".", end="")` before an answer looks much like `print("weighing", action)`, which is none. */
  #hearPrinting(line: string): void {
    const question = this.#question;
    const found = gluedAnswerIn(line);
    const glued = found?.printed.trim() && (found.action !== null || question?.mayWait) ? found : undefined;
    const isItsHabit = this.#hasEverAnswered && !this.#hasAnsweredPlainly;
    if (question && glued && (isItsHabit || PROGRESS_MARKS.test(glued.printed))) {
      this.#output.show(glued.printed);
      return this.#answer(glued.action);
    }
    if (question && line.trim() !== "") [question.lastPrinted, question.glued] = [line, glued?.action];
    this.#output.show(line);
  }

  #answer(action: Action | null): void {
    this.#isStarting = false;
    this.#hasEverAnswered = true;
    this.#question?.settle({ action });
  }

  #timeOut(limitMs: number): void {
    if (this.#question?.glued !== undefined) return this.#answer(this.#question.glued);
    const printed = this.#question?.lastPrinted;
    const unheard = this.#hasEverAnswered ? "" : ". Does it read one line at a time, and flush its output?";
    const hint = printed === undefined ? unheard : `. Its last line is not an {event, payload} in JSON: ${printed}`;
    this.#fail(fault("hang", `hung: no answer within ${limitMs} ms${hint}`));
    if (!this.#hasEverAnswered && ++this.#silentStarts === MOST_SILENT_STARTS) this.#lastingFault = this.#crash;
  }

  #exitFault(code: number | null, signal: string | null): Fault {
    if (code === 0) return fault("exit", "exited with code 0 before the match was over");
    const how = signal === null ? `exited with code ${code}` : `was ended by ${signal}`;
    return fault("exit", [how, ...this.#output.lastErrors.slice(-1)].join(": "));
  }

  #fail(found: Fault): void {
    this.close();
    this.#crash = this.explain(found);
    this.#question?.settle({ fault: this.#crash });
  }
}
