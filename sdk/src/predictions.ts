import { applyPatch, patchBetween } from "#shared/engine/protocol/patch.js";
import type { RoomState } from "#shared/engine/protocol/state.js";

/** Changes copies of the board and the view in place. */
export type Predict = (board: unknown, view: unknown) => void;

interface Shown {
  state: RoomState;
  view: unknown;
}

interface Prediction {
  predict: Predict;
  /** The version from which the server's state may hold the action, once that is known. */
  until: number;
}

/** A room's actions that are shown before the server's state holds them, oldest first. */
export class Predictions {
  readonly #pending = new Map<string, Prediction>();

  add(commandId: string, predict: Predict): void {
    this.#pending.set(commandId, { predict, until: Infinity });
  }

  /** Stops showing an action once the server's state has reached this version. False if it was not being shown. */
  endAt(commandId: string, version: number): boolean {
    const prediction = this.#pending.get(commandId);
    if (prediction) prediction.until = Math.min(prediction.until, version);
    return prediction !== undefined;
  }

  /** The one that the server may be working on. The others wait for its answer. */
  get sent(): string | undefined {
    return [...this.#pending].find(([, { until }]) => until === Infinity)?.[0];
  }

  /** The server's state and view at a version, with what they do not hold yet. Parts that stay the same are shared. */
  over(confirmed: Shown, version: number): Shown {
    let { state, view } = confirmed;
    for (const [commandId, { predict, until }] of this.#pending) {
      if (until <= version || state.phase !== "playing") {
        this.#pending.delete(commandId);
        continue;
      }
      const before = [state.board, view];
      const copies = structuredClone(before);
      try {
        predict(copies[0], copies[1]);
      } catch (error) {
        // The action is still sent, and shows with its answer.
        console.error("A predict function failed.", error);
        this.#pending.delete(commandId);
        continue;
      }
      const after = applyPatch(before, patchBetween(before, copies));
      [state, view] = [{ ...state, board: after[0] }, after[1]];
    }
    return { state, view };
  }
}
