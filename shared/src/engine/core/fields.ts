import type { z } from "zod";

/** The fields of a `z.object`, also of one that goes on into a transform. */
export function fieldsOf(schema: z.ZodType | undefined): Record<string, z.ZodType> {
  const object = (schema as Partial<z.ZodPipe> | undefined)?.in ?? schema;
  return (object as Partial<z.ZodObject> | undefined)?.shape ?? {};
}
