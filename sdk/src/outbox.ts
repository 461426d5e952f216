import type { Answer } from "#shared/protocol/messages.js";
import type { Line } from "./line.js";

/** The server answers within 3 s even when its store is down, so longer silence means that the link is dead. */
const SILENCE_MS = 5000;
/** Well inside the ten minutes for which the server remembers a command's id. */
const GIVE_UP_MS = 5 * 60_000;
const TICK_MS = 100;
const RETRY_MS = 250;
const LONGEST_QUIET_WAIT_MS = 1000;

type Payload = Record<string, unknown> & { roomId?: string; commandId?: string };

interface Letter {
  event: string;
  json: string;
  lane: string;
  settle(answer: Answer): void;
  attempts: number;
  /** When the next thing is to be done: to post it again, or to give its link up for dead. */
  postAt: number;
  silentAt: number;
  giveUpAt: number;
}

// `crypto.randomUUID` is missing from pages served over plain HTTP.
const commandIdPrefix = Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
let commandsMade = 0;

export function newCommandId(): string {
  return `${commandIdPrefix}-${(commandsMade++).toString(36)}`;
}

function unknownOutcome(message: string): Answer {
  return { ok: false, error: { code: "UNAVAILABLE", message } };
}

const CLOSED = unknownOutcome("The client was closed.");
const UNREACHABLE = unknownOutcome("The server could not be reached.");

/** Commands whose order matters share a lane: those for one room, or for the player. Chat holds up no move. */
function laneOf(event: string, { roomId = "" }: Payload): string {
  return event === "chat" ? "#chat" : roomId;
}

/**
 * Sends each event again, unchanged, until it has a definite answer. The next in its lane waits for that, or a resend
 * could land after a command that was meant to undo it.
 */
export class Outbox {
  readonly #line: Line;
  readonly #lanes = new Map<string, Letter[]>();
  #state: "paused" | "sending" | "closed" = "paused";
  /** One timer for all the letters, running only while there are any. */
  #clock: ReturnType<typeof setInterval> | null = null;

  constructor(line: Line) {
    this.#line = line;
  }

  /**
   * Takes the payload over, and gives it a `commandId` if it has none. `settle` runs before the connection's next
   * message is handled, which a promise could not ensure.
   */
  send(event: string, payload: Payload, settle: (answer: Answer) => void): void {
    if (this.#state === "closed") return settle(CLOSED);
    payload.commandId ??= newCommandId();
    let json: string;
    try {
      json = JSON.stringify([event, payload]);
    } catch (error) {
      return settle({ ok: false, error: { code: "INVALID", message: `payload: ${(error as Error).message}` } });
    }
    const lane = laneOf(event, payload);
    const letter = {
      event,
      json,
      lane,
      settle,
      attempts: 0,
      postAt: Infinity,
      silentAt: Infinity,
      giveUpAt: Date.now() + GIVE_UP_MS,
    };
    const letters = this.#lanes.get(lane);
    if (letters) letters.push(letter);
    else {
      this.#lanes.set(lane, [letter]);
      this.#post(letter);
    }
    this.#clock ??= setInterval(() => this.#tick(), TICK_MS);
  }

  resume(): void {
    this.#state = "sending";
    for (const letter of this.#foremost()) this.#post(letter);
  }

  pause(): void {
    if (this.#state === "sending") this.#state = "paused";
  }

  close(): void {
    this.#state = "closed";
    const letters = [...this.#lanes.values()].flat();
    this.#lanes.clear();
    this.#tick();
    for (const { settle } of letters) settle(CLOSED);
  }

  #foremost(): Letter[] {
    return [...this.#lanes.values()].map(([letter]) => letter as Letter);
  }

  #tick(): void {
    const now = Date.now();
    for (const letter of this.#foremost()) {
      if (now >= letter.giveUpAt) this.#settle(letter, UNREACHABLE);
      else if (now >= letter.postAt) this.#post(letter);
      else if (now >= letter.silentAt && this.#state === "sending") this.#line.replace();
    }
    if (this.#lanes.size > 0 || this.#clock === null) return;
    clearInterval(this.#clock);
    this.#clock = null;
  }

  #post(letter: Letter): void {
    if (this.#state !== "sending") return;
    const attempt = ++letter.attempts;
    letter.postAt = Infinity;
    letter.silentAt = Date.now() + SILENCE_MS;
    this.#line.send(letter.json, (answer: Answer) => {
      if (attempt !== letter.attempts || this.#lanes.get(letter.lane)?.[0] !== letter) return;
      const wait = waitBeforeResending(letter, answer);
      if (wait === null) return this.#settle(letter, answer);
      letter.postAt = Date.now() + wait;
      letter.silentAt = Infinity;
    });
  }

  #settle(letter: Letter, answer: Answer): void {
    const letters = this.#lanes.get(letter.lane) ?? [];
    letters.shift();
    if (letters[0]) this.#post(letters[0]);
    else this.#lanes.delete(letter.lane);
    letter.settle(answer);
  }
}

function waitBeforeResending({ event, attempts }: Letter, answer: Answer): number | null {
  if (answer.ok) return null;
  const { code, retryAfterMs = RETRY_MS } = answer.error;
  if (code === "UNAVAILABLE") return Math.min(RETRY_MS * attempts, LONGEST_QUIET_WAIT_MS);
  if (code !== "RATE_LIMITED") return null;
  // Being told to slow down says nothing of what became of an earlier attempt.
  if (attempts > 1) return retryAfterMs;
  return event !== "chat" && retryAfterMs <= LONGEST_QUIET_WAIT_MS ? retryAfterMs : null;
}
