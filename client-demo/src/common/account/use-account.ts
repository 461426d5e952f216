import { useEffect, useState } from "preact/hooks";
import type { AccountInfo } from "#sdk/index.js";
import { client } from "#client/common/session/session.js";

/** The player's account, and how to read it again. Null until it is known, and where the host's own site keeps accounts. */
export function useAccount(): [account: AccountInfo | null, refresh: () => Promise<void>] {
  const [account, setAccount] = useState<AccountInfo | null>(null);
  async function refresh(): Promise<void> {
    const answer = await client.account.get();
    if (answer.ok) setAccount(answer);
  }
  useEffect(() => {
    void refresh();
    // Registering, here or in another tab, renames the player.
    return client.on("renamed", () => void refresh());
  }, []);
  return [account, refresh];
}
