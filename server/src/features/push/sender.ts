import { type VapidKeys, generateRequestDetails, generateVAPIDKeys } from "web-push";
import type { TurnNotice } from "#shared/engine/protocol/players.js";
import type { Settings } from "#server/platform/settings.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import { shortHash } from "#server/platform/ids.js";
import { DAY_MS } from "#server/platform/clock.js";
import { isPushService } from "./endpoints.js";
import type { Subscription } from "./subscriptions.js";

export const LONGEST_SEND_MS = 10_000;
/** Push services want to be able to reach whoever sends, and refuse a message that names nobody. */
const NO_CONTACT = "mailto:duskhall@example.com";
const GONE = [404, 410];

const LOCAL_HOST = /^[^.]*$|^[\d.]+$|\.(localhost|local|lan|home|internal|arpa|test|invalid|example)$/;
const LONGEST_WAIT_MS = DAY_MS;

export interface SendResult {
  /** `failed` is worth another try, and `refused` is not. */
  outcome: "sent" | "gone" | "refused" | "failed";
  /** Left out if no answer came. */
  status?: number;
  /** Before this, the service wants no other try. */
  notBefore?: number;
}

/** Apple refuses a contact that cannot be reached from the internet. */
export function contactOf(publicUrl: string | undefined): string {
  return publicUrl?.startsWith("https:") && !LOCAL_HOST.test(new URL(publicUrl).hostname) ? publicUrl : NO_CONTACT;
}

/** Encrypts, signs and posts one Web Push message. */
export class PushSender {
  readonly #keys: Documents<VapidKeys>;
  readonly #settings: Settings;
  readonly #now: () => number;

  constructor({ records, now }: Store, settings: Settings) {
    this.#keys = new Documents(records, "push-keys", () => null);
    this.#settings = settings;
    this.#now = now;
  }

  /** The first process to ask makes them, for all and for good: every subscription is bound to the public one. */
  keys(): Promise<VapidKeys> {
    return this.#keys.update("server", (keys) => keys ?? generateVAPIDKeys());
  }

  async send(subscription: Subscription, notice: TurnNotice): Promise<SendResult> {
    const { pushOrigins, publicUrl } = this.#settings;
    // The host may have taken an origin off the list since.
    if (!isPushService(subscription.endpoint, pushOrigins)) return { outcome: "gone" };
    const { endpoint, headers, body } = generateRequestDetails(subscription, JSON.stringify(notice), {
      vapidDetails: { subject: contactOf(publicUrl), ...(await this.keys()) },
      TTL: Math.max(0, Math.ceil((notice.deadline - this.#now()) / 1000)),
      // A message that still waits for its device gives way to the room's next.
      topic: shortHash(notice.roomId, 22),
      urgency: "high",
    });
    // The library's own request reads an answer of any size, for any time while it trickles.
    const request = { method: "POST", headers, body: new Uint8Array(body), redirect: "manual" } as const;
    const response = await fetch(endpoint, { ...request, signal: AbortSignal.timeout(LONGEST_SEND_MS) }).catch(
      () => null,
    );
    await response?.body?.cancel().catch(() => undefined);
    if (response === null) return { outcome: "failed" };
    const { ok, status } = response;
    if (status !== 429 && status < 500)
      return { outcome: ok ? "sent" : GONE.includes(status) ? "gone" : "refused", status };
    const after = response.headers.get("retry-after") ?? "0";
    const wait = /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - this.#now();
    return { outcome: "failed", status, notBefore: this.#now() + Math.min(LONGEST_WAIT_MS, wait || 0) };
  }
}
