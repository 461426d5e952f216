import { useLayoutEffect } from "preact/hooks";
import { hotkeysOn } from "./preferences.js";

/**
 * Keys for the whole page, by `KeyboardEvent.key` (letters in lower case). They rest while someone types or a dialog
 * is open, and a player can switch the character keys off. A key that is held acts once, unless it is in `repeating`.
 */
export function useHotkeys(keys: Record<string, (() => unknown) | undefined>, repeating: string[] = []): void {
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent): void {
      const character = event.key?.length === 1;
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (character && !hotkeysOn.value) return;
      if ((event.target as Element).closest("input, textarea, select") || document.querySelector("dialog[open]"))
        return;
      const run = keys[character ? event.key.toLowerCase() : event.key];
      if (!run) return;
      event.preventDefault();
      if (!event.repeat || repeating.includes(event.key)) run();
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
