import { type MatchResult, type RoomState, outcomeOf } from "#shared/engine/protocol/state.js";
import { pauseSentence, resultSentence } from "#shared/engine/room/result-words.js";
import { type Line, styled, wrapped } from "#cli/play/lines.js";
import type { Space } from "#cli/play/screen.js";
import type { MatchSource } from "#cli/play/match-source.js";
import { viewOf } from "./index.js";

/** The lobby, or the board with whose turn it is. */
export function roomPicture(match: MatchSource, space: Space): Line[] {
  const { state, seatId } = match;
  const status = statusLines(match, space);
  if (state.board === null) return [...lobby(state, seatId), ...status];
  const rows = space.rows - Math.max(1, status.length);
  return [...viewOf(state).draw(state.board, state, seatId, { ...space, rows }), ...status];
}

function statusLines(match: MatchSource, { columns }: Space): Line[] {
  const { state, seatId } = match;
  const seconds = match.secondsLeft();
  if (state.paused) {
    const clock = seconds ? ` The clock stands at ${seconds} s.` : "";
    return wrapped([styled("yellow", pauseSentence(state.paused) + clock)], columns);
  }
  if (state.turn === null) return [];
  const names = state.turn.seatIds.map((id) => state.seats[id]?.name).join(", ");
  const isMine = seatId !== null && state.turn.seatIds.includes(seatId);
  const clock = seconds === null ? "" : ` ${seconds} s left.`;
  return [[isMine ? styled("bold", "Your turn.") : `Waiting for ${names}.`, clock]];
}

/** How a finished match went, and for a player how it went for them. */
export function verdict(state: RoomState, seatId: string | null): Line {
  const result = state.result as MatchResult;
  const view = viewOf(state);
  const sentence = resultSentence({ ...state, result }, view.commentary);
  const outcome = seatId !== null && outcomeOf(result, seatId);
  if (!outcome || outcome === "draw") return [styled("bold", sentence)];
  const won = outcome === "win";
  return [styled("bold", `${sentence} ${view.fate?.(state.board, seatId, won) ?? (won ? "You won!" : "You lost.")}`)];
}

function lobby({ game, seats, paused }: RoomState, seatId: string | null): Line[] {
  const sitters = Object.entries(seats).map(([id, { name, side, ready }]): Line => {
    const you = id === seatId ? " (you)" : "";
    return [`  ${name}${you}, ${side}: `, ready ? styled("green", "ready") : styled("yellow", "not ready")];
  });
  const mustAgree = seatId !== null && !paused && !seats[seatId]?.ready;
  return [
    [styled("bold", `The lobby of a ${game}`)],
    ...sitters,
    [mustAgree ? "Type ready when you are." : "The match starts when everyone is there and ready."],
  ];
}
