import { capitalised } from "#shared/engine/core/text.js";

/** A name from a program as a label: `playCard` and `play_card` give "Play card". */
export function labelOf(name: string): string {
  const spaced = name.replace(/(?<=[a-z])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return capitalised(spaced.replace(/(?<=[a-z])[-_]+(?=[a-z])/gi, " "));
}
