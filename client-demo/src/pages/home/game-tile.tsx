import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer } from "#sdk/index.js";
import { Button, Dialog, Icon } from "#client/design/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { RulesButton } from "#client/common/games/rules-button.js";
import { WithScreens } from "#client/common/games/with-screens.js";
import { navigate } from "#client/common/page/router.js";
import { OtherSeat } from "#client/common/room/other-seat.js";
import { announced, client } from "#client/common/session/session.js";
import { QuickMatch } from "./quick-match.js";

/** Makes a private room, takes a seat in it and goes there. */
async function openRoom({ id, solo }: GameCard, options?: Record<string, unknown>): Promise<Answer> {
  const created = await client.createRoom(id, { ...options, private: true });
  if (!created.ok) return created;
  if (solo.as) await client.send("switchSeat", { roomId: created.roomId, as: solo.as });
  navigate(`/room/${created.roomId}`);
  return created;
}

function InviteButton({ card }: { card: GameCard }): JSX.Element {
  const [step, setStep] = useState<"idle" | "asking" | "creating">("idle");
  async function invite(): Promise<void> {
    if (card.lacks?.defaultOptions) return setStep("asking");
    setStep("creating");
    if (!(await announced(openRoom(card))).ok) setStep("idle");
  }
  return (
    <>
      <Button
        kind={card.lacks?.solo ? "primary" : "plain"}
        icon="envelope"
        why={step === "creating" ? "The room is being made." : null}
        onClick={invite}
      >
        Invite a friend
      </Button>
      {step === "asking" && (
        <Dialog title={`${card.title}: a new room`} onClose={() => setStep("idle")}>
          <WithScreens game={card.id}>
            {({ screens: { NewRoomForm } }) => (
              <>
                {NewRoomForm && <NewRoomForm create={(options: Record<string, unknown>) => openRoom(card, options)} />}
              </>
            )}
          </WithScreens>
        </Dialog>
      )}
    </>
  );
}

/** A game on the home page, with the ways to play it that it has. */
export function GameTile({ card }: { card: GameCard }): JSX.Element {
  const [searching, setSearching] = useState(false);
  const { lacks } = card;
  return (
    <section class="panel game-tile" aria-label={card.title}>
      <div class="game-tile-head">
        <span class="medallion">
          <Icon name={card.icon} />
        </span>
        <div>
          <h2>{card.title}</h2>
          <p class="muted small">{card.facts}</p>
        </div>
      </div>
      <div class="stack">
        <p>{card.blurb}</p>
        <OtherSeat game={card.id} />
      </div>
      <div class="game-tile-actions">
        {lacks?.solo ? (
          <InviteButton card={card} />
        ) : (
          <a class="button primary" href={`/play/${card.id}`} aria-label={`Play ${card.title}`}>
            <Icon name="play-button" /> Play
          </a>
        )}
        <RulesButton card={card} />
        {!lacks?.quickMatch && (
          <Button icon="crossed-swords" onClick={() => setSearching(true)}>
            Quick match
          </Button>
        )}
        {!lacks?.solo && <InviteButton card={card} />}
      </div>
      {searching && <QuickMatch card={card} onClose={() => setSearching(false)} />}
    </section>
  );
}
