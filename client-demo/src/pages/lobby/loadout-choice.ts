import { useEffect, useRef, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { keepLoadout, recallLoadout } from "#client/common/lobby/memory.js";
import { announced, client } from "#client/common/session/session.js";

interface Choice {
  side?: string;
  loadout?: unknown;
}

export interface LoadoutChoice {
  /** Undefined leaves it to the server. */
  loadout: unknown;
  choose(loadout: unknown): void;
  /** Says that the player is ready, with it. */
  ready(): Promise<unknown>;
}

/** What the player will bring to the match. It survives a reload, a change of options, and a visit to another side. */
export function useLoadoutChoice(room: Room, hasLoadouts: boolean): LoadoutChoice {
  const seat = room.state.seats[room.seatId ?? ""];
  const side = seat?.side;
  const [brought] = useState<Choice>({ side, loadout: room.loadout });
  const kept = recallLoadout(room.id, side);
  const loadout = (kept === undefined && brought.side === side ? brought.loadout : kept) ?? undefined;
  const choose = (chosen: unknown): void => keepLoadout(room.id, side, chosen);

  // A ready that came from another device, or with a rematch, brought its own, and only the server knows which.
  const isReadyFromHere = useRef(false);
  useEffect(() => {
    if (!hasLoadouts || !seat?.ready) return;
    let isReady = true;
    if (!isReadyFromHere.current) {
      void client
        .send<Choice>("joinRoom", { roomId: room.id, as: "spectator" })
        .then((answer) => answer.ok && isReady && choose(answer.loadout));
    }
    return () => void (isReady = isReadyFromHere.current = false);
  }, [seat?.ready]);

  async function ready(): Promise<void> {
    isReadyFromHere.current = true;
    if (!(await announced(room.ready(loadout))).ok) isReadyFromHere.current = false;
  }
  return { loadout, choose, ready };
}
