import type { JSX } from "preact";
import type { Pause, RoomSummary } from "#sdk/index.js";
import type { Overview, RoomFile } from "#shared/engine/protocol/admin.js";
import { Button } from "#client/design/index.js";
import { PAUSE_CAUSES } from "#client/common/room/pause-causes.js";
import { dayAndTime } from "#client/common/page/time.js";
import { change } from "./api.js";
import { DangerWithReason, PagedList, RoomButton } from "./parts.js";

const REMEDIES: Record<Pause["reason"], string> = {
  fault: "The server's log says what failed. They go on when a mended game is deployed.",
  unserved: "They go on when a server has their game again.",
  limit: "They go on when ROOM_BUDGET_MB or MAX_COMMANDS_PER_ROOM is raised.",
};

/** A lobby has no match to end. It can be closed. */
export function PauseButtons({ roomId, phase }: Pick<RoomFile, "roomId" | "phase">): JSX.Element {
  return (
    <>
      <Button onClick={() => change("POST", `/rooms/${roomId}/resume`)}>Resume</Button>
      {phase === "playing" && (
        <DangerWithReason
          question="End this match? Nobody wins, no rating changes, and its replay is kept."
          onClick={(body) => change("POST", `/rooms/${roomId}/end`, body)}
        >
          End
        </DangerWithReason>
      )}
    </>
  );
}

/** A list for each cause that has paused a room. */
export function PausedRooms({ paused: counts }: Pick<Overview, "paused">): JSX.Element {
  const reasons = (Object.keys(REMEDIES) as Pause["reason"][]).filter((reason) => counts[reason] > 0);
  return (
    <>
      {reasons.map((reason) => (
        <PagedList<RoomSummary>
          key={reason}
          title={`${counts[reason]} paused: ${PAUSE_CAUSES[reason]}`}
          path="/rooms"
          filter={`paused=${reason}`}
          field="rooms"
          head={<p class="muted small">{REMEDIES[reason]}</p>}
        >
          {({ roomId, game, phase, seats, paused }) => (
            <div class="row spread">
              <div>
                {game}: <bdi>{seats.map(({ name }) => name).join(", ")}</bdi>
                {paused && <p class="muted small">Since {dayAndTime(paused.since)}</p>}
              </div>
              <div class="row">
                <RoomButton roomId={roomId}>Open</RoomButton>
                <PauseButtons {...{ roomId, phase }} />
              </div>
            </div>
          )}
        </PagedList>
      ))}
    </>
  );
}
