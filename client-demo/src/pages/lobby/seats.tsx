import type { JSX } from "preact";
import type { BotLevel, Room, Seat } from "#sdk/index.js";

import { Button, Icon, Panel, icon, sideOf, PlayerName } from "#client/design/index.js";
import { isRemoved } from "#client/common/lobby/news.js";
import { announced } from "#client/common/session/session.js";
import { isFixed, mayArrange } from "./roles.js";

function TakenSeat({ room, seatId, seat }: { room: Room; seatId: string; seat: Seat }): JSX.Element {
  const isMine = seatId === room.seatId;
  const isAway = !seat.bot && !isMine && room.presence?.online.includes(seat.playerId) === false;
  // Someone who is asked for a rematch or a challenge may be on their way.
  const isExpected = room.state.lobby !== undefined && !room.state.lobby.absent[seat.playerId];
  return (
    <li class="seat">
      <span class="medallion">
        <Icon name={seat.bot ? icon("vintage-robot") : sideOf(seat.side).icon} />
      </span>
      <div>
        <PlayerName class="seat-name" of={seat} />
        <div class="row">
          <span class={`tag ${seat.ready ? "good" : "muted"}`}>{seat.ready ? "Ready" : "Not ready"}</span>
          {isMine && <span class="tag">You</span>}
          {seat.playerId === room.state.hostId && <span class="tag muted">Host</span>}
          {isAway && <span class={`tag ${isExpected ? "muted" : "bad"}`}>{isExpected ? "Not here" : "Away"}</span>}
        </div>
      </div>
      {isMine && !room.state.tournament && (
        <Button kind="quiet" onClick={() => announced(room.leaveSeat())}>
          Stand up
        </Button>
      )}
      {!isMine && mayArrange(room) && !room.state.heldFor?.includes(seat.playerId) && (
        <Button kind="quiet" label={`Remove ${seat.name}`} onClick={() => announced(room.removePlayer(seatId))}>
          Remove
        </Button>
      )}
    </li>
  );
}

function FreeSeat(props: { room: Room; side: string; count: number; bots: readonly BotLevel[] }): JSX.Element {
  const { room, side, count, bots } = props;
  const { seatId, state } = room;
  const sitsHere = seatId !== null && state.seats[seatId]?.side === side;
  const role = sideOf(side).one.toLowerCase();
  return (
    <li class="seat free">
      <div class="row spread">
        <span class="muted">{count === 1 ? "A free seat" : `${count} free seats`}</span>
        {!sitsHere && !isRemoved(room) && !isFixed(room) && (
          <Button kind={seatId === null ? "primary" : "plain"} onClick={() => announced(room.switchSeat(side))}>
            {seatId === null ? "Join as" : "Switch to"} {role}
          </Button>
        )}
      </div>
      {bots.length > 0 && mayArrange(room) && (
        <div class="row spread">
          <span class="muted small">
            <Icon name="vintage-robot" /> Add a bot
          </span>
          <span class="row bot-levels">
            {bots.map((level) => (
              <Button
                key={level}
                label={`Add ${level} bot as ${role}`}
                onClick={() => announced(room.addBot(side, level))}
              >
                {level}
              </Button>
            ))}
          </span>
        </div>
      )}
    </li>
  );
}

export function Seats({
  room,
  mustFill,
  bots,
}: {
  room: Room;
  mustFill: boolean;
  bots: readonly BotLevel[];
}): JSX.Element {
  const sides = Object.entries(room.state.capacity).filter(([, capacity]) => capacity > 0);
  return (
    <div class="lobby-columns">
      {sides.map(([side, capacity]) => {
        const seats = Object.entries(room.state.seats).filter(([, seat]) => seat.side === side);
        const least = room.state.minimum?.[side] ?? 0;
        const count = (
          <span class="muted small">
            {seats.length} of {mustFill || least === capacity ? capacity : `up to ${capacity}`}
            {seats.length < least && least < capacity && `, ${least} needed`}
          </span>
        );
        return (
          <Panel
            key={side}
            class={`seats side-${side}`}
            title={sideOf(side).many}
            icon={sideOf(side).icon}
            aside={count}
          >
            <ul class="stack">
              {seats.map(([seatId, seat]) => (
                <TakenSeat key={seatId} {...{ room, seatId, seat }} />
              ))}
              {seats.length < capacity && <FreeSeat {...{ room, side, bots }} count={capacity - seats.length} />}
            </ul>
          </Panel>
        );
      })}
    </div>
  );
}
