import "./daily.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { DailyPage as Daily } from "#sdk/index.js";
import { Empty, Panel } from "#client/design/index.js";
import { cardOf } from "#client/common/games/registry.js";
import { RulesButton } from "#client/common/games/rules-button.js";
import { Countdown } from "#client/common/page/countdown.js";
import { Waiting } from "#client/common/page/message-screen.js";
import { useTitle } from "#client/common/page/title.js";
import { useFetched } from "#client/common/session/fetched.js";
import { client, me } from "#client/common/session/session.js";
import { DayTable } from "./day-table.js";
import { OwnTry } from "./own-try.js";

const REFRESH_MS = 30_000;
const DAY_MS = 86_400_000;

function Yesterday({ today }: { today: Daily }): JSX.Element | null {
  const day = new Date(Date.parse(today.day) - DAY_MS).toISOString().slice(0, 10);
  const { value } = useFetched<Daily>(`/api/daily/${today.game}?day=${day}&limit=10`, { token: client.token });
  if (!value?.table.length) return null;
  return (
    <Panel title="Yesterday's best" icon="moon">
      <DayTable rows={value.table} />
    </Panel>
  );
}

function Today({ game, onDayOver }: { game: string; onDayOver(): void }): JSX.Element {
  const { value: today, error } = useFetched<Daily>(`/api/daily/${game}`, { token: client.token, everyMs: REFRESH_MS });
  useTitle(today?.title ?? "Daily");
  useEffect(() => {
    const timer = today && setTimeout(onDayOver, Math.max(0, today.endsAt - client.serverNow()) + 1000);
    return () => clearTimeout(timer);
  }, [today?.endsAt]);
  if (!today) return <Waiting error={error} />;
  const card = cardOf(game);
  return (
    <div class="narrow-page stack">
      <div class="row spread">
        <h1>{today.title}</h1>
        {card && <RulesButton card={card} />}
      </div>
      <p class="muted">
        The same for everyone here on {today.day}, and one try each. The next opens at midnight UTC, in{" "}
        <Countdown deadline={today.endsAt} />.
      </p>
      <OwnTry today={today} />
      <Panel title="Today's table" icon="laurels-trophy">
        {today.table.length > 0 ? (
          <DayTable rows={today.table} />
        ) : (
          <Empty icon="spider-web">No score yet today.</Empty>
        )}
        <p class="muted small">Other players' matches stay hidden until the day is over.</p>
      </Panel>
      <Yesterday today={today} />
    </div>
  );
}

/** `/daily/:game`. It waits for the welcome, which gives a new visitor their token. */
export function DailyPage({ game }: { game: string }): JSX.Element {
  const [daysSeen, setDaysSeen] = useState(0);
  return me.value ? <Today key={daysSeen} game={game} onDayOver={() => setDaysSeen(daysSeen + 1)} /> : <Waiting />;
}
