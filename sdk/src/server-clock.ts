const MOST_DRIFT_MS = 2000;

/** The server's time, carried forward on a clock that nobody can set. */
export class ServerClock {
  #offset = Date.now() - performance.now();
  #deviceOffset = this.#offset;
  readonly #askAgain: () => void;

  constructor(askAgain: () => void) {
    this.#askAgain = askAgain;
  }

  set(serverTime: number): void {
    this.#offset = serverTime - performance.now();
    this.#deviceOffset = Date.now() - performance.now();
  }

  now(): number {
    const steady = performance.now();
    const deviceOffset = Date.now() - steady;
    // The steady clock may stop while a device sleeps, which looks the same as its time being set forward.
    if (deviceOffset - this.#deviceOffset > MOST_DRIFT_MS) queueMicrotask(this.#askAgain);
    this.#deviceOffset = deviceOffset;
    return Math.round(steady + this.#offset);
  }
}
