import type { JSX } from "preact";
import type { GameCard, GameScreens } from "./game-ui.js";
import { cardOf, screensOf } from "./registry.js";
import { MessageScreen, PageFailed, Waiting } from "#client/common/page/message-screen.js";

/** Both parts of a game. */
export interface LoadedGame {
  card: GameCard;
  screens: GameScreens;
}

/** Draws its child once a game's screens have loaded. */
export function WithScreens(props: { game: string; children(game: LoadedGame): JSX.Element }): JSX.Element {
  const card = cardOf(props.game);
  if (!card) {
    return (
      <MessageScreen icon="wooden-door" title="No such game here">
        This site has no screens for a game called “{props.game}”.
      </MessageScreen>
    );
  }
  const screens = screensOf(card);
  if (screens === "loading") return <Waiting />;
  return screens === "failed" ? <PageFailed /> : props.children({ card, screens });
}
