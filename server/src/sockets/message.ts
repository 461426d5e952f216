import { type Outcome, refuse } from "#shared/core/outcome.js";
import type { Settings } from "../settings.js";

/** An event's name and its payload, out of the JSON array that carries them. Further arguments are ignored. */
export function readMessage(
  json: string,
  { maxMessageBytes, maxMessageDepth }: Settings,
): Outcome<{ event: unknown; payload: unknown }> {
  // No character takes more than three bytes, so most messages need no measuring.
  if (json.length * 3 > maxMessageBytes && Buffer.byteLength(json) > maxMessageBytes) {
    return refuse("INVALID", `payload: larger than the limit of ${maxMessageBytes} bytes`);
  }
  let message: unknown[];
  try {
    message = JSON.parse(json) as unknown[];
  } catch {
    return refuse("INVALID", "payload: not valid JSON");
  }
  const [event, payload] = message;
  if (isDeeperThan(maxMessageDepth, payload)) {
    return refuse("INVALID", `payload: nested deeper than the limit of ${maxMessageDepth} levels`);
  }
  return { ok: true, event, payload };
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  for (const key in value) if (isDeeperThan(levels - 1, (value as Record<string, unknown>)[key])) return true;
  return false;
}
