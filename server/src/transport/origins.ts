import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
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

/**
 * A browser adds the host's cookies and HTTP passwords to requests that any other site makes, and a proxy may turn them
 * into headers of its own. So headers count only from pages of this site and of those that are listed by name. Polling
 * by JSONP, with `j` in the query, does not say whose page it is.
 */
export function trustedHeaders(request: IncomingMessage, settings: Settings): IncomingHttpHeaders {
  const allowedOrigins = settings.allowedOrigins.filter((origin) => origin !== "*");
  const isJsonp = new URL(request.url ?? "", "http://localhost").searchParams.has("j");
  return !isJsonp && isAllowedOrigin(request, { ...settings, allowedOrigins }) ? request.headers : {};
}

/** Options for the `cors` package that grant pages of the listed origins what `granted` says, and others nothing. */
export function corsFor(settings: Settings, granted: CorsOptions): CorsOptionsDelegate {
  return ({ headers: { origin } }, give) =>
    give(null, origin && isListed(origin, settings) ? { maxAge: PREFLIGHT_SECONDS, ...granted } : { origin: false });
}
