import { computed, signal } from "@preact/signals";
import type { MyRoom, ServerEvents } from "#sdk/index.js";
import { byUrgency } from "#shared/engine/protocol/my-rooms.js";
import { address } from "#client/common/page/router.js";
import { client } from "#client/common/session/session.js";

/** Other processes take a moment to learn that a player has left a room, and until then tell them nothing of it. */
const AFTER_LEAVING_MS = 1000;

type Change = ServerEvents["myRoom"];

/** The latest that is known of each room, even that it is off the list: an older row may still be on its way. */
const known = signal(new Map<string, Change>());
let heardWhileAsking: Change[] | null = null;

/** The unfinished rooms in which this player sits, the most urgent first. */
export const myRooms = computed(() => [...known.value.values()].flatMap(({ room }) => room ?? []).sort(byUrgency));

/** A room's row, if it is a slow game in which this player sits. */
export function slowRoom(roomId: string): MyRoom | undefined {
  return myRooms.value.find((room) => room.roomId === roomId && room.isSlow);
}

function withChanges(rooms: Map<string, Change>, changes: Change[]): Map<string, Change> {
  const next = new Map(rooms);
  for (const change of changes) {
    if (change.version >= (next.get(change.roomId)?.version ?? 0)) next.set(change.roomId, change);
  }
  return next;
}

async function ask(): Promise<void> {
  if (heardWhileAsking || client.status !== "online") return;
  const heard: Change[] = (heardWhileAsking = []);
  const answer = await client.send("watchMyRooms");
  heardWhileAsking = null;
  if (!answer.ok) return void (answer.error.retryAfterMs && setTimeout(ask, answer.error.retryAfterMs));
  const listed = answer.rooms.map((room) => ({ roomId: room.roomId, version: room.version, room }));
  known.value = withChanges(new Map(), [...listed, ...heard]);
}

client.on("myRoom", (change) => {
  heardWhileAsking?.push(change);
  known.value = withChanges(known.value, [change]);
});

// The server sends changes as they happen. It is asked again only where one may have been missed, never on a timer.
client.on("welcome", ask);
client.on("matched", ({ roomId }) => setTimeout(() => known.peek().has(roomId) || ask(), AFTER_LEAVING_MS));
document.addEventListener("visibilitychange", () => document.hidden || ask());
let wasInRoom = false;
address.subscribe(({ pathname }) => {
  if (wasInRoom) setTimeout(ask, AFTER_LEAVING_MS);
  wasInRoom = pathname.startsWith("/room/");
});
