import type { Room } from "#sdk/index.js";
import { lentRoom } from "./screen-room.js";
import { HALL_URL } from "#client/design/base-path.js";

interface Mounting {
  /** Of the screen's module. */
  path: string;
  element: HTMLElement;
  room: Room;
  onMounted(isFullPage: boolean): void;
  onFailed(): void;
}

/** Loads a game's own screen and mounts it. Gives the way to unmount it, which is safe at any moment. */
export function mountScreen({ path, element, room, onMounted, onFailed }: Mounting): () => void {
  const folder = new URL(".", HALL_URL + path).href;
  const listening = new AbortController();
  const { signal } = listening;
  function fail(error: unknown): void {
    console.error("The game's own screen failed.", error);
    if (!signal.aborted) onFailed();
  }
  const { lent, takeBack } = lentRoom(room, fail);

  // What a screen throws in its own timers and handlers is known by the file that it came from.
  addEventListener("error", ({ filename, error }) => filename?.startsWith(folder) && fail(error), { signal });
  addEventListener("unhandledrejection", ({ reason }) => String(reason?.stack).includes(folder) && fail(reason), {
    signal,
  });

  async function mount(): Promise<unknown> {
    const { default: draw, fullPage } = (await import(/* @vite-ignore */ HALL_URL + path)) as Record<string, unknown>;
    if (signal.aborted) return undefined;
    if (typeof draw !== "function") throw new TypeError(`The default export of ${path} must be mount(element, room).`);
    onMounted(fullPage === true);
    return draw(element, lent);
  }
  const mounted = mount().catch(fail);

  return () => {
    listening.abort();
    takeBack();
    mounted.then((unmount) => typeof unmount === "function" && unmount()).catch(fail);
  };
}
