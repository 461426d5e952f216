type Listeners<Events> = { [Name in keyof Events]?: readonly ((payload: Events[Name]) => void)[] };

/** Typed events, for browsers and Node alike. */
export class Emitter<Events> {
  readonly #listeners: Listeners<Events> = {};

  /** Listens until the returned function is called. */
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
    // A list is replaced, never changed, so that one being gone through stays as it was.
    const others = (): Listeners<Events>[Name] => this.#listeners[name]?.filter((other) => other !== listener);
    this.#listeners[name] = [...(others() ?? []), listener];
    return () => void (this.#listeners[name] = others());
  }

  /** The next payload of an event. */
  next<Name extends keyof Events>(name: Name): Promise<Events[Name]> {
    return new Promise((resolve) => {
      const stop = this.on(name, (payload) => {
        stop();
        resolve(payload);
      });
    });
  }

  protected emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    for (const listener of this.#listeners[name] ?? []) listener(payload);
  }
}
