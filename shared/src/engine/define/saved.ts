import type { z } from "zod";
import { check } from "#shared/engine/core/check.js";
import { plainCopy, asJson } from "./json.js";

const MOST_SAVED_BYTES = 16 * 1024;

/** A copy of a player's data with its defaults. A field that the schema does not know stays, in case it comes back. */
export function readSaved(schema: z.ZodType, stored: unknown = {}): object {
  const checked = check(schema, stored, "saved");
  if (!checked.ok) throw new TypeError(`A player's saved data does not fit the game. ${checked.message}`);
  return plainCopy({ ...(stored as object), ...(checked.value as object) });
}

/** The data as it is to be stored. Throws if it could not be read again, or is too large. */
export function checkedSaved(schema: z.ZodType, data: object, before: unknown): unknown {
  const kept = asJson("saved", data, before);
  if (kept === before) return kept;
  readSaved(schema, kept);
  if (new TextEncoder().encode(JSON.stringify(kept)).length > MOST_SAVED_BYTES)
    throw new RangeError(`A player's saved data may take ${MOST_SAVED_BYTES / 1024} KB at most.`);
  return kept;
}
