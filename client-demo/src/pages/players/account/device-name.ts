/** The first that fits counts, as most browsers also claim to be the ones after them. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = { Android: /Android/, iPhone: /iPhone/, iPad: /iPad/, Windows: /Windows/, Mac: /Mac/, Linux: /Linux/ };

/** What this browser is called in the list of devices, such as "Firefox on Android". */
export function deviceName(): string {
  const among = (names: Record<string, RegExp>): string | undefined =>
    Object.entries(names).find(([, sign]) => sign.test(navigator.userAgent))?.[0];
  return [among(BROWSERS) ?? "A browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}
