import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "#client/design/index.js";
import { lazily } from "#client/common/page/lazily.js";
import { me } from "#client/common/session/session.js";
import type { Subjects } from "./report-dialog.js";
import { isBotId } from "#shared/engine/protocol/state.js";

const ReportDialog = lazily(async () => (await import("./report-dialog.js")).ReportDialog);

/** Opens the controls for blocking and reporting any of these people. With `always`, also just to unblock. */
export function BlockOrReport({ people, room, always }: Subjects & { always?: boolean }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const others = [...new Map(people.map((one) => [one.playerId, one])).values()].filter(
    ({ playerId }) => playerId !== me.value?.playerId && !isBotId(playerId),
  );
  if (others.length === 0 && !always) return null;
  return (
    <div class="row">
      <Button kind="quiet" onClick={() => setOpen(true)}>
        {others.length > 0 ? "Block or report" : "Blocked players"}
      </Button>
      {isOpen && <ReportDialog people={others} room={room} onClose={() => setOpen(false)} />}
    </div>
  );
}
