import { useCallback, useSyncExternalStore } from "react";

/** Draws the component again whenever the room changes, and gives its state. */
export function useRoom(room) {
  const subscribe = useCallback((changed) => room.on("change", changed), [room]);
  return useSyncExternalStore(subscribe, () => room.state);
}
