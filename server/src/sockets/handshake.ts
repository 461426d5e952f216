import { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { playerName } from "#shared/engine/protocol/requests.js";
import type { Identity } from "#server/players/players.js";
import type { Services } from "#server/services.js";

const BAD_TOKEN = refuse("BAD_TOKEN", "This server does not know that token. Connect without one to be a new guest.");
const BAD_LOGIN = refuse("BAD_LOGIN", "This server does not know you. Sign in at the site that runs it.");
const auth = z.object({ name: z.string().nullish(), token: z.unknown().optional() });

/** The player whom a token brings back, or else a new guest. */
export async function identify(
  input: unknown,
  address: string,
  { players, limits, budgets, settings }: Services,
): Promise<Outcome<Identity>> {
  if (settings.authenticate) {
    const identity = await players.welcomeHostUser(input as Record<string, unknown>);
    return identity ? { ok: true, ...identity } : BAD_LOGIN;
  }
  const checked = check(auth, input, "auth");
  if (!checked.ok) return checked;
  const { name, token } = checked.value;
  if (token !== undefined && token !== null && token !== "") {
    const identity = typeof token === "string" ? await players.recognise(token) : null;
    return identity ? { ok: true, ...identity } : BAD_TOKEN;
  }
  const named = plainLine(name ?? "") === "" ? null : check(playerName, name, "auth.name");
  if (named?.ok === false) return named;
  const refusal = (await limits.admitGuest(address)) ?? (await budgets.admitGuest(address));
  return refusal ?? { ok: true, ...(await players.welcomeGuest(named?.value)) };
}
