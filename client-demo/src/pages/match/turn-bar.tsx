import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Room, Seat } from "#sdk/index.js";
import { MISSED_TURNS_TO_FORFEIT } from "#shared/engine/protocol/limits.js";
import { runningBanks } from "#shared/engine/protocol/state.js";
import { pauseSentence } from "#shared/engine/room/result-words.js";
import { Advice, Icon } from "#client/design/index.js";
import { slowRoom } from "#client/common/my-rooms/my-rooms.js";
import { TurnClock } from "#client/common/room/clocks.js";
import { whoseTurn } from "#client/common/room/line-up.js";
import { Countdown } from "#client/common/page/countdown.js";
import { useLasting } from "#client/common/page/time.js";
import { offerFocus } from "./focus.js";

/**
 * Whose turn it is, and the clock. Where the log is out of sight, it also has the latest move. It does not glow in a
 * secret turn, as that is seen from across a room.
 */
export function TurnBar({ room, latest }: { room: Room; latest: string }): JSX.Element {
  const { state } = room;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    offerFocus(element.current);
  }, [room]);
  return (
    <div ref={element} class={`turn ${room.isMyTurn && !state.turn?.secret ? "mine" : ""}`} tabIndex={-1}>
      <Icon name="hourglass" />
      <div>
        <p role="status">{room.isMyTurn ? "Your turn" : whoseTurn(state)}</p>
        <small aria-hidden="true">{!state.paused && latest}</small>
      </div>
      {state.rated && <span class="tag">Rated</span>}
      {state.daily && <span class="tag">Daily</span>}
      <TurnClock state={state} />
    </div>
  );
}

function turnsLeft({ missed }: Seat): string {
  const left = MISSED_TURNS_TO_FORFEIT - missed;
  return left === 1 ? "one more missed turn" : `${left}${missed > 0 ? " more" : ""} missed turns`;
}

function penalty({ state }: Room, whose: string): string {
  return state.leavable ? `lose ${whose} seat` : "forfeit";
}

function whatFollows(room: Room, gone: Seat): string {
  const { turn, options, abortable, quickMatch, rematch } = room.state;
  const hasBank = gone.bankMs !== undefined;
  // A real-time game goes on meanwhile, and any other waits.
  if (!turn?.deadline && !options.turnSeconds && !hasBank) return "With no turn clock, their seat is kept for them.";
  if (abortable && (quickMatch || rematch))
    return `If they ${hasBank ? "run out of time" : "miss a turn"}, the match is called off.`;
  return `They ${penalty(room, "their")} ${hasBank ? "when their clock runs out" : `after ${turnsLeft(gone)}`}.`;
}

/** Tells of a pause, of a player who has gone, and of the player's own missed turns. */
export function Absences({ room }: { room: Room }): JSX.Element {
  const { turn, seats, paused } = room.state;
  const holdsUpPlay = (seatId: string): boolean => turn?.seatIds.includes(seatId) === true;
  // In a larger match, whoever is not to act may be out of it already, and free to go.
  const isOneOnOne =
    Object.keys(seats).length === 2 && new Set(Object.values(seats).map(({ side }) => side)).size === 2;
  const [goneId, gone] =
    Object.entries(seats).find(([seatId, { bot, playerId }]) => {
      const isAway = !bot && seatId !== room.seatId && room.presence?.online.includes(playerId) === false;
      return isAway && (holdsUpPlay(seatId) || isOneOnOne);
    }) ?? [];
  // In a slow game, being away is the rule.
  const staysGone = useLasting(gone !== undefined && !slowRoom(room.id), 1500);
  const own = seats[room.seatId ?? ""];
  const deadline = runningBanks(room.state).length > 0 ? null : (turn?.deadline ?? null);
  return (
    <div class="absences" role="status">
      {paused && (
        <Advice icon="hourglass" isWarning>
          {pauseSentence(paused)}
        </Advice>
      )}
      {!paused && staysGone && gone && (
        <Advice icon="exit-door" isWarning>
          {gone.name} has left. {whatFollows(room, gone)}
          {deadline !== null && holdsUpPlay(goneId ?? "") && (
            <>
              {" "}
              This one passes in <Countdown deadline={deadline} />.
            </>
          )}
        </Advice>
      )}
      {own && own.missed > 0 && room.isMyTurn && (
        <Advice icon="hourglass" isWarning>
          You ran out of time. You {penalty(room, "your")} after {turnsLeft(own)} in a row.
        </Advice>
      )}
    </div>
  );
}
