import { HALL_URL, storageKey } from "#client/design/base-path.js";

const KEY = storageKey("token");
const RETRY_MS = 2000;

/** Storage can be blocked. A player then lasts as long as the page. */
function tryStorage<Value>(use: () => Value): Value | null {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Whether this tab has a player of its own, apart from the browser's. */
export function isTabPlayer(): boolean {
  return tryStorage(() => sessionStorage.getItem(KEY)) !== null;
}

export function savedToken(): string | undefined {
  return tryStorage(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY)) || undefined;
}

/** The copy of the browser's token that the server keeps in a cookie. */
function remembered(method: string, token?: string): Promise<Response> {
  return fetch(`${HALL_URL}/remembered`, { method, headers: token ? { authorization: `Bearer ${token}` } : {} });
}

export function rememberPlayer(token: string): void {
  // A request stays open until its answer has been read.
  if (!isTabPlayer())
    remembered("PUT", token)
      .then((response) => response.text())
      .catch(() => null);
}

/** The token of a player whom the browser's storage has lost. It keeps asking, as a new guest would replace them. */
export async function recallPlayer(): Promise<string | undefined> {
  if (isTabPlayer()) return undefined;
  const response = await remembered("GET").catch(() => null);
  if (!response || response.status === 429 || response.status >= 500)
    return new Promise((later) => setTimeout(later, RETRY_MS)).then(recallPlayer);
  const { token } = (await response.json().catch(() => ({}))) as { token?: string | null };
  if (token) saveToken(token);
  return token ?? undefined;
}

/** If two tabs arrive as new guests at once, the later keeps its player to itself, so that neither loses a seat. */
export function saveToken(token: string): void {
  tryStorage(() => {
    const isTheBrowsers = !isTabPlayer() && (localStorage.getItem(KEY) ?? token) === token;
    (isTheBrowsers ? localStorage : sessionStorage).setItem(KEY, token);
  });
}

export function becomeTabPlayer(): void {
  tryStorage(() => sessionStorage.setItem(KEY, ""));
  location.reload();
}

/** A tab's own player gives way to the browser's, and the browser's to a new guest. */
export async function forgetPlayer(): Promise<void> {
  if (!isTabPlayer()) await remembered("DELETE").catch(() => null);
  tryStorage(() => (isTabPlayer() ? sessionStorage : localStorage).removeItem(KEY));
  location.reload();
}

/** Replaces only the player who is shown here: in a tab with its own, the browser's usual one stays. */
export function replaceSavedToken(token: string): void {
  tryStorage(() => (isTabPlayer() ? sessionStorage : localStorage).setItem(KEY, token));
}

export function becomePlayer(token: string, path = "/identity"): void {
  replaceSavedToken(token);
  location.replace(HALL_URL + path);
}
