import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type ConnectError, connect } from "#sdk/index.js";
import { Button } from "#client/design/index.js";
import { me } from "#client/common/session/session.js";
import { becomePlayer } from "#client/common/session/tokens.js";
import { MessageScreen, Waiting } from "#client/common/page/message-screen.js";

interface ArrivalProps {
  token: string;
  /** Whether this browser had a player before this page opened. */
  replaces: boolean;
  onRefuse(): void;
}

/** Asks before a link from another device makes this browser that player. */
export function Arrival({ token, replaces, onRefuse }: ArrivalProps): JSX.Element {
  const [found, setFound] = useState<{ name?: string; error?: ConnectError }>({});
  useEffect(() => {
    connect(location.origin, { token }).then(
      (visitor) => {
        setFound({ name: visitor.name });
        visitor.close();
      },
      (error: ConnectError) => setFound({ error }),
    );
  }, [token]);

  if (found.error) {
    const unknown = "This server knows no player by that link. Copy it again, whole, on the other device.";
    return (
      <MessageScreen icon="skeleton-key" title="That key does not fit">
        {["BAD_TOKEN", "INVALID"].includes(found.error.code) ? unknown : `${found.error.message} Open the link again.`}
      </MessageScreen>
    );
  }
  if (found.name === undefined) return <Waiting />;
  const own = replaces ? me.value?.name : undefined;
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
      This browser will take on that player's name, ratings, matches and armies.
      {own && ` It will forget ${own}: to keep that player too, stay, and save their link first.`}
    </MessageScreen>
  );
}
