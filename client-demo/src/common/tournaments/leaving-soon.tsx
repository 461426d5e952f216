import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "#client/design/index.js";
import { Countdown } from "#client/common/page/countdown.js";
import { navigate } from "#client/common/page/router.js";
import { client } from "#client/common/session/session.js";

const WAIT_MS = 8000;

/** Goes to a page after a countdown, unless the player would rather stay, or is typing then. */
export function LeavingSoon({ to }: { to: string }): JSX.Element | null {
  const [deadline, setDeadline] = useState<number | null>(() => client.serverNow() + WAIT_MS);
  useEffect(() => {
    if (deadline === null) return;
    const isTyping = (): boolean =>
      Boolean(document.querySelector<HTMLInputElement>(":is(input, textarea):focus")?.value);
    const timer = setTimeout(() => (isTyping() ? setDeadline(null) : navigate(to)), WAIT_MS);
    return () => clearTimeout(timer);
  }, [deadline, to]);
  if (deadline === null) return null;
  return (
    <>
      <span class="muted small">
        Going in <Countdown deadline={deadline} />
      </span>
      <Button kind="quiet" onClick={() => setDeadline(null)}>
        Stay here
      </Button>
    </>
  );
}
