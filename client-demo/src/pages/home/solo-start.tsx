import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ErrorBody } from "#sdk/index.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import { startSolo } from "#client/common/games/start-solo.js";
import { OtherSeat } from "#client/common/room/other-seat.js";
import { MessageScreen, Waiting } from "#client/common/page/message-screen.js";
import { navigate } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { WithScreens } from "#client/common/games/with-screens.js";

function Starting({ card }: { card: GameCard }): JSX.Element {
  const [error, setError] = useState<ErrorBody>();
  useTitle(card.title);
  useEffect(() => {
    let wanted = true;
    void startSolo(card).then((answer) => {
      if (!answer.ok) setError(answer.error);
      else if (wanted) navigate(`/room/${answer.roomId}`, { replace: true });
    });
    return () => void (wanted = false);
  }, [card]);
  if (error?.code !== "ALREADY_PLAYING") return <Waiting error={error} />;
  return (
    <MessageScreen icon="wooden-door" title="You have a seat already" actions={<OtherSeat game={card.id} />}>
      {error.message}
    </MessageScreen>
  );
}

/** `/play/:game`: starts a solo match, and goes to it. */
export function SoloStart({ game }: { game: string }): JSX.Element {
  return <WithScreens game={game}>{({ card }) => <Starting card={card} />}</WithScreens>;
}
