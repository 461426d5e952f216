import { useEffect, useState } from "preact/hooks";
import type { Answer, ErrorBody } from "#sdk/index.js";
import { savedToken } from "./tokens.js";
import { HALL_URL } from "#client/design/base-path.js";

const RETRY_MS = 3000;
const UNREACHABLE = { code: "UNAVAILABLE", message: "The server cannot be reached just now." };

/** Whether asking again in a while may go better. */
export function isTemporary({ code }: ErrorBody): boolean {
  return code === "UNAVAILABLE" || code === "RATE_LIMITED";
}

/** Asks the hall for a path, such as `/api/games`. */
export function fetchPath(path: string, token?: string, init?: RequestInit): Promise<Response> {
  return fetch(HALL_URL + path, { ...init, headers: token ? { authorization: `Bearer ${token}` } : {} });
}

export async function fetchJson<Value>(
  path: string,
  token?: string,
  init?: RequestInit,
): Promise<Answer<{ value: Value }>> {
  try {
    const response = await fetchPath(path, token, init);
    const body: unknown = await response.json();
    if (response.ok) return { ok: true, value: body as Value };
    const error = (body as { error?: ErrorBody }).error ?? UNREACHABLE;
    // A closed club shows its lists only to its members.
    if (error.code === "MEMBERS_ONLY" && !token && savedToken()) return fetchJson(path, savedToken(), init);
    return { ok: false, error };
  } catch {
    return { ok: false, error: UNREACHABLE };
  }
}

interface Fetched<Value> {
  value?: Value;
  error?: ErrorBody;
}

/**
 * What the server has at a path, asked again every `everyMs` while the page is in view, and after any failure that
 * may pass. The last value stays through such a failure.
 */
export function useFetched<Value>(path: string, options: { everyMs?: number; token?: string } = {}): Fetched<Value> {
  const { everyMs, token } = options;
  const [fetched, setFetched] = useState<Fetched<Value> & { path: string }>({ path });
  useEffect(() => {
    let timer: number | undefined;
    let wanted = true;
    let value: Value | undefined;
    async function load(): Promise<void> {
      let wait = everyMs;
      if (value === undefined || !document.hidden) {
        const answer = await fetchJson<Value>(path, token);
        if (!wanted) return;
        if (answer.ok) value = answer.value;
        else if (isTemporary(answer.error)) wait = RETRY_MS;
        else wait = undefined;
        setFetched({ path, value, error: answer.ok ? undefined : answer.error });
      }
      if (wait !== undefined) timer = setTimeout(load, wait);
    }
    void load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, everyMs, token]);
  return fetched.path === path ? fetched : {};
}
