import "./match.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Icon, copyText, icon, play } from "#client/design/index.js";
import { chanceShown, learnedGames } from "#client/design/preferences.js";
import type { GameScreens, MatchState } from "#client/common/games/game-ui.js";
import { Chat } from "#client/common/room/chat.js";
import { lineUp } from "#client/common/room/line-up.js";
import { MatchStanding } from "#client/common/room/match-standing.js";
import { SlowGameNote } from "#client/common/my-rooms/slow-game-note.js";
import { RemovedPlayers } from "#client/common/room/removed-players.js";
import { RoomLayout } from "#client/common/room/room-layout.js";
import { announced, connection } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { useLasting } from "#client/common/page/time.js";
import { useTitle } from "#client/common/page/title.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { LiveLog } from "#client/common/room/log.js";
import { useRecentEvents } from "#client/common/room/recent-events.js";
import { ResignButton } from "./resign-button.js";
import { Result, verdictOf } from "./result.js";
import { ResultReview } from "./result-review.js";
import { Absences, TurnBar } from "./turn-bar.js";

function whyBlocked(room: Room, sending: boolean): string | null {
  if (room.seatId === null) return "You are watching.";
  if (room.state.phase === "finished") return "The match is over.";
  if (connection.value !== "online") return "Wait for the connection to come back.";
  if (!room.isMyTurn) return "It is not your turn.";
  return sending ? "Your move is on its way." : null;
}

function stopHints(game: string): void {
  if (!learnedGames.value.includes(game)) learnedGames.value = [...learnedGames.value, game];
}

function Hint({ room, game: { card, screens } }: { room: Room; game: LoadedGame }): JSX.Element | null {
  if (!screens.hint || room.seatId === null || learnedGames.value.includes(card.id)) return null;
  // The line keeps its place between turns, so that the board does not jump.
  const text = screens.hint(room.state as MatchState, room.seatId) ?? "The log tells what the others do.";
  return (
    <div class="advice hint" role="note" aria-label="Hint">
      <Icon name="candle-light" />
      <p>{text}</p>
      <Button kind="quiet" onClick={() => stopHints(card.id)}>
        Hide hints
      </Button>
    </div>
  );
}

/** Whoever is playing may not want to know their chance. */
function Scoreboard(props: { state: MatchState; screens: GameScreens; isPlaying: boolean }): JSX.Element {
  const { state, screens, isPlaying } = props;
  const shown = chanceShown.value;
  return (
    <MatchStanding {...{ state, screens }} hidesChance={isPlaying && !shown}>
      {isPlaying && state.outlook && (
        <Button
          kind="quiet"
          class="chance-switch"
          icon={shown ? icon("sight-disabled") : icon("all-seeing-eye")}
          label={shown ? "Hide the chance to win" : "Show the chance to win"}
          onClick={() => (chanceShown.value = !shown)}
        />
      )}
    </MatchStanding>
  );
}

export function LiveMatch({ room, game }: { room: Room; game: LoadedGame }): JSX.Element {
  const { card, screens } = game;
  const { seatId, isMyTurn } = room;
  const state = room.state as MatchState;
  const isOver = state.phase === "finished";
  const [sending, setSending] = useState(false);
  const isSlow = useLasting(sending, 2500);
  const { recent, show } = useRecentEvents(screens);
  const players = lineUp(Object.values(state.seats), state.capacity);
  const link = shareUrl(`/room/${room.id}`);

  useTitle(`${isMyTurn ? "● Your turn" : (verdictOf(room, screens)?.headline ?? players)} · ${card.title}`);
  useLayoutEffect(() => room.on("change", ({ events }) => show(events)), [room]);
  useEffect(() => {
    if (isMyTurn) play("turn");
  }, [isMyTurn]);
  useEffect(() => {
    if (isOver && seatId !== null) stopHints(card.id);
  }, [isOver]);

  async function act(event: string, payload: Record<string, unknown> = {}): Promise<boolean> {
    setSending(true);
    const answer = await announced(room.act({ event, payload }));
    setSending(false);
    return answer.ok;
  }

  return (
    <RoomLayout
      {...{ card, state }}
      tools={
        <>
          <Button kind="quiet" icon="linked-rings" onClick={() => copyText(link, "Link to this match")}>
            Share
          </Button>
          {seatId !== null && !isOver && <ResignButton room={room} />}
        </>
      }
      side={
        <>
          <LiveLog room={room} />
          <Chat room={room} />
          <RemovedPlayers room={room} />
        </>
      }
    >
      {isOver && <Result {...{ room, screens }} />}
      <Scoreboard {...{ state, screens }} isPlaying={seatId !== null && !isOver} />
      {isOver && state.outlook && state.result?.reason !== "aborted" && (
        <ResultReview roomId={room.id} judge={screens.judge} />
      )}
      {!isOver && (
        <>
          <TurnBar room={room} />
          <Absences room={room} />
          <Hint {...{ room, game }} />
        </>
      )}
      {isSlow && (
        <p class="advice warning" role="alert">
          <Icon name="unplugged" />
          <span>The server is not answering. Your move is kept, and will be sent until it does.</span>
        </p>
      )}
      <div class="board">
        <screens.Match
          {...{ state, room, seatId, recent, act }}
          at={{ roomId: room.id, version: room.version }}
          blocked={whyBlocked(room, sending)}
        />
      </div>
      <SlowGameNote roomId={room.id} />
    </RoomLayout>
  );
}
