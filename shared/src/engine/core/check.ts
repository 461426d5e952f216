import type { z } from "zod";
import { type Outcome, refuse } from "./outcome.js";
import { plainLine } from "./text.js";

const LONGEST_MESSAGE = 300;

/** Checks outside input. A refusal is `INVALID` and names the field, with `root` in front when one is given. */
export function check<Value>(schema: z.ZodType<Value>, input: unknown, root?: string): Outcome<{ value: Value }> {
  const result = schema.safeParse(input);
  if (result.success) return { ok: true, value: result.data };
  const issue = result.error.issues[0];
  const path = [...(root === undefined ? [] : [root]), ...(issue?.path ?? []).map(String)];
  const cause = issue?.message.replace(/^Invalid input: /, "");
  return refuse("INVALID", plainLine(`${path.join(".") || "payload"}: ${cause}`).slice(0, LONGEST_MESSAGE));
}
