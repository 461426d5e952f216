import { v7 as uuid } from "uuid";
import type { AuditRow } from "#shared/engine/protocol/admin.js";
import { DAY_MS } from "#server/settings.js";
import { BoundedList } from "./bounded-list.js";
import type { ModerationContext } from "./context.js";
import { named } from "./named.js";

const ENTRIES_KEPT = 5000;
const KEPT_MS = 365 * DAY_MS;

export interface Deed {
  /** Null for whoever holds `ADMIN_TOKEN`. */
  moderatorId: string | null;
  action: string;
  playerId: string | null;
  detail: string;
}

/** What the host and the moderators have done. */
export class AuditLog {
  readonly #context: ModerationContext;
  readonly #entries: BoundedList<Deed & { id: string; at: number }>;

  constructor(context: ModerationContext) {
    this.#context = context;
    this.#entries = new BoundedList(context.store, "audit", ENTRIES_KEPT, KEPT_MS);
  }

  add(deed: Deed): Promise<void> {
    return this.#entries.add({ id: uuid(), at: this.#context.store.now(), ...deed });
  }

  async page(offset: number, limit: number): Promise<{ entries: AuditRow[]; next: string | null }> {
    const { players } = this.#context;
    const { items, next } = await this.#entries.page(offset, limit);
    const rows = items.map(async ({ moderatorId, playerId, ...entry }) => ({
      ...entry,
      by: moderatorId === null ? null : await named(players, moderatorId),
      player: playerId === null ? null : await named(players, playerId),
    }));
    return { entries: await Promise.all(rows), next };
  }
}
