import type { IncomingMessage } from "node:http";
import type { CorsOptions, CorsOptionsDelegate } from "cors";
import type { Settings } from "#server/platform/settings.js";

const PREFLIGHT_SECONDS = 7200;

function isListed(origin: string, { allowedOrigins, publicUrl }: Settings): boolean {
  return (
    origin === (publicUrl && new URL(publicUrl).origin) ||
    allowedOrigins.includes(origin) ||
    allowedOrigins.includes("*")
  );
}

/** CORS does not cover WebSockets, so their origin is checked by this. Programs send none, and are let in. */
export function isAllowedOrigin({ headers }: IncomingMessage, settings: Settings): boolean {
  const { origin } = headers;
  if (origin === undefined || isListed(origin, settings)) return true;
  const host = URL.canParse(origin) ? new URL(origin).host : null;
  const forwardedHost = settings.trustProxy ? String(headers["x-forwarded-host"] ?? "").split(",")[0] : undefined;
  return host === headers.host || (host !== "" && host === forwardedHost);
}

/** Options for the `cors` package that grant pages of the listed origins what `granted` says, and others nothing. */
export function corsFor(settings: Settings, granted: CorsOptions): CorsOptionsDelegate {
  return ({ headers: { origin } }, give) =>
    give(null, origin && isListed(origin, settings) ? { maxAge: PREFLIGHT_SECONDS, ...granted } : { origin: false });
}
