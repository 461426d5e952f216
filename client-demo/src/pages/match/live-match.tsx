import "./match.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Icon, copyText, icon, play } from "#client/design/index.js";
import { chanceShown, learnedGames } from "#client/design/preferences.js";
import type { GameScreens, MatchState } from "#client/common/games/game-ui.js";
import { Chat } from "#client/common/room/chat.js";
import { Banks } from "#client/common/room/clocks.js";
import { lineUp } from "#client/common/room/line-up.js";
import { MatchStanding } from "#client/common/room/match-standing.js";
import { SlowGameNote } from "#client/common/my-rooms/slow-game-note.js";
import { RemovedPlayers } from "#client/common/room/removed-players.js";
import { MatchLayout, type Sheet } from "#client/common/room/match-layout.js";
import { eventsOf, latestOf, useLiveSteps } from "#client/common/room/steps.js";
import { isCompact } from "#client/common/page/phone.js";
import { hall } from "#client/common/session/hall.js";
import { announced, connection } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { useTitle } from "#client/common/page/title.js";
import type { LoadedGame } from "#client/common/games/with-screens.js";
import { Log } from "#client/common/room/log.js";
import { useRecentEvents } from "#client/common/room/recent-events.js";
import { useKeptFocus, useTypingGuard } from "./focus.js";
import { HeldMove } from "./held-move.js";
import { OpenSeats } from "./open-seats.js";
import { ResignButton } from "./resign-button.js";
import { Result, verdictOf } from "./result.js";
import { ResultReview } from "./result-review.js";
import { Absences, TurnBar } from "./turn-bar.js";
import { useUnread } from "./unread.js";

function whyBlocked(room: Room, sending: boolean): string | null {
  if (room.seatId === null) return "You are watching.";
  if (room.state.phase === "finished") return "The match is over.";
  if (connection.value !== "online") return "Wait for the connection to come back.";
  if (room.state.paused) return "The match is paused.";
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
  const { recent, show } = useRecentEvents(screens);
  const { steps, refills } = useLiveSteps(room);
  const past = useMemo(() => eventsOf(steps), [steps]);
  const [opened, open] = useState<string | null>(null);
  const unread = useUnread(room, opened === "Chat" || !isCompact.value);
  const [wasRated] = useState(state.rated);
  const board = useKeptFocus();
  const isPlaying = seatId !== null && !isOver;
  const players = lineUp(Object.values(state.seats), state.capacity);
  const link = shareUrl(`/room/${room.id}`);

  useTypingGuard();
  const stage = state.paused ? "Paused" : (verdictOf(room, screens)?.headline ?? players);
  useTitle(`${isMyTurn ? "● Your turn" : stage} · ${card.title}`);
  useLayoutEffect(() => room.on("change", ({ events }) => show(events)), [room]);
  useEffect(() => {
    // Whoever sits next to a player would hear whose secret turn it is.
    if (isMyTurn && !state.turn?.secret) play("turn");
  }, [isMyTurn]);
  useEffect(() => {
    if (isOver && seatId !== null) stopHints(card.id);
    // The log would cover the result. A conversation goes on.
    if (isOver && opened === "Log") open(null);
  }, [isOver]);

  async function act(event: string, payload: Record<string, unknown> = {}): Promise<boolean> {
    setSending(true);
    const action = { event, payload };
    const predict = screens.predict && ((copy: unknown) => screens.predict?.(copy, seatId ?? "", action));
    const answer = await announced(room.act(action, { predict }));
    setSending(false);
    return answer.ok;
  }

  // A new element after a refill, so that a screen reader does not read out the whole past.
  const log = useMemo(() => <Log key={refills} steps={steps} />, [steps, refills]);
  const sheets: Sheet[] = [
    { title: "Log", icon: "scroll-quill", content: [log, <RemovedPlayers key="removed" room={room} />] },
  ];
  if (hall.value.hasChat) sheets.push({ title: "Chat", icon: "chat-bubble", unread, content: <Chat room={room} /> });

  return (
    <MatchLayout
      {...{ card, state, sheets, opened, open }}
      tools={
        <>
          {!state.daily && (
            <Button kind="quiet" icon="linked-rings" onClick={() => copyText(link, "Link to this match")}>
              Share
            </Button>
          )}
          {isPlaying && (state.leavable || !screens.isOut?.(state.board, seatId, past)) && <ResignButton room={room} />}
        </>
      }
    >
      {isOver && <Result {...{ room, screens, wasRated }} />}
      <div class={`match-top ${isOver ? "" : "running"}`}>
        <Scoreboard {...{ state, screens, isPlaying }} />
        {!isOver && <TurnBar room={room} latest={latestOf(steps)} />}
        <Banks {...{ state, seatId }} />
      </div>
      {isOver && state.outlook && state.result?.reason !== "aborted" && <ResultReview roomId={room.id} />}
      {!isOver && (
        <>
          <OpenSeats room={room} />
          <Absences room={room} />
          {!state.paused && <Hint {...{ room, game }} />}
        </>
      )}
      <HeldMove roomId={room.id} isSending={sending} />
      <div ref={board} class="board" tabIndex={-1}>
        <screens.Match
          {...{ state, room, seatId, recent, past, act }}
          at={{ roomId: room.id, version: room.version }}
          blocked={whyBlocked(room, sending)}
        />
      </div>
      <SlowGameNote roomId={room.id} />
    </MatchLayout>
  );
}
