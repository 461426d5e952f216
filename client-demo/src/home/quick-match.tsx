import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, Loading } from "../design/index.js";
import type { GameCard } from "../games/game-ui.js";
import { announced, client } from "../session/session.js";
import { navigate } from "../shell/router.js";
import { minutesAndSeconds, useTicking } from "../shell/time.js";

const OFFER_BOT_AFTER_SECONDS = 8;

/** Waits in the queue for as long as it is open. The home page follows `matched` into the room. */
export function QuickMatch({ card, onClose }: { card: GameCard; onClose(): void }): JSX.Element {
  const [since] = useState(Date.now);
  useTicking();
  useEffect(() => {
    void announced(client.quickMatch(card.id)).then((answer) => answer.ok || onClose());
    return () => void client.cancelQuickMatch();
  }, [card]);

  async function playBot(): Promise<void> {
    await client.cancelQuickMatch();
    // Someone may have come in that very moment.
    if (location.pathname === "/") navigate(`/play/${card.id}`);
  }

  const seconds = Math.floor((Date.now() - since) / 1000);
  const nobodyCame = seconds >= OFFER_BOT_AFTER_SECONDS;
  return (
    <Dialog title={`Quick match: ${card.title}`} onClose={onClose}>
      <div class="searching">
        <Loading>{nobodyCame ? "Nobody has come yet. Still looking…" : "Looking for another player…"}</Loading>
        <p class="searching-time" role="timer">
          {minutesAndSeconds(seconds)}
        </p>
        {card.rated && <p class="muted small">This match will be rated.</p>}
        <div class="row">
          <Button onClick={onClose}>Cancel</Button>
          {nobodyCame && (
            <Button kind="primary" icon="vintage-robot" onClick={playBot}>
              {card.solo.bots.length > 0 ? "Play a bot instead" : "Play alone instead"}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
