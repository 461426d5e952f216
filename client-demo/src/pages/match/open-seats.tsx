import type { JSX } from "preact";
import type { Room } from "#sdk/index.js";
import { Button, Icon, sideOf } from "#client/design/index.js";
import { isRemoved } from "#client/common/lobby/news.js";
import { freeSeatsBySide } from "#client/common/room/line-up.js";
import { OtherSeat } from "#client/common/room/other-seat.js";
import { announced, client } from "#client/common/session/session.js";

/** Offers a spectator the free seats of a running match that takes newcomers. */
export function OpenSeats({ room }: { room: Room }): JSX.Element | null {
  const { joinable, paused, seats, capacity, game } = room.state;
  if (!joinable || paused || room.seatId !== null || isRemoved(room)) return null;
  const free = freeSeatsBySide(Object.values(seats), capacity);
  return (
    <>
      <div class="advice open-seats">
        <Icon name="wooden-door" />
        <p>
          {free.length > 0
            ? "You are watching, and can join in."
            : "Every seat is taken. You can join when one is free."}
        </p>
        <div class="row">
          {free.map(({ side }) => (
            <Button key={side} kind="primary" onClick={() => announced(client.joinRoom(room.id, side))}>
              Join as {sideOf(side).one.toLowerCase()}
            </Button>
          ))}
        </div>
      </div>
      <OtherSeat game={game} roomId={room.id} />
    </>
  );
}
