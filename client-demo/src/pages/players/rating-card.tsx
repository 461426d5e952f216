import type { JSX } from "preact";
import type { PlayerRating } from "#sdk/index.js";
import { Icon } from "#client/design/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { RatingGraph } from "./rating-graph.js";

function stillNeeded({ matches, opponents }: PlayerRating["needs"]): string {
  const more = Math.max(matches, opponents);
  const who =
    opponents > 1 ? `, ${opponents} of them new opponents` : opponents === 1 ? ", one of them a new opponent" : "";
  return `It settles after ${more} more ${more === 1 ? "match" : "matches"} against people who have played others${who}.`;
}

/** A player's standing in one game. */
export function RatingCard({ card, rated }: { card: GameCard; rated: PlayerRating | undefined }): JSX.Element {
  return (
    <div class="panel rating">
      <span class="medallion">
        <Icon name={card.icon} />
      </span>
      <p>
        {card.title} {rated?.provisional && <span class="tag muted">Provisional</span>}
        <b>{rated?.rating ?? "Unrated"}</b>
        <span class="muted small">
          {rated?.games ?? "No"} rated {rated?.games === 1 ? "match" : "matches"}
        </span>
      </p>
      {rated && <RatingGraph title={card.title} history={rated.history} />}
      {rated?.provisional && <p class="rating-note muted small">{stillNeeded(rated.needs)}</p>}
    </div>
  );
}
