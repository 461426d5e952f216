import "./lobby.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Panel } from "#client/design/index.js";
import { RenameForm } from "#client/pages/players/rename-form.js";
import { OptionsForm } from "#client/common/lobby/options-form.js";
import { SearchAgain } from "#client/common/matchmaking/search-again.js";
import { SlowGameNote } from "#client/common/my-rooms/slow-game-note.js";
import { Chat } from "#client/common/room/chat.js";
import { OtherSeat } from "#client/common/room/other-seat.js";
import { RemovedPlayers } from "#client/common/room/removed-players.js";
import { RoomLayout } from "#client/common/room/room-layout.js";
import { becomeTabPlayer } from "#client/common/session/tokens.js";
import { useTitle } from "#client/common/page/title.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { Attendance } from "./attendance.js";
import { Invite } from "./invite.js";
import { useLoadoutChoice } from "./loadout-choice.js";
import { Options } from "./options.js";
import { ReadyButton } from "./ready-button.js";
import { freeSeats, isAwaitedAsHost, readyBy } from "./roles.js";
import { Seats } from "./seats.js";
import { missingPlayers, waitingFor } from "./waiting-for.js";
import { BOT_LEVELS } from "#shared/engine/protocol/state.js";
import { client } from "#client/common/session/session.js";

function You({ room, form }: { room: Room; form: OptionsForm }): JSX.Element {
  return (
    <Panel title="You" icon="cowled">
      <RenameForm partOf={form} />
      {/* With no token, the site's cookie says who this is, in every tab. */}
      {room.seatId !== null && client.token !== "" && freeSeats(room) > 0 && (
        <>
          <p class="muted small">To hold a second seat, open this room in a second tab and press this there.</p>
          <Button onClick={becomeTabPlayer}>Join as another player in this tab</Button>
        </>
      )}
    </Panel>
  );
}

export function Lobby({ room, game, news }: { room: Room; game: LoadedGame; news: string[] }): JSX.Element {
  const { card, screens } = game;
  const { state, seatId } = room;
  const seat = seatId === null ? undefined : state.seats[seatId];
  const form = useMemo(() => new OptionsForm(room), [room]);
  const choice = useLoadoutChoice(room, screens.loadout !== undefined);
  const { loadout, choose } = choice;
  const mustFill = card.mustFill && !state.minimum;
  const mayReady = seat ? !state.paused : isAwaitedAsHost(room, card);
  const isOff = state.lobby?.letDown && (!seat || missingPlayers(room, card) > 0);
  const isCountingDown = readyBy(room) !== null;
  const brings = seat && screens.loadout?.describe(loadout, state);
  useTitle(isCountingDown && seat?.ready === false ? `● Match found · ${card.title}` : `${card.title} lobby`);

  return (
    <RoomLayout
      {...{ card, state }}
      stage="lobby"
      side={
        <>
          <Options {...{ room, form, game }} />
          <RemovedPlayers room={room} />
          <Chat room={room} />
        </>
      }
    >
      <div class="panel lobby-status">
        <div>
          <p role="status">{waitingFor(room, game)}</p>
          {brings && <p class={`small ${brings.doubt ? "bad" : "muted"}`}>{brings.summary}</p>}
        </div>
        {isOff ? <SearchAgain game={state.game} /> : mayReady && <ReadyButton {...{ room, form, screens, choice }} />}
      </div>
      <Attendance {...{ room, news }} />
      {!seat?.ready && <OtherSeat game={state.game} roomId={room.id} />}
      <SlowGameNote roomId={room.id} />
      <Seats {...{ room, mustFill }} bots={state.rated ? [] : (card.bots ?? BOT_LEVELS)} />
      {!isCountingDown && (
        <div class="lobby-columns">
          <Invite {...{ room, form }} />
          <You {...{ room, form }} />
        </div>
      )}
      {seat && screens.loadout && (
        <screens.loadout.Panel {...{ state, loadout, choose }} side={seat.side} disabled={seat.ready} />
      )}
    </RoomLayout>
  );
}
