import "./my-rooms.css";
import type { JSX } from "preact";
import { address } from "#client/common/page/router.js";
import { myRooms } from "./my-rooms.js";

/** How many games wait for this player's move, not counting the one on the screen. It goes in the link to the home page. */
export function WaitingMark(): JSX.Element | null {
  const { length } = myRooms.value.filter(
    ({ isMyTurn, awaitsReady, roomId }) => (isMyTurn || awaitsReady) && address.value.pathname !== `/room/${roomId}`,
  );
  if (length === 0) return null;
  const words = length === 1 ? "game waits for you" : "games wait for you";
  return (
    <span class="waiting-mark" title={`${length} ${words}`}>
      {length}
      <span class="sr-only"> {words}</span>
    </span>
  );
}
