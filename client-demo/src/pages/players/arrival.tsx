import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type ConnectError, connect } from "#sdk/index.js";
import { Button } from "#client/design/index.js";
import { client, me } from "#client/common/session/session.js";
import { becomePlayer, isTabPlayer, savedToken } from "#client/common/session/tokens.js";
import { MessageScreen, Waiting } from "#client/common/page/message-screen.js";
import { HALL_URL } from "#client/design/base-path.js";

interface ArrivalProps {
  token: string;
  onRefuse(): void;
}

/** Whether this browser's player is a guest who was made only because the link opened a page, and has done nothing. */
const isPlaceholder = signal(savedToken() === undefined && location.hash.includes("token="));
// In another tab they can still play, and take a name.
for (const deed of ["renamed", "myRoom"] as const) client.on(deed, () => (isPlaceholder.value = false));

/** Asks before a link from another device makes this browser that player. */
export function Arrival({ token, onRefuse }: ArrivalProps): JSX.Element {
  const [found, setFound] = useState<{ name?: string; error?: ConnectError }>({});
  useEffect(() => {
    connect(HALL_URL, { token }).then(
      (visitor) => {
        setFound({ name: visitor.name });
        visitor.close();
      },
      (error: ConnectError) => setFound({ error }),
    );
    return () => void (isPlaceholder.value = false);
  }, [token]);

  if (found.error) {
    const unknown = "This server knows no player by that link. Copy it again, whole, on the other device.";
    return (
      <MessageScreen icon="skeleton-key" title="That key does not fit">
        {["BAD_TOKEN", "INVALID"].includes(found.error.code) ? unknown : `${found.error.message} Open the link again.`}
      </MessageScreen>
    );
  }
  if (found.name === undefined || (me.value === null && client.status !== "closed")) return <Waiting />;
  const own = isPlaceholder.value ? undefined : me.value?.name;
  const choices = (
    <>
      <Button kind="primary" onClick={() => becomePlayer(token)}>
        Continue as {found.name}
      </Button>
      <Button onClick={onRefuse}>{own ? `Stay as ${own}` : "No, stay a guest"}</Button>
    </>
  );
  return (
    <MessageScreen icon="skeleton-key" title={`Play as ${found.name} here?`} actions={choices}>
      This {isTabPlayer() ? "tab" : "browser"} will take on that player's name, ratings, matches and armies.
      {own && ` It will forget ${own}: to keep that player too, stay, and save their link first.`}
    </MessageScreen>
  );
}
