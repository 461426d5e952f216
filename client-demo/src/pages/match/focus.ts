import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
/** Typing has stopped after this long without a key. */
const PAUSE_MS = 1000;

let typedAt = -Infinity;
addEventListener("input", ({ target, timeStamp }) => {
  if ((target as Element).matches(TEXT_FIELDS)) typedAt = timeStamp;
});

function isTyping(): boolean {
  return document.activeElement?.matches(TEXT_FIELDS) === true;
}

/** Moves the focus to a piece of news, unless someone is typing. */
export function offerFocus(element: HTMLElement | null): void {
  // After a moment, by when a chat that has been drawn anew has its focus back.
  queueMicrotask(() => isTyping() || element?.focus({ preventScroll: true }));
}

/** A match can start while someone types in a field of the lobby. The rest of their word is not played as moves. */
export function useTypingGuard(): void {
  useLayoutEffect(() => {
    let lastKeyAt = typedAt;
    function swallow(event: KeyboardEvent): void {
      if (event.timeStamp - lastKeyAt > PAUSE_MS || isTyping()) return stop();
      if (event.key?.length !== 1 || event.ctrlKey || event.metaKey) return;
      lastKeyAt = event.timeStamp;
      event.preventDefault();
    }
    const stop = (): void => removeEventListener("keydown", swallow, true);
    addEventListener("keydown", swallow, true);
    return stop;
  }, []);
}

/** A ref for the board. When a move takes away the control that had the focus, the board gets it, and not the page. */
export function useKeptFocus(): RefObject<HTMLDivElement | null> {
  const board = useRef<HTMLDivElement>(null);
  const hadFocus = board.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) board.current?.focus({ preventScroll: true });
  });
  return board;
}
