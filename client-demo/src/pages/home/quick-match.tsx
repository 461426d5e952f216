import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Dialog, Loading, notify } from "#client/design/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { HeldBack, useSecondsSearched } from "#client/common/matchmaking/search-calls.js";
import { cancelSearch, isSearchInDialog, search, startSearch } from "#client/common/matchmaking/search.js";
import { navigate } from "#client/common/page/router.js";
import { minutesAndSeconds } from "#client/common/page/time.js";

const OFFER_BOT_AFTER_SECONDS = 8;

/** Begins a search, and shows it until it ends or the player goes to look around. */
export function QuickMatch({ card, onClose }: { card: GameCard; onClose(): void }): JSX.Element {
  const status = search.value?.game === card.id ? search.value : null;
  const seconds = useSecondsSearched(status);
  const hasBegun = useRef(false);
  useLayoutEffect(() => {
    void startSearch(card.id).then((answer) => answer.ok || onClose());
    isSearchInDialog.value = true;
    return () => void (isSearchInDialog.value = false);
  }, [card]);
  useLayoutEffect(() => {
    if (status) hasBegun.current = true;
    else if (hasBegun.current) {
      notify("This search was ended in another tab or on another device.");
      onClose();
    }
  }, [status]);

  function cancel(): void {
    void cancelSearch();
    onClose();
  }
  function playAlone(): void {
    cancel();
    navigate(`/play/${card.id}`);
  }

  const isHeldBack = status !== null && seconds < 0;
  const nobodyCame = seconds >= OFFER_BOT_AFTER_SECONDS;
  return (
    <Dialog title={`Quick match: ${card.title}`} onClose={cancel}>
      <div class="searching">
        {isHeldBack ? (
          <p role="status">
            <HeldBack {...status} />
          </p>
        ) : (
          <>
            <Loading>{nobodyCame ? "Nobody has come yet. Still looking…" : "Looking for another player…"}</Loading>
            <p class="searching-time" role="timer">
              {minutesAndSeconds(seconds)}
            </p>
          </>
        )}
        {card.rated && <p class="muted small">This match will be rated.</p>}
        <div class="row">
          <Button onClick={cancel}>Cancel</Button>
          <Button onClick={onClose}>Browse while I wait</Button>
        </div>
        {(nobodyCame || isHeldBack) && !card.lacks?.solo && (
          <Button kind="primary" icon="vintage-robot" onClick={playAlone}>
            {card.solo.bots.length > 0 ? "Play a bot instead" : "Play alone instead"}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
