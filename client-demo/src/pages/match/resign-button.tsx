import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Dialog, icon } from "#client/design/index.js";
import { announced } from "#client/common/session/session.js";

type Way = "Leave" | "Abort" | "Resign";

/** In an outside game the page is not told whether this seat has moved. */
function forRatings(moved: boolean | undefined): string {
  if (moved === undefined) return " If you have made a move, it counts as a rated loss.";
  return moved ? " It counts as a rated loss." : " As you have not moved, no rating changes.";
}

function consequence({ state, seatId }: Room, way: Way): string {
  const moved = state.seats[seatId ?? ""]?.moved;
  if (way === "Leave")
    return `You give up your seat, and it is no defeat.${state.joinable ? " You can join again while a seat is free." : ""}`;
  if (way === "Resign") return `You will be out of this match for good.${state.rated ? forRatings(moved) : ""}`;
  const wait =
    " If you abort before your first move more than twice in two hours, you wait longer for your next quick match.";
  return `The match has only just begun, so it is called off: nobody wins, and no rating changes.${state.quickMatch && !moved ? wait : ""}`;
}

/** The way out of a running match that costs least. */
export function ResignButton({ room }: { room: Room }): JSX.Element {
  const way: Way = room.state.leavable ? "Leave" : room.state.abortable ? "Abort" : "Resign";
  // An open question stays as it was asked, so that a late move cannot turn a yes to abort into a resignation.
  const [asked, ask] = useState<Way | null>(null);
  const picture = way === "Leave" ? icon("exit-door") : icon("flying-flag");
  function confirm(): void {
    ask(null);
    void announced(asked === "Leave" ? room.leaveSeat() : asked === "Abort" ? room.abort() : room.resign());
  }
  return (
    <>
      <Button kind="quiet" icon={picture} onClick={() => ask(way)}>
        {way}
      </Button>
      {asked && (
        <Dialog title={`${asked}?`} onClose={() => ask(null)}>
          <p>{consequence(room, asked)}</p>
          <div class="row">
            <Button kind="danger" icon={picture} onClick={confirm}>
              Yes, {asked.toLowerCase()}
            </Button>
            <Button onClick={() => ask(null)}>Play on</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
