import type { JSX } from "preact";
import type { Room } from "#sdk/index.js";
import { useFetched } from "#client/common/session/fetched.js";
import { shareUrl } from "#client/common/session/share-url.js";

/** The letters to read out, and where to type them. Only a room that takes players has any. */
export function RoomCode({ room }: { room: Room }): JSX.Element {
  const { value } = useFetched<{ code: string | null }>(`/api/rooms/${room.id}/code`);
  return (
    <p class="room-code">
      <span class="muted">
        Open <bdi>{shareUrl("/").replace(/^https:\/\/|\/$/g, "")}</bdi> and type
      </span>{" "}
      <b translate={false}>{value?.code ?? "…"}</b>
    </p>
  );
}
