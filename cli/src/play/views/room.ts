import { type MatchResult, type RoomState, bankLeft, outcomeOf, runningBanks } from "#shared/engine/protocol/state.js";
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
  const [{ state, seatId }, now] = [match, match.now()];
  return [turnLine(state, seatId, now), bankLine(state, now)].flatMap((line) => (line ? wrapped(line, columns) : []));
}

function turnLine(state: RoomState, seatId: string | null, now: number): Line | null {
  const { turn, seats, paused } = state;
  const deadline = runningBanks(state).length > 0 ? null : turn?.deadline;
  const seconds = deadline ? Math.max(0, Math.ceil((deadline - (paused?.since ?? now)) / 1000)) : null;
  if (paused) return [styled("yellow", pauseSentence(paused) + (seconds ? ` The clock stands at ${seconds} s.` : ""))];
  if (turn === null) return null;
  const clock = seconds === null ? "" : ` ${seconds} s left.`;
  if (seatId !== null && turn.seatIds.includes(seatId)) return [styled("bold", "Your turn."), clock];
  if (turn.seatIds.length === 0) return [turn.secret ? "A secret turn." : "Nobody is to move.", clock];
  return [`Waiting for ${turn.seatIds.map((id) => seats[id]?.name).join(", ")}.`, clock];
}

/** Each seat's chess clock, in a room that has them. */
function bankLine(state: RoomState, now: number): Line | null {
  const clocks = Object.entries(state.seats).flatMap(([seatId, { name }]) => {
    const left = bankLeft(state, seatId, now);
    const seconds = Math.ceil((left ?? 0) / 1000);
    return left === null ? [] : `${name} ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
  return clocks.length > 0 ? [`Clocks: ${clocks.join(", ")}.`] : null;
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
