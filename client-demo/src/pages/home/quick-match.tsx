import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Dialog, Loading } from "#client/design/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { announced, client } from "#client/common/session/session.js";
import { navigate } from "#client/common/page/router.js";
import { minutesAndSeconds, useTicking } from "#client/common/page/time.js";

const OFFER_BOT_AFTER_SECONDS = 8;

let cancelsUnderWay = 0;

/** Goes to the room that quick match has found, unless the player has just said no, which gives up that seat. */
export function useFoundMatch(): void {
  useLayoutEffect(() => client.on("matched", ({ roomId }) => cancelsUnderWay === 0 && navigate(`/room/${roomId}`)), []);
}

/** Waits in the queue for as long as it is open. */
export function QuickMatch({ card, onClose }: { card: GameCard; onClose(): void }): JSX.Element {
  const [since] = useState(Date.now);
  useTicking();
  useLayoutEffect(() => {
    void announced(client.quickMatch(card.id)).then((answer) => answer.ok || onClose());
    let found = false;
    const stopListening = client.on("matched", () => (found = true));
    return () => {
      stopListening();
      if (found) return;
      cancelsUnderWay++;
      void client.cancelQuickMatch().then(() => cancelsUnderWay--);
    };
  }, [card]);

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
          {nobodyCame && !card.lacks?.solo && (
            <Button kind="primary" icon="vintage-robot" onClick={() => navigate(`/play/${card.id}`)}>
              {card.solo.bots.length > 0 ? "Play a bot instead" : "Play alone instead"}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
