import { signal } from "@preact/signals";
import type { Answer, SearchStatus } from "#sdk/index.js";
import { play } from "#client/design/index.js";
import { address, navigate } from "#client/common/page/router.js";
import { announced, client } from "#client/common/session/session.js";

/** The player's one search for a quick match, whichever tab or device began it. */
export const search = signal<SearchStatus | null>(client.search);
/** Whether a dialog shows the search, so that no call need. */
export const isSearchInDialog = signal(false);

let cancelsUnderWay = 0;

export function startSearch(game: string): Promise<Answer> {
  return announced(client.quickMatch(game));
}

export async function cancelSearch(): Promise<void> {
  cancelsUnderWay++;
  await announced(client.cancelQuickMatch());
  cancelsUnderWay--;
}

client.on("searchChanged", (change) => (search.value = change.search));

client.on("matched", ({ roomId, tournamentId }) => {
  if (tournamentId !== undefined) return;
  const path = `/room/${roomId}`;
  // A cancel that is on its way gives up that seat.
  if (cancelsUnderWay > 0 || address.value.pathname === path) return;
  play("turn");
  navigate(path);
});
