import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { playerName } from "#shared/engine/protocol/requests.js";
import type { Identity, Players } from "#server/players/players.js";
import type { Settings } from "#server/settings.js";

const BAD_TOKEN = refuse("BAD_TOKEN", "This server does not know that token. Connect without one to be a new guest.");
const auth = z.object({ name: z.string().nullish(), token: z.unknown().optional() });

/** CORS does not cover WebSockets, so the origin is checked here. Programs send none, and are let in. */
export function isAllowedOrigin(
  { headers }: IncomingMessage,
  { allowedOrigins, publicUrl, trustProxy }: Settings,
): boolean {
  const { origin } = headers;
  if (origin === undefined || origin === publicUrl || allowedOrigins.includes(origin) || allowedOrigins.includes("*"))
    return true;
  const host = URL.canParse(origin) ? new URL(origin).host : null;
  return host === headers.host || (trustProxy && host === headers["x-forwarded-host"]);
}

/** The player whom a token brings back, or else a new guest. */
export async function identify(input: unknown, players: Players): Promise<Outcome<Identity>> {
  const checked = check(auth, input, "auth");
  if (!checked.ok) return checked;
  const { name, token } = checked.value;
  if (token !== undefined && token !== null && token !== "") {
    const identity = typeof token === "string" ? await players.recognise(token) : null;
    return identity ? { ok: true, ...identity } : BAD_TOKEN;
  }
  const named = plainLine(name ?? "") === "" ? null : check(playerName, name, "auth.name");
  return named?.ok === false ? named : { ok: true, ...(await players.welcomeGuest(named?.value)) };
}
