import "./lobby.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ArmyList, Room } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Button, LinkField, Panel, icon } from "#client/design/index.js";
import { RenameForm } from "#client/pages/players/rename-form.js";
import { Chat } from "#client/common/room/chat.js";
import { listed } from "#client/common/room/line-up.js";
import { RoomLayout } from "#client/common/room/room-layout.js";
import { announced, client } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { becomeTabPlayer } from "#client/common/session/tokens.js";
import { useTitle } from "#client/common/page/title.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { Options } from "./options.js";
import { Seats } from "./seats.js";

function freeSeats({ state }: Room): number {
  return Object.values(state.capacity).reduce((sum, seats) => sum + seats, 0) - Object.keys(state.seats).length;
}

/** What stands between this lobby and its match, as this player should hear it. */
function waitingFor(room: Room, { card: { mustFill }, screens }: LoadedGame): string {
  const { state, seatId } = room;
  const free = freeSeats(room);
  if (seatId === null) {
    if (free === 0) return "This room is full. You can watch: the match will show here when it starts.";
    return "Take a seat to play, or stay as you are to watch.";
  }
  if (!state.seats[seatId]?.ready) {
    const mustInvite = mustFill && free > 0 && state.hostId === client.playerId;
    const steps = [mustInvite && "Send the invite link or add a bot.", screens.LobbyPanel && "Choose your army below."];
    return [...steps.filter(Boolean), "Say when you are ready."].join(" ");
  }
  if (mustFill && free > 0) return `Waiting for ${counted(free, "more player")}.`;
  const late = Object.values(state.seats).filter(({ ready }) => !ready);
  return `Waiting for ${listed(late.map(({ name }) => name)) || "the host"} to be ready.`;
}

export function Lobby({ room, game: { card, screens } }: { room: Room; game: LoadedGame }): JSX.Element {
  const { state, seatId } = room;
  const seat = seatId === null ? undefined : state.seats[seatId];
  const [choice, setChoice] = useState({ side: seat?.side, army: room.army ?? undefined });
  const army = choice.side === seat?.side ? choice.army : undefined;
  const mayReady = seat !== undefined || (!card.mustFill && state.hostId === client.playerId);
  const isReady = seat?.ready ?? state.hostReady;
  useTitle(`${card.title} lobby`);
  useEffect(() => {
    if (state.quickMatch && seat?.ready === false && !screens.LobbyPanel) void announced(room.ready());
  }, [room]);

  const armyChoice = seat && screens.LobbyPanel && (
    <screens.LobbyPanel
      {...{ state, army }}
      side={seat.side}
      disabled={seat.ready}
      choose={(chosen: ArmyList | undefined) => setChoice({ side: seat.side, army: chosen })}
    />
  );
  return (
    <RoomLayout
      {...{ card, state }}
      stage="lobby"
      side={
        <>
          <Options room={room} Fields={screens.OptionFields} />
          <Chat room={room} />
        </>
      }
    >
      <div class="panel lobby-status">
        <p role="status">{waitingFor(room, { card, screens })}</p>
        {mayReady && (
          <Button
            kind={isReady ? "plain" : "primary"}
            icon={isReady ? undefined : icon("check-mark")}
            onClick={() => announced(isReady ? room.unready() : room.ready(army))}
          >
            {isReady ? "Not yet" : "Ready"}
          </Button>
        )}
      </div>
      <Seats room={room} mustFill={card.mustFill} />
      {state.quickMatch && armyChoice}
      <div class="lobby-columns">
        <Panel title="Invite" icon="envelope">
          <p class="muted small">This one link invites a player, shows the match live and, afterwards, replays it.</p>
          <LinkField label="Invite link" url={shareUrl(`/room/${room.id}`)} />
        </Panel>
        <Panel title="You" icon="cowled">
          <RenameForm />
          {seat && freeSeats(room) > 0 && (
            <>
              <p class="muted small">To hold a second seat, open this room in a second tab and press this there.</p>
              <Button onClick={becomeTabPlayer}>Join as another player in this tab</Button>
            </>
          )}
        </Panel>
      </div>
      {!state.quickMatch && armyChoice}
    </RoomLayout>
  );
}
