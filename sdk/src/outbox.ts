import type { Socket } from "socket.io-client";
import type { Answer } from "#shared/protocol/messages.js";

/** The server answers within 3 s even when its store is down, so longer silence means that the link is dead. */
const SILENCE_MS = 5000;
/** Well inside the ten minutes for which the server remembers a command's id. */
const GIVE_UP_MS = 5 * 60_000;
const RETRY_MS = 250;
const LONGEST_QUIET_WAIT_MS = 1000;

interface Letter {
  event: string;
  payload: object;
  settle(answer: Answer): void;
  attempts: number;
  timer?: ReturnType<typeof setTimeout>;
  giveUpTimer: ReturnType<typeof setTimeout>;
}

function unknownOutcome(message: string): Answer {
  return { ok: false, error: { code: "UNAVAILABLE", message } };
}

/** Sends each event again, unchanged, until it has a definite answer. */
export class Outbox {
  readonly #socket: Socket;
  readonly #letters = new Set<Letter>();
  #state: "paused" | "sending" | "closed" = "paused";

  constructor(socket: Socket) {
    this.#socket = socket;
  }

  /** `settle` runs before the connection's next message is handled, which a promise could not ensure. */
  send(event: string, payload: object, settle: (answer: Answer) => void): void {
    const giveUp = (): void => this.#settle(letter, unknownOutcome("The server could not be reached."));
    const letter: Letter = { event, payload, settle, attempts: 0, giveUpTimer: setTimeout(giveUp, GIVE_UP_MS) };
    this.#letters.add(letter);
    if (this.#state === "sending") this.#post(letter);
    else if (this.#state === "closed") this.close();
  }

  resume(): void {
    this.#state = "sending";
    for (const letter of this.#letters) this.#post(letter);
  }

  pause(): void {
    if (this.#state === "sending") this.#state = "paused";
    for (const letter of this.#letters) clearTimeout(letter.timer);
  }

  close(): void {
    this.#state = "closed";
    for (const letter of this.#letters) this.#settle(letter, unknownOutcome("The client was closed."));
  }

  #post(letter: Letter): void {
    const attempt = ++letter.attempts;
    clearTimeout(letter.timer);
    letter.timer = setTimeout(() => this.#socket.io.engine.close(), SILENCE_MS);
    this.#socket.emit(letter.event, letter.payload, (answer: Answer) => {
      if (attempt !== letter.attempts || !this.#letters.has(letter)) return;
      const wait = waitBeforeResending(letter, answer);
      if (wait === null) return this.#settle(letter, answer);
      clearTimeout(letter.timer);
      letter.timer = setTimeout(() => this.#post(letter), wait);
    });
  }

  #settle(letter: Letter, answer: Answer): void {
    clearTimeout(letter.timer);
    clearTimeout(letter.giveUpTimer);
    this.#letters.delete(letter);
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
