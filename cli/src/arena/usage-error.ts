import { plainLine } from "#shared/core/text.js";

/** Something that the user can put right. It is shown as one line, with no stack. */
export class UsageError extends Error {
  constructor(message: string) {
    super(plainLine(message));
  }
}
