import { plainLine } from "#shared/engine/core/text.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { MOST_PRINTED, NO_MORE_PRINTED } from "#cli/common/bots/bot-player.js";

const MOST_TRIES = 20;
const KEPT_LINES = 10;
const LONGEST_KEPT_LINE = 200;

/** The action that a line holds, or null for the line `null`. Undefined for any other, which is only printing. */
export function answerIn(line: string): Action | null | undefined {
  const text = line.trim();
  if (text === "null") return null;
  if (!text.startsWith("{")) return undefined;
  try {
    const { event, payload } = JSON.parse(text) as Partial<Action>;
    return typeof event === "string" ? { event, payload: payload ?? {} } : undefined;
  } catch {
    return undefined;
  }
}

/** An answer at the end of a line, after something that was printed with no line ending of its own. */
export function gluedAnswerIn(line: string): { printed: string; action: Action | null } | undefined {
  for (const { index } of [...line.matchAll(/\{\s*"|null\s*$/g)].slice(0, MOST_TRIES)) {
    const action = answerIn(line.slice(index));
    if (action !== undefined) return { printed: line.slice(0, index), action };
  }
  return undefined;
}

/** What a program prints beside its answers. It is passed on, up to a limit, and the end of its errors is kept. */
export class ProgramOutput {
  readonly #print: (line: string) => void;
  #room = MOST_PRINTED;
  #errors: string[] = [];

  constructor(print: (line: string) => void) {
    this.#print = print;
  }

  get lastErrors(): string[] {
    return this.#errors.map(indented);
  }

  show(line: string): void {
    if (this.#room <= 0) return;
    this.#print(indented(line.slice(0, this.#room)));
    this.#room -= line.length + 1;
    if (this.#room <= 0) this.#print(NO_MORE_PRINTED);
  }

  showError(line: string): void {
    this.show(line);
    if (line.trim() !== "") this.#errors = [...this.#errors, line.slice(0, LONGEST_KEPT_LINE)].slice(-KEPT_LINES);
  }

  forgetErrors(): void {
    this.#errors = [];
  }
}

/** A traceback points at a column, so the indent stays. */
function indented(line: string): string {
  return (/^ */.exec(line)?.[0] ?? "") + plainLine(line);
}
