import { StoreUnavailable } from "../store/store.js";

interface Task {
  work(): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** Runs tasks one after another. */
export class TaskQueue {
  #waiting: Task[] = [];
  #busy = false;

  get isIdle(): boolean {
    return !this.#busy;
  }

  run<Value>(work: () => Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ work, resolve, reject });
      if (!this.#busy) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#busy = true;
    for (let task = this.#waiting.shift(); task; task = this.#waiting.shift()) {
      try {
        task.resolve(await task.work());
      } catch (error) {
        task.reject(error);
        // Otherwise each would wait its own turn to time out, and the last would hear long after the first.
        if (error instanceof StoreUnavailable) for (const other of this.#waiting.splice(0)) other.reject(error);
      }
    }
    this.#busy = false;
  }
}
