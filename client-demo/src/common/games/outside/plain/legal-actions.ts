import { useEffect, useState } from "preact/hooks";
import type { Action, Room } from "#sdk/index.js";

/** Between two questions, so that a game that changes ten times a second stays well within the rate of commands. */
const GAP_MS = 300;

/** The server gives each action ready to send. A player need only see the game's own fields. */
function bare({ event, payload: { roomId, turnNumber, ...payload } }: Action): Action {
  return { event, payload };
}

/** The moves that were open to this seat when it last had the turn: null before that, and empty if the game lists none. */
export function useLegalActions(room: Room): Action[] | null {
  const [actions, setActions] = useState<Action[] | null>(null);
  useEffect(() => {
    let [isWanted, isAsking, askedAt] = [true, false, -1];
    const isDue = (): boolean => isWanted && room.isMyTurn && room.version !== askedAt;
    async function keepUp(): Promise<void> {
      if (isAsking) return;
      isAsking = true;
      while (isDue()) {
        askedAt = room.version;
        const answer = await room.legalActions();
        if (!answer.ok) askedAt = -1;
        // If the turn passed meanwhile, an empty list says nothing of the game.
        else if (answer.actions.length > 0 || room.isMyTurn) setActions(answer.actions.map(bare));
        await new Promise((resolve) => setTimeout(resolve, answer.ok ? GAP_MS : 5 * GAP_MS));
      }
      isAsking = false;
    }
    void keepUp();
    const stop = room.on("change", keepUp);
    return () => {
      isWanted = false;
      stop();
    };
  }, [room]);
  return actions;
}
