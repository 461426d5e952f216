import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import type { Holiday } from "#shared/engine/protocol/my-rooms.js";
import { useFetched } from "#client/common/session/fetched.js";
import { announced, client } from "#client/common/session/session.js";
import { Button, SelectField } from "#client/design/index.js";
import { dayAndTime } from "#client/common/page/time.js";

/** Starts and ends a holiday from slow games. */
export function HolidaySwitch(): JSX.Element | null {
  const { value } = useFetched<Holiday>("/api/me/holiday", { token: client.token });
  const [changed, setChanged] = useState<Holiday | null>(null);
  const [days, setDays] = useState(1);
  const holiday = changed ?? value;
  if (!holiday) return null;

  async function change(sent: Promise<Answer<Holiday>>): Promise<void> {
    const answer = await announced(sent);
    if (answer.ok) setChanged(answer);
    setDays(1);
  }

  const { until, daysLeft } = holiday;
  const choices = Array.from({ length: daysLeft }, (_, at) => [at + 1, counted(at + 1, "day")] as const);
  return (
    <div class="holiday">
      <p class="muted small" role="status">
        {until === null
          ? `A holiday stops your clocks in slow games. You have ${counted(daysLeft, "day")} left.`
          : `You are on holiday until ${dayAndTime(until)}. Your clocks in slow games stand still.`}
      </p>
      {until !== null && (
        <Button key="end" onClick={() => change(client.send("endHoliday"))}>
          End my holiday
        </Button>
      )}
      {until === null && daysLeft > 0 && (
        <>
          <SelectField label="Length" value={days} choices={choices} onChange={(chosen) => setDays(Number(chosen))} />
          <Button onClick={() => change(client.send("startHoliday", { days }))}>Take a holiday</Button>
        </>
      )}
    </div>
  );
}
