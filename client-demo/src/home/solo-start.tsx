import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer, ArmyList, ErrorBody } from "#sdk/index.js";
import { BOT_LEVELS } from "#shared/protocol/state.js";
import { soloLevel } from "../design/preferences.js";
import type { GameCard } from "../games/game-ui.js";
import { client } from "../session/session.js";
import { Waiting } from "../shell/message-screen.js";
import { navigate } from "../shell/router.js";
import { useTitle } from "../shell/title.js";
import { WithScreens } from "../shell/with-screens.js";

/** Starts a private match with no clock, against bots where the game has them. */
export async function startSolo(
  { id, solo }: Pick<GameCard, "id" | "solo">,
  army?: ArmyList,
): Promise<Answer<{ roomId: string }>> {
  const level = BOT_LEVELS.find((known) => known === soloLevel.value) ?? "easy";
  const levelled = solo.levelOption ? { [solo.levelOption]: level } : {};
  const created = await client.createRoom(id, { private: true, turnSeconds: 0, ...levelled, ...solo.options });
  if (!created.ok) return created;
  const steps: [string, object][] = [
    ["switchSeat", { as: solo.as }],
    ...solo.bots.map((as): [string, object] => ["addBot", { as, level }]),
    ["ready", { army }],
  ];
  for (const [event, payload] of steps) {
    const answer = await client.send(event, { ...payload, roomId: created.roomId });
    if (!answer.ok) return answer;
  }
  return created;
}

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
  return <Waiting error={error} />;
}

/** `/play/:game`: starts a solo match, and goes to it. */
export function SoloStart({ game }: { game: string }): JSX.Element {
  return <WithScreens game={game}>{({ card }) => <Starting card={card} />}</WithScreens>;
}
