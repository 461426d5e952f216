import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type ErrorBody, connect } from "#sdk/index.js";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { Button, Panel, TextField, notify } from "#client/design/index.js";
import { MessageScreen } from "#client/common/page/message-screen.js";
import { DownloadData } from "#client/common/account/download-data.js";
import { saveToken, savedToken } from "#client/common/session/tokens.js";
import { HALL_URL } from "#client/design/base-path.js";

function Invitation(): JSX.Element {
  const [invitationCode, setCode] = useState("");
  const [isJoining, setJoining] = useState(false);
  async function join(event: Event): Promise<void> {
    event.preventDefault();
    setJoining(true);
    try {
      saveToken((await connect(HALL_URL, { auth: { invitationCode } })).token);
      location.reload();
    } catch (error) {
      const { code, message } = error as ErrorBody;
      notify(code === "MEMBERS_ONLY" ? "That is not the invitation code." : message);
      setJoining(false);
    }
  }
  return (
    <Panel title="Join" icon="skeleton-key">
      <form class="stack" onSubmit={join}>
        <TextField label="Invitation code" value={invitationCode} onChange={setCode} />
        <Button submit kind="primary" why={isJoining ? "Joining…" : null}>
          Join
        </Button>
      </form>
    </Panel>
  );
}

/** In place of any page, for someone who is banned or has not been invited. */
export function KeptOut({ error }: { error: ErrorBody }): JSX.Element {
  const isBanned = error.code === "BANNED";
  const signIn = (
    <>
      <a href="/identity/sign-in">I have an account</a>
      {isBanned && savedToken() && <DownloadData />}
    </>
  );
  return (
    <div class="narrow-page stack">
      <MessageScreen icon="wooden-door" title={isBanned ? "You cannot come in" : "Members only"} actions={signIn}>
        {inPlayersWords(error)}
      </MessageScreen>
      {!isBanned && <Invitation />}
    </div>
  );
}
