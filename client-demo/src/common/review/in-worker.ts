import type { GameScreens } from "#client/common/games/game-ui.js";

/** A hard bot in a worker that calls `serveSuggestions`. `catalogue` is a host's own, if the game has one. */
export function inWorker(newWorker: () => Worker, catalogue?: unknown): GameScreens["hardBot"] {
  return {
    start() {
      let worker: Worker | null = null;
      const stop = (): void => (worker?.terminate(), void (worker = null));
      return {
        stop,
        ask: (state) =>
          new Promise((resolve) => {
            worker ??= newWorker();
            worker.onmessage = ({ data }: MessageEvent<string[]>) => resolve(data);
            worker.onerror = () => (stop(), resolve(["The hard bot could not work this step out."]));
            worker.postMessage({ state, catalogue });
          }),
      };
    },
  };
}
