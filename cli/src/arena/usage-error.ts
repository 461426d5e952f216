import type { Outcome } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";

/** Something that the user can put right. It is shown as one line, with no stack. */
export class UsageError extends Error {
  constructor(message: string) {
    super(plainLine(message));
  }
}

/** The details of a success. A refusal is thrown as the user's to put right. */
export function accepted<Details>(outcome: Outcome<Details>): Details {
  if (!outcome.ok) throw new UsageError(outcome.message);
  return outcome;
}
