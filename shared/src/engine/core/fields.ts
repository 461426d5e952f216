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
