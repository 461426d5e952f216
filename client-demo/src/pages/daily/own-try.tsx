import type { JSX } from "preact";
import type { DailyPage, DailyTry } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Button, Icon, Panel, copyText } from "#client/design/index.js";
import { navigate } from "#client/common/page/router.js";
import { announced, client } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";

function Start({ game }: { game: string }): JSX.Element {
  async function start(): Promise<void> {
    const answer = await announced(client.send("startDaily", { game }));
    if (answer.ok) navigate(`/room/${answer.roomId}`);
  }
  return (
    <>
      <p>There is no clock. You can leave and come back, and it counts for today whenever you finish.</p>
      <div class="row">
        <Button kind="primary" icon="play-button" onClick={start}>
          Start today's try
        </Button>
      </div>
    </>
  );
}

function Progress({ game, own: { roomId, phase, share } }: { game: string; own: DailyTry }): JSX.Element {
  if (phase === "abandoned") return <p>Your match was closed before it ended. Come back tomorrow.</p>;
  if (phase === "playing") {
    return (
      <div class="row">
        <a class="button primary" href={`/room/${roomId}`}>
          <Icon name="play-button" /> Go on with your try
        </a>
      </div>
    );
  }
  const text = `${share}\n${shareUrl(`/daily/${game}`)}`;
  return (
    <>
      <p class="daily-share">{text}</p>
      <div class="row">
        <Button kind="primary" icon="envelope" onClick={() => copyText(text, "Result")}>
          Copy result
        </Button>
        <a class="button" href={`/replay/${roomId}`}>
          <Icon name="play-button" /> Your replay
        </a>
      </div>
    </>
  );
}

/** The way into today's try, or what came of it, and the streak. */
export function OwnTry({ today: { game, mine } }: { today: DailyPage }): JSX.Element {
  const streak = mine && mine.bestStreak > 0 && (
    <span class="tag">
      Streak: {counted(mine.streak, "day")} · best {mine.bestStreak}
    </span>
  );
  return (
    <Panel title="Your try" icon="candle-light" aside={streak}>
      <div class="stack">{mine?.try ? <Progress game={game} own={mine.try} /> : <Start game={game} />}</div>
    </Panel>
  );
}
