import type { JSX } from "preact";
import type { RoomSummary } from "#sdk/index.js";
import { Panel } from "#client/design/index.js";
import { freeSeatsBySide } from "#client/common/room/line-up.js";
import { FreeSeats, LiveMatchRow, RoomLink, RoomList } from "#client/common/room/room-rows.js";
import { useListedRooms } from "#client/common/session/listed-rooms.js";

function OpenRoom({ room }: { room: RoomSummary }): JSX.Element {
  const free = freeSeatsBySide(room.seats, room.capacity);
  return (
    <RoomLink room={room} verb={free.length > 0 ? "Join" : "Watch"}>
      {free.length > 0 ? <FreeSeats free={free} /> : <span class="tag muted">Full, about to start</span>}
    </RoomLink>
  );
}

export function OpenRooms(): JSX.Element {
  const list = useListedRooms({ phase: "lobby", limit: 12, varied: true });
  return (
    <Panel title="Open rooms" icon="wooden-door">
      <RoomList
        list={list}
        empty="Nobody is waiting. To list a room here, press Invite a friend and open it to the public."
        Row={OpenRoom}
      />
    </Panel>
  );
}

export function LiveMatches(): JSX.Element {
  const list = useListedRooms({ phase: "playing", limit: 5, varied: true });
  return (
    <Panel title="Live matches" icon="all-seeing-eye" aside={<a href="/watch">See all</a>}>
      <RoomList list={list} empty="No public match is being played just now." Row={LiveMatchRow} />
    </Panel>
  );
}
