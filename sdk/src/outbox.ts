import { v4 as uuid } from "uuid";
import type { Answer } from "#shared/engine/protocol/messages.js";
import type { ClientEvents } from "./client-types.js";
import type { Transport } from "./transport.js";

/** The server answers within 3 s even when its store is down, so longer silence means that the connection is dead. */
const SILENCE_MS = 5000;
/** Well inside the ten minutes for which the server remembers a command's id. */
const GIVE_UP_MS = 5 * 60_000;
const TICK_MS = 100;
const RETRY_MS = 250;
const LONGEST_QUIET_WAIT_MS = 1000;

type Payload = Record<string, unknown> & { roomId?: string; commandId?: string };

interface PendingCommand {
  event: string;
  payload: Payload;
  lane: string;
  settle(answer: Answer): void;
  /** Told of each `UNAVAILABLE`, after which the command may have been applied or not. */
  doubt?(): void;
  attempts: number;
  /** The latest `UNAVAILABLE` on this connection, which is the answer if the command is given up. */
  refusal: Answer | null;
  /** When the next thing is to be done: to post it again, or to give its connection up for dead. */
  postAt: number;
  silentAt: number;
  giveUpAt: number;
  /** The same by the device's time. That can be set back, but the monotonic clock may stop while the device sleeps. */
  giveUpOn: number;
}

// Ids need only differ among one player's, and each is stored with its room, so they are kept short.
const commandIdPrefix = uuid().slice(0, 13);
let commandsMade = 0;

export function newCommandId(): string {
  return `${commandIdPrefix}-${(commandsMade++).toString(36)}`;
}

function unknownOutcome(message: string): Answer {
  return { ok: false, error: { code: "UNAVAILABLE", message } };
}

const CLOSED = unknownOutcome("The client was closed.");
const UNREACHABLE = unknownOutcome("The server could not be reached.");

/** Commands whose order matters share a lane: those for one room, or for the player. Words hold up no move. */
function laneOf(event: string, { roomId = "" }: Payload): string {
  if (event === "watchRooms" || event === "unwatchRooms") return "#lists";
  return event === "chat" || event === "reportPlayer" ? `#${event}` : roomId;
}

/**
 * Sends each event again, unchanged, until it has a definite answer. The next in its lane waits for that, or a resend
 * could land after a command that was meant to undo it.
 */
export class Outbox {
  readonly #transport: Transport;
  readonly #onResending: (refused: ClientEvents["resending"]) => void;
  readonly #lanes = new Map<string, PendingCommand[]>();
  #state: "paused" | "sending" | "closed" = "paused";
  /** One timer for all the commands, running only while there are any. */
  #clock: ReturnType<typeof setInterval> | null = null;

  constructor(transport: Transport, onResending: (refused: ClientEvents["resending"]) => void) {
    this.#onResending = onResending;
    this.#transport = transport;
  }

  /**
   * Takes the payload over, and gives it a `commandId` if it has none. `settle` runs before the connection's next
   * message is handled, which a promise could not ensure.
   */
  send(event: string, payload: Payload, settle: (answer: Answer) => void, doubt?: () => void): void {
    if (this.#state === "closed") return settle(CLOSED);
    payload.commandId ??= newCommandId();
    try {
      // A copy, so that a resend is the same whatever the caller has changed since.
      payload = JSON.parse(JSON.stringify(payload)) as Payload;
    } catch (error) {
      return settle({ ok: false, error: { code: "INVALID", message: `payload: ${(error as Error).message}` } });
    }
    const lane = laneOf(event, payload);
    const command = {
      event,
      payload,
      lane,
      settle,
      doubt,
      attempts: 0,
      refusal: null,
      postAt: Infinity,
      silentAt: Infinity,
      giveUpAt: performance.now() + GIVE_UP_MS,
      giveUpOn: Date.now() + GIVE_UP_MS,
    };
    const commands = this.#lanes.get(lane);
    if (commands) commands.push(command);
    else {
      this.#lanes.set(lane, [command]);
      this.#post(command);
    }
    this.#clock ??= setInterval(() => this.#tick(), TICK_MS);
  }

  resume(): void {
    this.#state = "sending";
    for (const command of this.#foremost()) this.#post(command);
  }

  pause(): void {
    if (this.#state === "sending") this.#state = "paused";
    for (const command of this.#foremost()) command.refusal = null;
  }

  close(): void {
    this.#state = "closed";
    const commands = [...this.#lanes.values()].flat();
    this.#lanes.clear();
    this.#tick();
    for (const { settle } of commands) settle(CLOSED);
  }

  #foremost(): PendingCommand[] {
    return [...this.#lanes.values()].map(([command]) => command as PendingCommand);
  }

  #tick(): void {
    const now = performance.now();
    for (const command of this.#foremost()) {
      if (now >= command.giveUpAt || Date.now() >= command.giveUpOn)
        this.#settle(command, command.refusal ?? UNREACHABLE);
      else if (now >= command.postAt) this.#post(command);
      else if (now >= command.silentAt && this.#state === "sending") this.#transport.replace();
    }
    if (this.#lanes.size > 0 || this.#clock === null) return;
    clearInterval(this.#clock);
    this.#clock = null;
  }

  #post(command: PendingCommand): void {
    if (this.#state !== "sending") return;
    const attempt = ++command.attempts;
    command.postAt = Infinity;
    command.silentAt = performance.now() + SILENCE_MS;
    this.#transport.send(command.event, command.payload, (answer: Answer) => {
      if (attempt !== command.attempts || this.#lanes.get(command.lane)?.[0] !== command) return;
      const wait = waitBeforeResending(command, answer);
      if (answer.ok || wait === null) return this.#settle(command, answer);
      // The rest of its lane would have to wait as long.
      if (wait > SILENCE_MS)
        return this.#settle(command, unknownOutcome(`${answer.error.message} An earlier try may have gone through.`));
      command.postAt = performance.now() + wait;
      command.silentAt = Infinity;
      if (answer.error.code !== "UNAVAILABLE") return;
      command.refusal = answer;
      command.doubt?.();
      this.#onResending({ event: command.event, roomId: command.payload.roomId, error: answer.error });
    });
  }

  #settle(command: PendingCommand, answer: Answer): void {
    const commands = this.#lanes.get(command.lane) ?? [];
    commands.shift();
    if (commands[0]) this.#post(commands[0]);
    else this.#lanes.delete(command.lane);
    command.settle(answer);
  }
}

function waitBeforeResending({ event, attempts }: PendingCommand, answer: Answer): number | null {
  if (answer.ok) return null;
  const { code, retryAfterMs = RETRY_MS } = answer.error;
  if (code === "UNAVAILABLE") return Math.min(RETRY_MS * attempts, LONGEST_QUIET_WAIT_MS);
  if (code !== "RATE_LIMITED") return null;
  // Being told to slow down says nothing of what became of an earlier attempt.
  if (attempts > 1) return retryAfterMs;
  return event !== "chat" && retryAfterMs <= LONGEST_QUIET_WAIT_MS ? retryAfterMs : null;
}
