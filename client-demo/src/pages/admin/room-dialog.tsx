import type { JSX } from "preact";
import type { RoomFile } from "#shared/engine/protocol/admin.js";
import { Dialog } from "#client/design/index.js";
import { PAUSE_CAUSES } from "#client/common/room/pause-causes.js";
import { change, opened, useAdmin } from "./api.js";
import { DangerWithReason, Messages, PlayerButton } from "./parts.js";
import { PauseButtons } from "./paused-rooms.js";

export function RoomDialog({ roomId }: { roomId: string }): JSX.Element {
  const { value: room, error } = useAdmin<RoomFile>(`/rooms/${roomId}`);
  const close = (): void => void (opened.value = null);
  return (
    <Dialog title={room ? `${room.game}, ${room.phase}` : "Room"} onClose={close}>
      {error && <p class="bad">{error.message}</p>}
      {room && (
        <>
          <p>
            Host: <PlayerButton {...room.host} />
          </p>
          <div class="row">
            Seated:
            {room.players.map((player) => (
              <PlayerButton key={player.playerId} {...player} />
            ))}
          </div>
          {room.paused && (
            <div class="row">
              Paused: {PAUSE_CAUSES[room.paused.reason]}.
              <PauseButtons {...room} />
            </div>
          )}
          <Messages messages={room.chat} />
          <DangerWithReason
            question="Close this room? A match in it ends with no result."
            onClick={async (body) => (await change("POST", `/rooms/${roomId}/close`, body)) && close()}
          >
            Close the room
          </DangerWithReason>
        </>
      )}
    </Dialog>
  );
}
