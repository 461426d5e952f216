import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, CheckField, LinkField, Loading, Panel } from "#client/design/index.js";
import type { OptionsForm } from "#client/common/lobby/options-form.js";
import { lazily } from "#client/common/page/lazily.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { mayArrange, takesPlayers } from "./roles.js";
import { RoomCode } from "./room-code.js";

const QrCode = lazily(async () => (await import("./qr-code.js")).QrCode, <Loading />);

export function Invite({ room, form }: { room: Room; form: OptionsForm }): JSX.Element {
  const [showsCode, setShowsCode] = useState(false);
  const url = shareUrl(`/room/${room.id}`);
  const isPublic = !(form.asked.value.private ?? room.state.options.private);
  return (
    <Panel title="Invite" icon="envelope" aside={<span class="tag muted">{isPublic ? "Public" : "Private"}</span>}>
      <p class="muted small">
        {isPublic
          ? "Anyone can find this room on the home page."
          : "Only those who have the link or the code can find this room."}{" "}
        The link invites a player, shows the match live and, afterwards, replays it.
      </p>
      <LinkField label="Invite link" url={url} />
      {takesPlayers(room) && <RoomCode room={room} />}
      <div class="row">
        <Button onClick={() => setShowsCode(!showsCode)}>{showsCode ? "Hide the QR code" : "Show a QR code"}</Button>
        <a class="button" href={`/room/${room.id}?screen`}>
          Use as a shared screen
        </a>
      </div>
      {showsCode && <QrCode url={url} />}
      {mayArrange(room) && !room.state.heldFor && (
        <CheckField label="Open to the public" value={isPublic} onChange={(open) => form.choose({ private: !open })} />
      )}
    </Panel>
  );
}
