import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Dialog } from "#client/design/index.js";
import { announced } from "#client/common/session/session.js";

export function ResignButton({ room }: { room: Room }): JSX.Element {
  const [asking, setAsking] = useState(false);
  function resign(): void {
    setAsking(false);
    void announced(room.resign());
  }
  return (
    <>
      <Button kind="quiet" icon="flying-flag" onClick={() => setAsking(true)}>
        Resign
      </Button>
      {asking && (
        <Dialog title="Resign?" onClose={() => setAsking(false)}>
          <p>You will be out of this match for good{room.state.rated && ", and it counts as a rated loss"}.</p>
          <div class="row">
            <Button kind="danger" icon="flying-flag" onClick={resign}>
              Yes, resign
            </Button>
            <Button onClick={() => setAsking(false)}>Play on</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
