import "./lobby.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Button, LinkField, Panel, icon } from "#client/design/index.js";
import { RenameForm } from "#client/pages/players/rename-form.js";
import { Chat } from "#client/common/room/chat.js";
import { listed } from "#client/common/room/line-up.js";
import { SlowGameNote } from "#client/common/my-rooms/slow-game-note.js";
import { RoomLayout } from "#client/common/room/room-layout.js";
import { announced, client } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { becomeTabPlayer } from "#client/common/session/tokens.js";
import { useTitle } from "#client/common/page/title.js";
import type { GameCard } from "#client/common/games/game-ui.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { Options } from "./options.js";
import { Seats } from "./seats.js";

function freeSeats({ state }: Room): number {
  return Object.values(state.capacity).reduce((sum, seats) => sum + seats, 0) - Object.keys(state.seats).length;
}

/** How many more must sit before the match can start. */
function missingPlayers({ state: { capacity, minimum, seats } }: Room, card: GameCard): number {
  const taken = (side: string): number => Object.values(seats).filter((seat) => seat.side === side).length;
  const needed = Object.entries(minimum ?? (card.mustFill ? capacity : {}));
  return needed.reduce((sum, [side, count]) => sum + Math.max(0, count - taken(side)), 0);
}

/** What stands between this lobby and its match, as this player should hear it. */
function waitingFor(room: Room, { card, screens }: LoadedGame): string {
  const { state, seatId } = room;
  const missing = missingPlayers(room, card);
  if (seatId === null) {
    if (freeSeats(room) === 0) return "This room is full. You can watch: the match will show here when it starts.";
    return "Take a seat to play, or stay as you are to watch.";
  }
  if (!state.seats[seatId]?.ready) {
    const mustInvite = missing > 0 && state.hostId === client.playerId;
    const invite = card.lacks?.bots ? "Send the invite link." : "Send the invite link or add a bot.";
    const steps = [mustInvite && invite, screens.loadout && `Choose your ${screens.loadout.name} below.`];
    return [...steps.filter(Boolean), "Say when you are ready."].join(" ");
  }
  if (missing > 0) return `Waiting for ${counted(missing, "more player")}.`;
  const late = Object.values(state.seats).filter(({ ready }) => !ready);
  return `Waiting for ${listed(late.map(({ name }) => name)) || "the host"} to be ready.`;
}

export function Lobby({ room, game: { card, screens } }: { room: Room; game: LoadedGame }): JSX.Element {
  const { state, seatId } = room;
  const seat = seatId === null ? undefined : state.seats[seatId];
  const [choice, setChoice] = useState({ side: seat?.side, loadout: room.loadout ?? undefined });
  const loadout = choice.side === seat?.side ? choice.loadout : undefined;
  const mustFill = card.mustFill && !state.minimum;
  const mayReady = seat !== undefined || (!mustFill && state.hostId === client.playerId);
  const isReady = seat?.ready ?? state.hostReady;
  useTitle(`${card.title} lobby`);
  useEffect(() => {
    if (state.quickMatch && seat?.ready === false && !screens.loadout) void announced(room.ready());
  }, [room]);

  const loadoutChoice = seat && screens.loadout && (
    <screens.loadout.Panel
      {...{ state, loadout }}
      side={seat.side}
      disabled={seat.ready}
      choose={(chosen: unknown) => setChoice({ side: seat.side, loadout: chosen ?? undefined })}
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
            onClick={() => announced(isReady ? room.unready() : room.ready(loadout))}
          >
            {isReady ? "Not yet" : "Ready"}
          </Button>
        )}
      </div>
      <SlowGameNote roomId={room.id} />
      <Seats {...{ room, mustFill }} hasBots={!card.lacks?.bots} />
      {state.quickMatch && loadoutChoice}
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
      {!state.quickMatch && loadoutChoice}
    </RoomLayout>
  );
}
