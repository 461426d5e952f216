import type { ComponentChildren, JSX } from "preact";
import type { RoomState } from "#sdk/index.js";
import { Icon } from "#client/design/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { RulesButton } from "#client/common/games/rules-button.js";
import { RoundLink } from "#client/common/tournaments/way-back.js";

export interface LayoutProps {
  card: GameCard;
  state: RoomState;
  /** Follows the game's name in the heading. */
  stage?: string;
  /** Buttons beside the rules. */
  tools?: ComponentChildren;
  class?: string;
  side: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a lobby, a match and a replay: a wide column, and a narrow one under the heading. */
export function RoomLayout({ card, state, stage, tools, side, children, ...props }: LayoutProps): JSX.Element {
  return (
    <div class={`room ${props.class ?? ""}`}>
      <div class="room-head">
        <div class="row">
          <h1>
            <Icon name={card.icon} /> {card.title} {stage}
          </h1>
          <RoundLink state={state} />
          {state.rated && <span class="tag">Rated</span>}
          {state.daily && <span class="tag">Daily of {state.daily.day}</span>}
          {state.options.seeded && !state.daily && <span class="tag muted">Chosen seed</span>}
        </div>
        <div class="room-tools">
          <RulesButton card={card} />
          {tools}
        </div>
      </div>
      <div class="room-main stack">{children}</div>
      <div class="room-side stack">{side}</div>
    </div>
  );
}
