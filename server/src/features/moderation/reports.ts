import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Report } from "#shared/engine/protocol/admin.js";
import type { NamedPlayer } from "#shared/engine/protocol/moderation.js";
import { ERASED_NAME, asErased } from "#shared/engine/protocol/accounts.js";
import { DAY_MS } from "#server/platform/clock.js";
import type { Core } from "#server/core/core.js";
import type { Rate } from "#server/core/limits/limits.js";
import { sha256 } from "#server/platform/ids.js";
import { PLAYER_NOT_FOUND } from "#server/core/players/players.js";
import type { Audited } from "#server/core/ports.js";
import { BoundedList } from "./bounded-list.js";

const MOST_OPEN = 500;
/** Of those, from one address. */
const MOST_FROM_ONE_ADDRESS = 50;
const KEPT_MS = 90 * DAY_MS;
const MESSAGES_KEPT = 10;

const NO_SUCH_MESSAGE = refuse("NOT_FOUND", "That room's chat has no such message from that player any more.");
const TOO_MANY = refuse("SERVER_FULL", "The moderators have too many reports waiting. Try again later.");

const TOO_MANY_OF_YOURS = refuse(
  "SERVER_FULL",
  "The moderators have many reports from your address waiting. Try again later.",
);

interface Complaint {
  playerId: string;
  reason: string;
  roomId?: string;
  messageId?: string;
}

/** Players' reports, until a moderator has dealt with them. The evidence is copied from the store, never from the reporter. */
export class Reports {
  readonly open: BoundedList<Report>;
  readonly #context: Core;
  readonly #rates: Record<"player" | "address", Rate>;

  constructor(core: Core) {
    this.#context = core;
    this.open = new BoundedList(core.store, "report", MOST_OPEN, KEPT_MS);
    this.#rates = {
      player: core.limits.rate("reports-player", "reports", 10 / 60, 10, true),
      address: core.limits.rate("reports-address", "reports from your address", 10 / 60, 40),
    };
  }

  /** The same complaint from the same player is one report, also just after it has been closed. */
  async file(reporter: { playerId: string; address: string }, complaint: Complaint): Promise<Outcome> {
    const { players, ports, budgets, store } = this.#context;
    const { playerId, reason, roomId = null, messageId } = complaint;
    if (playerId === reporter.playerId) return refuse("INVALID", "playerId: must be someone else");
    const id = sha256(JSON.stringify([reporter.playerId, playerId, roomId, messageId, reason])).slice(0, 20);
    const earlier = await this.open.items.get(id);
    if (earlier !== null) return earlier ? this.#add(earlier) : { ok: true };
    const player = await players.get(playerId);
    if (!player) return PLAYER_NOT_FOUND;

    const said = roomId === null ? [] : await ports.chatIn(roomId, reporter.playerId);
    const last = said.findLastIndex((one) => one.playerId === playerId && one.id === (messageId ?? one.id));
    if (last < 0 && messageId !== undefined) return NO_SUCH_MESSAGE;
    const refusal =
      (await this.#rates.player.spend(reporter.playerId)) ??
      (await this.#rates.address.spend(reporter.address)) ??
      ((await this.open.isFull()) ? TOO_MANY : null);
    if (refusal) return refusal;
    if (!(await budgets.takePlace("reports", reporter.playerId, id, MOST_FROM_ONE_ADDRESS, KEPT_MS)))
      return TOO_MANY_OF_YOURS;
    const [by, about] = [await players.named(reporter.playerId), { playerId, name: player.name }];
    const messages = said.slice(0, last + 1).slice(-MESSAGES_KEPT);
    return this.#add({ id, at: store.now(), by, about, reason, roomId, messages });
  }

  async #add(report: Report): Promise<Outcome> {
    await this.open.add(report);
    return { ok: true };
  }

  async close(id: string): Promise<Audited> {
    const report = await this.open.items.get(id);
    if (!report) return refuse("NOT_FOUND", "There is no such report. Someone may have closed it.");
    await this.open.remove(id, true);
    await this.#context.budgets.leavePlace("reports", report.by.playerId, id);
    return { ok: true, audit: { playerId: report.about.playerId } };
  }

  async madeBy(playerId: string): Promise<object[]> {
    const { items } = await this.open.page();
    return items.filter(({ by }) => by.playerId === playerId).map(({ at, about, reason }) => ({ at, about, reason }));
  }

  /** A report outlives the accounts in it, without their names. Only the words of whoever was reported stay. */
  async eraseName(playerId: string): Promise<void> {
    const hidden = <One extends NamedPlayer>(one: One): One => (one.playerId === playerId ? asErased(one) : one);
    for (const report of (await this.open.page()).items) {
      const { by, about, messages } = report;
      if (![by, about, ...messages].some((one) => one.playerId === playerId && one.name !== ERASED_NAME)) continue;
      const kept = messages.filter((one) => one.playerId !== playerId || about.playerId === playerId).map(hidden);
      await this.open.items.update(
        report.id,
        (stored) => stored && { ...stored, by: hidden(stored.by), about: hidden(stored.about), messages: kept },
      );
    }
  }
}
