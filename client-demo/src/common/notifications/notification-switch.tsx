import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CheckField } from "#client/design/index.js";
import { me } from "#client/common/session/session.js";
import { notifiedPlayer, turnNotificationsOff, turnNotificationsOn } from "./push.js";
import { whyNoNotifications } from "./why-not.js";

/** Turns this browser's notifications on and off, or says why it can have none. */
export function NotificationSwitch(): JSX.Element {
  const [asked, setAsked] = useState<boolean | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const obstacle = whyNoNotifications();

  async function change(wanted: boolean): Promise<void> {
    setAsked(wanted);
    if (asked !== null) return;
    setFailure(await (wanted ? turnNotificationsOn() : turnNotificationsOff()));
    setAsked(null);
  }

  return (
    <div>
      <CheckField
        label="Notify me of my turn in slow games"
        value={asked ?? (obstacle === null && notifiedPlayer.value === me.value?.playerId)}
        disabled={obstacle !== null}
        onChange={change}
      />
      <p class="muted small" role="status">
        {obstacle ?? failure}
      </p>
    </div>
  );
}
