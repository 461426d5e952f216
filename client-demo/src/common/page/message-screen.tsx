import type { ComponentChildren, JSX } from "preact";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import type { ErrorBody } from "#sdk/index.js";
import { Button, Icon, Loading } from "#client/design/index.js";
import { connectError, connection } from "#client/common/session/session.js";
import { forgetPlayer } from "#client/common/session/tokens.js";
import { useTitle } from "./title.js";

interface MessageProps {
  icon: string;
  title: string;
  /** In place of the way back to the home page. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A whole page that says one thing, and what to do next. */
export function MessageScreen({ icon, title, actions, children }: MessageProps): JSX.Element {
  useTitle(title);
  return (
    <div class="message-screen">
      <span class="medallion">
        <Icon name={icon} />
      </span>
      <h1>{title}</h1>
      <p class="muted">{children}</p>
      <div class="row">
        {actions ?? (
          <a class="button primary" href="/">
            Back to the hall
          </a>
        )}
      </div>
    </div>
  );
}

function ServerUnavailable(): JSX.Element {
  return (
    <MessageScreen icon="unplugged" title="The server is unavailable" actions={false}>
      This page keeps trying, and carries on by itself as soon as the server answers.
    </MessageScreen>
  );
}

/** What shows until the server has answered. */
export function Waiting({ error, children }: { error?: ErrorBody; children?: string }): JSX.Element {
  // A connection that has been refused for good is not tried again, so the page must not promise that.
  const refusal = connection.value === "closed" ? connectError.value : null;
  const cause = error && error.code !== "UNAVAILABLE" ? error : refusal;
  if (cause) {
    return (
      <MessageScreen
        icon="wooden-door"
        title="That door will not open"
        actions={cause === refusal ? <Reload /> : undefined}
      >
        {inPlayersWords(cause)}
      </MessageScreen>
    );
  }
  if (error || connectError.value) return <ServerUnavailable />;
  return (
    <div class="message-screen">
      <Loading>{children}</Loading>
    </div>
  );
}

/** Whether an error means that `RoomExpired` is the screen to show. */
export function isNoSuchRoom(error: ErrorBody | undefined): boolean {
  return error?.code === "ROOM_NOT_FOUND" || error?.code === "INVALID";
}

export function RoomExpired({ wasClosed = false }): JSX.Element {
  return (
    <MessageScreen icon="spider-web" title="This room is gone">
      {wasClosed
        ? "A moderator has closed it, or its host is no longer on this server."
        : "It has expired or been closed, or the link is mistyped. Unused lobbies and old replays are cleared away after a while."}
    </MessageScreen>
  );
}

function Reload(): JSX.Element {
  return (
    <Button kind="primary" onClick={() => location.reload()}>
      Reload
    </Button>
  );
}

export function PageFailed(): JSX.Element {
  return (
    <MessageScreen icon="spider-web" title="This page did not load" actions={<Reload />}>
      The connection dropped, or the site has just been updated. A reload keeps your seat.
    </MessageScreen>
  );
}

export function UnknownPlayer(): JSX.Element {
  const carryOn = (
    <>
      <Button kind="primary" onClick={forgetPlayer}>
        Continue as a new guest
      </Button>
      <a class="button" href="/identity/sign-in">
        Sign in
      </a>
    </>
  );
  return (
    <MessageScreen icon="skeleton-key" title="Your key no longer fits" actions={carryOn}>
      This browser has been signed out, or the server no longer knows its player.
    </MessageScreen>
  );
}
