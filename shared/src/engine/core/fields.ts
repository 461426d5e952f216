import type { z } from "zod";

/** The fields of a `z.object`, also of one that goes on into a transform. */
export function fieldsOf(schema: z.ZodType | undefined): Record<string, z.ZodType> {
  const object = (schema as Partial<z.ZodPipe> | undefined)?.in ?? schema;
  return (object as Partial<z.ZodObject> | undefined)?.shape ?? {};
}

/** The fields that take null and may not be left out, so that null means something of its own there. */
export function nullFieldsOf(schema: z.ZodType | undefined): string[] {
  return Object.entries(fieldsOf(schema))
    .filter(([, field]) => field.safeParse(null).success && !field.safeParse(undefined).success)
    .map(([name]) => name);
}

/** The engine's own fields in an action's payload. */
export const ENVELOPE = ["roomId", "commandId", "turnNumber"];

/** What is left of a payload for its game. The names are spelt out, as deleting by `ENVELOPE` makes the object slow. */
export function withoutEnvelope(payload: unknown): Record<string, unknown> {
  const { roomId: _room, commandId: _id, turnNumber: _turn, ...own } = (payload ?? {}) as Record<string, unknown>;
  return own;
}
