import { computed, effect, signal } from "@preact/signals";
import { play } from "#client/design/index.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";
import { address, navigate } from "#client/common/page/router.js";
import { client } from "#client/common/session/session.js";

const latest = signal<{ roomId: string; tournamentId: string } | null>(null);

/** The tournament match that waits for this player, until this tab has been there. A slow one waits in Your games. */
export const call = computed(() => {
  const room = myRooms.value.find(({ roomId }) => roomId === latest.value?.roomId);
  return room && !room.isSlow ? latest.value : null;
});

/** A tab that shows a tournament to a room full of people stays where it is. */
export const isProjector = computed(() => address.value.searchParams.has("projector"));

const visited = new Set<string>();

client.on("matched", ({ roomId, tournamentId }) => {
  if (tournamentId === undefined || visited.has(roomId)) return;
  latest.value = { roomId, tournamentId };
});

effect(() => {
  const { pathname } = address.value;
  if (latest.value && pathname === `/room/${latest.value.roomId}`) {
    visited.add(latest.value.roomId);
    latest.value = null;
  } else if (call.value && pathname === `/tournament/${call.value.tournamentId}` && !isProjector.value) {
    play("turn");
    navigate(`/room/${call.value.roomId}`);
  }
});
