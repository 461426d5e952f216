import type { Line } from "./network.js";

/** A command or a request, with all its copies. */
export interface Ask {
  /** A player's id. Logins go by `login <username>`, and the moderators' requests by `admin`. */
  playerId: string;
  event: string;
  payload: any;
  /** When its first copy was sent. */
  sentAt: number;
  lines: Line[];
  /** The copies that have had no definite answer. */
  pending: number;
  /** When the latest of the others was answered. */
  answeredAt?: number;
  isAccepted?: boolean;
  hasTakenEffect?: boolean;
}

/** The events that share a record, which remembers the latest 32 of them. */
const REMEMBERED_TOGETHER = [
  "rename changePassword newRecoveryCode signOutDevice signOutOtherDevices quickMatch cancelQuickMatch joinTournament leaveTournament",
  "blockPlayer unblockPlayer",
  "saveArmy deleteArmy saveDeck deleteDeck",
  "startHoliday endHoliday",
].map((events) => events.split(" "));

/** What everyone has asked for, so that each change in the store can be traced to its cause. */
export class Asks {
  readonly #byId = new Map<string, Ask>();
  readonly #byKind = new Map<string, Ask[]>();

  sent(playerId: string, event: string, payload: any, sentAt: number, line?: Line): Ask {
    let ask = this.find(playerId, payload);
    if (!ask) {
      ask = { playerId, event, payload, sentAt, lines: [], pending: 0 };
      if (payload.commandId) this.#byId.set(playerId + payload.commandId, ask);
      this.of(playerId, event).push(ask);
    }
    if (line) ask.lines.push(line);
    ask.pending++;
    return ask;
  }

  find(playerId: string, { commandId }: any) {
    return this.#byId.get(playerId + commandId);
  }

  of(playerId: string, event: string) {
    const kind = `${playerId} ${event}`;
    return this.#byKind.get(kind) ?? this.#byKind.set(kind, []).get(kind)!;
  }

  /** Those that have been under way since this time. Two such may be stored in one write, which shows only the later. */
  since(playerId: string, event: string, time: number) {
    return this.of(playerId, event).filter(({ pending, answeredAt = 0 }) => pending > 0 || answeredAt >= time);
  }

  /** Whether a device that has come since this time may have been signed out by the very write that stored it. */
  mayBeSignedOut(playerId: string, time: number) {
    return ["signOutOtherDevices", "changePassword"].some((event) => this.since(playerId, event, time).length > 0);
  }

  mayBeForgotten({ playerId, event, sentAt }: Ask) {
    const others = REMEMBERED_TOGETHER.find((events) => events.includes(event))?.flatMap((one) =>
      this.of(playerId, one),
    );
    return (others ?? []).filter((other) => other.sentAt > sentAt - 10_000).length >= 30;
  }

  /** Whether such a command is under way, and has not been accepted before. */
  isOpen(playerId: string, event: string, fits: (payload: any, ask: Ask) => unknown = () => true) {
    return this.of(playerId, event).some(
      (ask) => ask.pending > 0 && (!ask.isAccepted || this.mayBeForgotten(ask)) && fits(ask.payload, ask),
    );
  }

  /** The same for a command that may take effect only once, which it now has. */
  spend(playerId: string, event: string, fits: (payload: any, ask: Ask) => unknown = () => true) {
    const open = this.of(playerId, event).filter(
      (ask) =>
        ask.pending > 0 &&
        (!(ask.isAccepted || ask.hasTakenEffect) || this.mayBeForgotten(ask)) &&
        fits(ask.payload, ask),
    );
    if (open.length === 1) open[0]!.hasTakenEffect = true;
    return open.length > 0;
  }
}
