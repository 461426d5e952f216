import type { Command } from "commander";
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

/** Waits for a command's work, and ends the program with the message of a `UsageError`. */
export async function explained(command: Command, run: Promise<void>): Promise<void> {
  try {
    await run;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    command.error(`error: ${error.message}`);
  }
}
