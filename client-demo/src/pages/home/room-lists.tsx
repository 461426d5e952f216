import type { ComponentChildren, JSX } from "preact";
import type { RoomSummary, Snapshot } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Empty, Icon, Loading, Panel, StandingBanner, icon, sideOf } from "#client/design/index.js";
import { cardOf, titleOf } from "#client/common/games/registry.js";
import { lineUp } from "#client/common/room/line-up.js";
import { useFetched } from "#client/common/session/fetched.js";

const REFRESH_MS = 3000;

interface ListProps {
  query: string;
  empty: string;
  Row(props: { room: RoomSummary }): JSX.Element;
}

function RoomList({ query, empty, Row }: ListProps): JSX.Element {
  const { value, error } = useFetched<{ rooms: RoomSummary[] }>(`/api/rooms?${query}`, { everyMs: REFRESH_MS });
  if (!value) return error ? <Empty icon="unplugged">{error.message}</Empty> : <Loading />;
  if (value.rooms.length === 0) return <Empty icon="spider-web">{empty}</Empty>;
  return (
    <ul class="room-list">
      {value.rooms.map((room) => (
        <Row key={room.roomId} room={room} />
      ))}
    </ul>
  );
}

function RoomLink(props: { room: RoomSummary; verb: string; children: ComponentChildren }): JSX.Element {
  const { roomId, game, seats, rated } = props.room;
  return (
    <li>
      <a class="room-link" href={`/room/${roomId}`}>
        <span class="medallion">
          <Icon name={cardOf(game)?.icon ?? icon("wooden-door")} />
        </span>
        <span>
          <b>{titleOf(game)}</b> {rated && <span class="tag">Rated</span>}
          <span class="room-link-players muted small">{lineUp(seats) || "Nobody is seated yet"}</span>
        </span>
        <span class="room-link-verb">{props.verb}</span>
        <div class="room-link-more small">{props.children}</div>
      </a>
    </li>
  );
}

function OpenRoom({ room }: { room: RoomSummary }): JSX.Element {
  const free = Object.entries(room.capacity)
    .map(([side, seats]) => ({ side, count: seats - room.seats.filter((seat) => seat.side === side).length }))
    .filter(({ count }) => count > 0);
  return (
    <RoomLink room={room} verb={free.length > 0 ? "Join" : "Watch"}>
      <span class="row">
        {free.length === 0 && <span class="tag muted">Full, about to start</span>}
        {free.map(({ side, count }) => (
          <span key={side} class={`tag side-${side}`}>
            <Icon name={sideOf(side).icon} /> {counted(count, `${side} seat`)} free
          </span>
        ))}
      </span>
    </RoomLink>
  );
}

function LiveMatch({ room }: { room: RoomSummary }): JSX.Element {
  const board = useFetched<Snapshot>(`/api/rooms/${room.roomId}`, { everyMs: REFRESH_MS }).value?.state.board;
  const standing = board ? cardOf(room.game)?.standing(board) : undefined;
  return (
    <RoomLink room={room} verb="Watch">
      <StandingBanner standing={standing ?? { sentence: room.status, measure: "", figures: [] }} />
    </RoomLink>
  );
}

export function OpenRooms(): JSX.Element {
  return (
    <Panel title="Open rooms" icon="wooden-door">
      <RoomList
        query="phase=lobby&limit=12"
        empty="Nobody is waiting. Invite a friend to open a room."
        Row={OpenRoom}
      />
    </Panel>
  );
}

export function LiveMatches(): JSX.Element {
  return (
    <Panel title="Live matches" icon="all-seeing-eye">
      <RoomList query="phase=playing&limit=5" empty="No public match is being played just now." Row={LiveMatch} />
    </Panel>
  );
}
