import type { ErrorBody } from "#sdk/index.js";
import { capitalised } from "#shared/engine/core/text.js";

/** A refusal of options as a sentence, without the path that is meant for programs. */
export function optionRefusal({ message }: ErrorBody): string {
  const cause = message.replace(/^(options|options\.rated|game): /, "").replace(/^options\./, "");
  return capitalised(cause).replace(/\.?$/, ".");
}
