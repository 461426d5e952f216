/** The version of everything that this server stores. Raising it calls for a migration from each earlier one. */
export const FORMAT = 2;

export class NewerFormat extends Error {
  override name = "NewerFormat";
}

/** Refuses what a later release wrote, before anything is read from it or written over it. */
export function checkFormat(format: number, what: string): void {
  if (format <= FORMAT) return;
  throw new NewerFormat(`${what} is in stored format ${format}, and this server reads up to ${FORMAT}. Upgrade it.`);
}
