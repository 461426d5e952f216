import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon, play } from "#client/design/index.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";
import { address } from "#client/common/page/router.js";
import { call, isProjector } from "./calls.js";
import { LeavingSoon } from "./leaving-soon.js";

function Bar({ roomId }: { roomId: string }): JSX.Element {
  useEffect(() => play("turn"), []);
  const isInAnotherRoom = myRooms.value.some((room) => address.value.pathname === `/room/${room.roomId}`);
  return (
    <section class="offer" aria-label="Your tournament">
      <Icon name="trophy-cup" />
      <p role="alert">Your next match in the tournament is ready.</p>
      <div class="row">
        <a class="button primary" href={`/room/${roomId}`}>
          Go to the match
        </a>
        {!isInAnotherRoom && <LeavingSoon to={`/room/${roomId}`} />}
      </div>
    </section>
  );
}

/** Takes an entrant to their next match from any page, though never out of a game that they are in. */
export function CallBar(): JSX.Element | null {
  const roomId = isProjector.value ? undefined : call.value?.roomId;
  return roomId === undefined ? null : <Bar key={roomId} roomId={roomId} />;
}
