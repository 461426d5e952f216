import "#client/design/room-rows.css";
import type { ComponentChildren, JSX } from "preact";
import type { RoomSummary } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Empty, Icon, Loading, StandingBanner, icon, sideOf } from "#client/design/index.js";
import { cardOf, titleOf } from "#client/common/games/registry.js";
import type { ListedRooms } from "#client/common/session/listed-rooms.js";
import { LineUp, freeSeatsBySide } from "./line-up.js";
import { standingOf } from "./match-standing.js";

interface ListProps {
  list: ListedRooms;
  empty: string;
  Row(props: { room: RoomSummary }): JSX.Element;
}

export function RoomList({ list: { page, error }, empty, Row }: ListProps): JSX.Element {
  if (!page) return error ? <Empty icon="unplugged">{error}</Empty> : <Loading />;
  if (page.rooms.length === 0) return <Empty icon="spider-web">{empty}</Empty>;
  return (
    <ul class="room-list">
      {page.rooms.map((room) => (
        <Row key={room.roomId} room={room} />
      ))}
    </ul>
  );
}

export function RoomLink(props: { room: RoomSummary; verb: string; children: ComponentChildren }): JSX.Element {
  const { roomId, game, seats, capacity, rated, paused } = props.room;
  return (
    <li>
      <a class="room-link" href={`/room/${roomId}`}>
        <span class="medallion">
          <Icon name={cardOf(game)?.icon ?? icon("wooden-door")} />
        </span>
        <span>
          <b>{titleOf(game)}</b> {rated && <span class="tag">Rated</span>}{" "}
          {paused && <span class="tag muted">Paused</span>}
          <span class="room-link-players muted small">
            {seats.length > 0 ? <LineUp {...{ seats, capacity }} /> : "Nobody is seated yet"}
          </span>
        </span>
        <span class="room-link-verb">{props.verb}</span>
        <div class="room-link-more small">{props.children}</div>
      </a>
    </li>
  );
}

export function FreeSeats({ free }: { free: { side: string; count: number }[] }): JSX.Element {
  return (
    <span class="row">
      {free.map(({ side, count }) => (
        <span key={side} class={`tag side-${side}`}>
          <Icon name={sideOf(side).icon} /> {counted(count, `${side} seat`)} free
        </span>
      ))}
    </span>
  );
}

export function LiveMatchRow({ room }: { room: RoomSummary }): JSX.Element {
  const { outlook, score, seats, status } = room;
  const standing = standingOf({ sentence: outlook?.message ?? status, chances: outlook?.chances, score, seats });
  const free = room.joinable && !room.paused ? freeSeatsBySide(seats, room.capacity) : [];
  return (
    <RoomLink room={room} verb={free.length > 0 ? "Join" : "Watch"}>
      {free.length > 0 && <FreeSeats free={free} />}
      <StandingBanner standing={standing} />
    </RoomLink>
  );
}
