import type { JSX } from "preact";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";

/** Where the player types their own name. */
export function NameField({ name, onInput }: { name: string; onInput(name: string): void }): JSX.Element {
  return (
    <input
      aria-label="Your name"
      autocomplete="nickname"
      required
      maxLength={LONGEST_NAME}
      value={name}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
