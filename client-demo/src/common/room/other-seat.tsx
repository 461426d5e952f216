import type { JSX } from "preact";
import { Advice } from "#client/design/index.js";
import { infoOf } from "#client/common/games/registry.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";

/** A game that keeps data for its players seats each in one room at a time. This leads to the room that is in the way. */
export function OtherSeat({ game, roomId }: { game: string; roomId?: string }): JSX.Element | null {
  const other = infoOf(game)?.hasSaved && myRooms.value.find((room) => room.game === game && room.roomId !== roomId);
  if (!other) return null;
  return (
    <Advice icon="wooden-door">
      You can sit in one room of this game at a time. <a href={`/room/${other.roomId}`}>Go to the seat that you have</a>
    </Advice>
  );
}
