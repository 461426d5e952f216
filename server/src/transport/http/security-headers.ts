import type { RequestHandler } from "express";
import helmet from "helmet";
import type { Settings } from "#server/platform/settings.js";

const SELF = ["'self'"];
/** What a page has made itself, or holds in its own files. Game libraries load pictures, fonts and sounds so. */
const LOCAL = [...SELF, "data:", "blob:"];
const NONE = ["'none'"];

/** `mayBeFramed` lets the site's own pages show each other, as the workbench does. */
export function securityHeaders(settings: Settings, mayBeFramed = false): RequestHandler {
  // Neither `upgrade-insecure-requests` nor an opener policy: both misfire on plain HTTP, which is how a LAN plays.
  const isHttps = settings.publicUrl?.startsWith("https:") === true;
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: SELF,
        scriptSrc: [...SELF, "'wasm-unsafe-eval'"],
        workerSrc: [...SELF, "blob:"],
        styleSrc: [...LOCAL, "'unsafe-inline'"],
        imgSrc: LOCAL,
        fontSrc: LOCAL,
        mediaSrc: LOCAL,
        connectSrc: LOCAL,
        objectSrc: NONE,
        baseUri: NONE,
        formAction: SELF,
        frameAncestors: mayBeFramed ? SELF : NONE,
      },
    },
    crossOriginOpenerPolicy: isHttps,
    originAgentCluster: isHttps,
    // It would bind the whole site, which is then someone else's.
    strictTransportSecurity: isHttps && !settings.server && !settings.basePath && { includeSubDomains: false },
    xFrameOptions: { action: mayBeFramed ? "sameorigin" : "deny" },
  });
}
