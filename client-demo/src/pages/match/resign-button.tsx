import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Dialog } from "#client/design/index.js";
import { announced } from "#client/common/session/session.js";

type Way = "Abort" | "Resign";

function consequence({ state, seatId }: Room, way: Way): string {
  if (way === "Resign")
    return `You will be out of this match for good${state.rated ? ", and it counts as a rated loss" : ""}.`;
  const isCounted = state.quickMatch && !state.seats[seatId ?? ""]?.moved;
  const wait = " If you abort more than twice in two hours, you wait longer for your next quick match.";
  return `Not everyone has moved yet, so the match is called off: nobody wins, and no rating changes.${isCounted ? wait : ""}`;
}

/** Abort until each person has moved, and Resign from then on. */
export function ResignButton({ room }: { room: Room }): JSX.Element {
  const way: Way = room.state.abortable ? "Abort" : "Resign";
  // An open question stays as it was asked, so that a late move cannot turn a yes to abort into a resignation.
  const [asked, ask] = useState<Way | null>(null);
  function confirm(): void {
    ask(null);
    void announced(asked === "Abort" ? room.abort() : room.resign());
  }
  return (
    <>
      <Button kind="quiet" icon="flying-flag" onClick={() => ask(way)}>
        {way}
      </Button>
      {asked && (
        <Dialog title={`${asked}?`} onClose={() => ask(null)}>
          <p>{consequence(room, asked)}</p>
          <div class="row">
            <Button kind="danger" icon="flying-flag" onClick={confirm}>
              Yes, {asked.toLowerCase()}
            </Button>
            <Button onClick={() => ask(null)}>Play on</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
