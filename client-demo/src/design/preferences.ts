import { type Signal, signal } from "@preact/signals";
import { storageKey } from "./base-path.js";

/** A value that this browser remembers, the same in all its tabs. Where storage is blocked or holds something else, it starts as `initial`. */
export function remembered<Value>(name: string, initial: Value): Signal<Value> {
  const key = storageKey(name);
  const value = signal(initial);
  function read(): void {
    try {
      const stored: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
      if (stored?.constructor === initial?.constructor) value.value = stored as Value;
    } catch {
      // It keeps the value that it has.
    }
  }
  read();
  addEventListener("storage", (event) => event.key === key && read());
  value.subscribe((next) => {
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // It lasts as long as the page.
    }
  });
  return value;
}

export const soundOn = remembered("sound", true);
/** Whether a player sees the chance to win during their own matches. */
export const chanceShown = remembered("chance", true);
export const hotkeysOn = remembered("hotkeys", true);
/** The games whose hints have been seen through, or switched off. */
export const learnedGames = remembered<string[]>("learned", []);
/** The ids of the players whose chat is hidden. */
export const mutedPlayers = remembered<string[]>("muted", []);
export const soloLevel = remembered<string>("level", "easy");
