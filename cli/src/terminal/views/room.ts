import { lookUp } from "#shared/core/text.js";
import type { RoomState } from "#shared/protocol/state.js";
import { type Line, styled } from "../lines.js";
import type { Space } from "../screen.js";
import type { Venue } from "../venue.js";
import { viewOf } from "./index.js";

const WINNERS = {
  hero: "The heroes win",
  enemy: "The enemies win",
  explorers: "The explorers win",
  mansion: "The mansion wins",
};

/** The lobby, or the board with whose turn it is. */
export function roomPicture(venue: Venue, space: Space): Line[] {
  const { state, seatId } = venue;
  if (state.board === null) return lobby(state, seatId);
  const board = viewOf(state.game).draw(state.board, state, seatId, { ...space, rows: space.rows - 1 });
  if (state.turn === null) return board;
  const seconds = venue.secondsLeft();
  const names = state.turn.seatIds.map((id) => state.seats[id]?.name).join(", ");
  const isMine = seatId !== null && state.turn.seatIds.includes(seatId);
  const clock = seconds === null ? "" : ` ${seconds} s left.`;
  return [...board, [isMine ? styled("bold", "Your turn.") : `Waiting for ${names}.`, clock]];
}

export function verdict({ result, seats, board }: RoomState, seatId: string | null): Line {
  const winner = result?.winner ?? null;
  const outcome = winner === null ? "It is a draw" : (lookUp(WINNERS, winner) ?? `${winner} wins`);
  const how = result?.reason === "resignation" || result?.reason === "forfeit" ? ` by ${result.reason}` : "";
  const side = seats[seatId ?? ""]?.side;
  const fate = (board as { players?: Record<string, { fate: string }> }).players?.[seatId ?? ""]?.fate;
  let mine = "";
  if (fate) mine = fate === "escaped" ? " You escaped!" : " You lost.";
  else if (winner !== null && side && side !== "neutral") mine = side === winner ? " You won!" : " You lost.";
  return [styled("bold", `${outcome}${how}.${mine}`)];
}

function lobby({ game, seats }: RoomState, seatId: string | null): Line[] {
  const sitters = Object.entries(seats).map(([id, { name, side, ready }]): Line => {
    const you = id === seatId ? " (you)" : "";
    return [`  ${name}${you}, ${side}: `, ready ? styled("green", "ready") : styled("yellow", "not ready")];
  });
  const mustAgree = seatId !== null && !seats[seatId]?.ready;
  return [
    [styled("bold", `The lobby of a ${game}`)],
    ...sitters,
    [mustAgree ? "Type ready when you are." : "The match starts when everyone is there and ready."],
  ];
}
