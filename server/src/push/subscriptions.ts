import { ECDH } from "node:crypto";
import { z } from "zod";
import type { Players } from "#server/players/players.js";
import { DAY_MS } from "#server/settings.js";
import type { Documents } from "#server/store/documents.js";
import { isPushService } from "./endpoints.js";

const DEVICES_KEPT = 5;
const LONGEST_ENDPOINT = 1024;
/** From the player's last visit. */
const LIFETIME_MS = 60 * DAY_MS;

/** What a browser's `PushSubscription.toJSON()` gives. */
export interface Subscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

function isPublicKey(key: string): boolean {
  try {
    return ECDH.convertKey(key, "prime256v1", "base64url", "base64url") === key;
  } catch {
    return false;
  }
}

export const endpointSchema = z.string().max(LONGEST_ENDPOINT);

export function subscriptionSchema(moreOrigins: readonly string[]): z.ZodType<Subscription> {
  const unpadded = z.string().overwrite((text) => text.slice(0, 100).replace(/=+$/, ""));
  return z.object({
    endpoint: endpointSchema.refine((url) => isPushService(url, moreOrigins), "is not at a browser's push service"),
    keys: z.object({
      p256dh: unpadded.refine(isPublicKey, "must be a P-256 public key in base64url"),
      auth: unpadded.regex(/^[\w-]{22}$/, "must be 16 bytes in base64url"),
    }),
  });
}

/** The browsers on which each player wants to be told of their turns. */
export class Subscriptions {
  readonly #devices: Documents<Subscription[]>;

  constructor(players: Players) {
    this.#devices = players.recordsOfKind("push", LIFETIME_MS);
  }

  async of(playerId: string): Promise<Subscription[]> {
    return (await this.#devices.get(playerId)) ?? [];
  }

  /** One too many pushes out the oldest. */
  async add(playerId: string, subscription: Subscription): Promise<void> {
    await this.#devices.update(playerId, (devices) => {
      if (devices?.some((device) => JSON.stringify(device) === JSON.stringify(subscription))) return devices;
      const others = devices?.filter(({ endpoint }) => endpoint !== subscription.endpoint) ?? [];
      return [...others, subscription].slice(-DEVICES_KEPT);
    });
  }

  async remove(playerId: string, endpoint: string): Promise<void> {
    await this.#devices.update(playerId, (devices) => {
      const others = devices?.filter((device) => device.endpoint !== endpoint) ?? [];
      if (others.length === devices?.length) return devices;
      return others.length > 0 ? others : null;
    });
  }
}
