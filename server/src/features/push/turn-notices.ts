import type { TurnNotice } from "#shared/engine/protocol/players.js";
import { Documents } from "#server/platform/store/documents.js";
import { DAY_MS, within } from "#server/platform/clock.js";
import type { Core } from "#server/core/core.js";
import { awaitedInSlowGame } from "#server/core/rooms/schedule.js";
import { newId, shortHash } from "#server/platform/ids.js";
import { LONGEST_SEND_MS, PushSender } from "./sender.js";
import { type Subscription, Subscriptions } from "./subscriptions.js";

/** How long each try has before the next is made. The first outlasts a send, so two are never under way at once. */
const WAITS_MS = [LONGEST_SEND_MS + 5000, 60_000, 600_000, 3_600_000, 3_600_000];
/** Longer than any turn. */
const LIFETIME_MS = 30 * DAY_MS;
const LONGEST_GOODBYE_MS = 3000;
/** With this many, names cannot make a message too long for a push service. */
const NAMES_SENT = 4;

interface Delivery {
  tries: number;
  /** Null once there is nothing more to do. */
  retryAt: number | null;
  /** Which call made the last try. */
  by: string;
}

/** A room's latest turn, and how far its message has got with each device. */
interface Outbox {
  turn: number;
  deliveries: Record<string, Delivery>;
}

interface Device {
  id: string;
  playerId: string;
  subscription: Subscription;
}

/**
 * Tells people of their turn in a slow game. A try is noted before it is made, and
 * its job comes due again to see that it went through, so a process that dies in between loses nothing.
 */
export class TurnNotices {
  readonly subscriptions: Subscriptions;
  readonly sender: PushSender;
  readonly #context: Core;
  readonly #outboxes: Documents<Outbox>;
  readonly #sending = new Set<Promise<void>>();

  constructor(context: Core) {
    this.subscriptions = new Subscriptions(context.players);
    this.sender = new PushSender(context.store, context.settings);
    this.#context = context;
    this.#outboxes = new Documents(context.store.records, "turn-notice", () => LIFETIME_MS);
  }

  /** Starts whatever tries are due, and waits for no push service. Gives when to be called again, if ever. */
  async tell(roomId: string): Promise<number> {
    const room = this.#context.rooms.get(roomId);
    const record = (await room.refresh())?.record;
    if (!record) return Infinity;
    const { state } = record;
    const title = room.game?.title ?? state.game;
    const { turn, seats } = state;
    const now = this.#context.store.now();
    if (!turn?.deadline || turn.deadline <= now) return Infinity;
    const devices = (await Promise.all(awaitedInSlowGame(record).map((playerId) => this.#devicesOf(playerId)))).flat();
    if (devices.length === 0) return Infinity;

    const by = newId();
    const { deliveries } = await this.#outboxes.update(roomId, (outbox) =>
      withTries(outbox, turn.number, devices, by, now),
    );
    for (const device of devices.filter(({ id }) => deliveries[id]?.by === by)) {
      const others = Object.values(seats).flatMap(({ playerId, name }) => (playerId === device.playerId ? [] : name));
      const notice = { roomId, title, turnNumber: turn.number, deadline: turn.deadline };
      const sending = this.#send(device, { ...notice, others: others.slice(0, NAMES_SENT) });
      this.#sending.add(sending);
      this.#context.inBackground(sending.finally(() => this.#sending.delete(sending)));
    }
    return Math.min(...devices.map(({ id }) => deliveries[id]?.retryAt ?? Infinity));
  }

  drop(roomId: string): Promise<void> {
    return this.#outboxes.remove(roomId);
  }

  /** Gives the sends under way a moment to be noted, or the next process would repeat them. */
  async close(): Promise<void> {
    await within(LONGEST_GOODBYE_MS, Promise.allSettled(this.#sending), null);
  }

  async #devicesOf(playerId: string): Promise<Device[]> {
    const subscriptions = await this.subscriptions.of(playerId);
    return subscriptions.map((subscription) => {
      return { id: shortHash(`${playerId} ${subscription.endpoint}`, 22), playerId, subscription };
    });
  }

  async #send({ id, playerId, subscription }: Device, notice: TurnNotice): Promise<void> {
    const { outcome, status = "no answer", notBefore = 0 } = await this.sender.send(subscription, notice);
    if (outcome === "failed" || outcome === "refused") {
      const what = outcome === "failed" ? "failed" : "was refused";
      this.#context.log.warn(`A notification to ${new URL(subscription.endpoint).host} ${what} (${status}).`);
    }
    if (outcome === "gone") await this.subscriptions.remove(playerId, subscription.endpoint);
    await this.#outboxes.update(notice.roomId, (outbox) => {
      const delivery = outbox?.deliveries[id];
      if (!delivery || outbox.turn !== notice.turnNumber) return outbox;
      const retryAt = outcome === "failed" ? delivery.retryAt && Math.max(delivery.retryAt, notBefore) : null;
      return retryAt === delivery.retryAt
        ? outbox
        : { ...outbox, deliveries: { ...outbox.deliveries, [id]: { ...delivery, retryAt } } };
    });
  }
}

/** The outbox with one more try for each device that is due one. A process that is a turn behind changes nothing. */
function withTries(outbox: Outbox | null, turn: number, devices: Device[], by: string, now: number): Outbox {
  if (outbox && outbox.turn > turn) return outbox;
  const kept = outbox?.turn === turn ? outbox.deliveries : {};
  const due = devices.filter(({ id }) => !kept[id] || (kept[id].retryAt ?? Infinity) <= now);
  if (outbox && due.length === 0) return outbox;
  const tried = due.map(({ id }): [string, Delivery] => {
    const tries = kept[id]?.tries ?? 0;
    const wait = WAITS_MS[tries];
    return [id, { tries: tries + 1, retryAt: wait === undefined ? null : now + wait, by }];
  });
  return { turn, deliveries: { ...kept, ...Object.fromEntries(tried) } };
}
