import { signal } from "@preact/signals";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { useEffect, useState } from "preact/hooks";
import type { ErrorBody } from "#sdk/index.js";
import { notify } from "#client/design/index.js";
import { fetchJson, isTemporary } from "#client/common/session/fetched.js";
import { savedToken } from "#client/common/session/tokens.js";

const REFRESH_MS = 4000;

/** Kept only in memory, so a reload asks for it again. Without it, the player's own token is tried. */
export const hostToken = signal<string | null>(null);
/** Whose or which room's details are open. */
export const opened = signal<{ playerId: string } | { roomId: string } | null>(null);
const changesMade = signal(0);

function token(): string | undefined {
  return hostToken.value ?? savedToken();
}

/** What is at a path, read again every few seconds and after each change. */
export function useAdmin<Value>(path: string): { value?: Value; error?: ErrorBody } {
  const [read, setRead] = useState<{ value?: Value; error?: ErrorBody }>({});
  useEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    async function load(): Promise<void> {
      const answer = await fetchJson<Value>(`/api/admin${path}`, token());
      if (!isWanted) return;
      const mayPass = answer.ok || isTemporary(answer.error);
      setRead(({ value }) => (answer.ok ? answer : { value: mayPass ? value : undefined, error: answer.error }));
      if (mayPass) timer = setTimeout(load, REFRESH_MS);
    }
    void load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, hostToken.value, changesMade.value]);
  return read;
}

/** Makes a change, and says how it went. Null if it was refused. */
export async function change<Value = object>(method: string, path: string, body: object = {}): Promise<Value | null> {
  const answer = await fetchJson<Value>(`/api/admin${path}`, token(), { method, body: JSON.stringify(body) });
  notify(answer.ok ? "Done." : inPlayersWords(answer.error));
  changesMade.value++;
  return answer.ok ? answer.value : null;
}
