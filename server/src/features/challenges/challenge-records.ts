import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { Challenge } from "#shared/engine/protocol/matchmaking.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import { PlayerIndex } from "#server/core/players/player-index.js";
import { DAY_MS } from "#server/platform/clock.js";

/** How long a challenge to a live match is open, and how long any is kept once it has been answered. */
export const CHALLENGE_MS = 600_000;
const MOST_SENT = { lately: 10, inAll: 30 };
const MOST_RECEIVED = { open: 20, inAll: 40, fromOne: 3 };

export interface StoredChallenge extends Omit<Challenge, "status"> {
  status: Challenge["status"] | "withdrawn";
  /** As the challenger gave them, secret ones included. */
  givenOptions: Record<string, unknown>;
  sentAt?: number;
}

export const NOT_TAKING_CHALLENGES = refuse(
  "CHALLENGE_REFUSED",
  "That player is not taking challenges from you just now.",
);

/** One record for each player, of the challenges that they have been sent. The challenger has only an index of those players. */
export class ChallengeRecords {
  readonly #mailboxes: Documents<{ received: StoredChallenge[] }>;
  readonly #sentTo: PlayerIndex;
  readonly #now: () => number;

  constructor(store: Store) {
    const { records, now } = store;
    this.#now = now;
    this.#sentTo = new PlayerIndex(store, "challenged", 4 * MOST_SENT.inAll, DAY_MS + CHALLENGE_MS);
    this.#mailboxes = new Documents(
      records,
      "challenges",
      ({ received }) => Math.max(now() + 1, ...received.map(({ expiresAt }) => expiresAt)) - now(),
    );
  }

  /** Those that have not expired. */
  async receivedBy(playerId: string): Promise<StoredChallenge[]> {
    return this.#current(await this.#mailboxes.get(playerId));
  }

  async sentBy(playerId: string): Promise<StoredChallenge[]> {
    const sent = await this.#sentTo.read(playerId, async (otherId) => {
      const theirs = (await this.receivedBy(otherId)).filter(({ from }) => from.playerId === playerId);
      return theirs.length > 0 ? theirs : null;
    });
    return sent.reverse().flat();
  }

  async allOf(playerId: string): Promise<StoredChallenge[]> {
    return (await Promise.all([this.receivedBy(playerId), this.sentBy(playerId)])).flat();
  }

  /** Safe to repeat. */
  async add(challenge: StoredChallenge): Promise<Refusal | null> {
    const { challengeId, from, to } = challenge;
    const isIn = (list: StoredChallenge[]): boolean => list.some((one) => one.challengeId === challengeId);
    const sent = await this.sentBy(from.playerId);
    const lately = sent.filter(({ sentAt = 0 }) => sentAt > this.#now() - CHALLENGE_MS);
    if (lately.length >= MOST_SENT.lately || sent.length >= MOST_SENT.inAll) {
      return refuse("TOO_MANY_CHALLENGES", "You have sent too many challenges. Try again later.");
    }
    await this.#sentTo.note(from.playerId, to.playerId);
    const received = await this.edit(to.playerId, (all) =>
      isIn(all) || refuseFrom(from.playerId, all) ? all : [...all, challenge],
    );
    return isIn(received) ? null : refuseFrom(from.playerId, received);
  }

  /** Gives the player's challenges as they then stand. */
  async edit(playerId: string, change: (received: StoredChallenge[]) => StoredChallenge[]): Promise<StoredChallenge[]> {
    const edited = await this.#mailboxes.update(playerId, (stored) => {
      const before = this.#current(stored);
      const received = change(before);
      if (received.length === before.length && received.every((one, at) => one === before[at])) return stored;
      return received.length > 0 ? { received } : null;
    });
    return this.#current(edited);
  }

  /** For an erasure's job, which is to run again at the time given. */
  forgetSent(playerId: string): Promise<number | null> {
    return this.#sentTo.clear(playerId);
  }

  #current(box: { received: StoredChallenge[] } | null): StoredChallenge[] {
    return box?.received.filter(({ expiresAt }) => expiresAt > this.#now()) ?? [];
  }
}

function refuseFrom(playerId: string, received: StoredChallenge[]): Refusal | null {
  const theirs = received.filter(({ from }) => from.playerId === playerId);
  const open = received.filter(({ status }) => status === "open");
  if (theirs.some((one) => open.includes(one))) {
    return refuse("ALREADY_CHALLENGED", "That player has yet to answer your last challenge.");
  }
  const unwanted = theirs.filter(({ status }) => status !== "accepted");
  if (unwanted.length >= MOST_RECEIVED.fromOne || unwanted.some(({ status }) => status === "declined"))
    return NOT_TAKING_CHALLENGES;
  if (open.length < MOST_RECEIVED.open && received.length < MOST_RECEIVED.inAll) return null;
  return refuse("TOO_MANY_CHALLENGES", "That player has too many challenges waiting. Try again later.");
}
