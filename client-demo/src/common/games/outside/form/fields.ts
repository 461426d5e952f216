import { labelOf } from "#client/common/games/outside/words.js";

/** What the forms read of a JSON Schema. */
export interface Schema {
  type?: unknown;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** One control of a form. Whatever its kind, what it holds is text: JSON, unless the kind is `text`. */
export interface Field {
  name: string;
  label: string;
  kind: "check" | "choice" | "number" | "text" | "json";
  choices: unknown[];
  isRequired: boolean;
  /** It may have a value that the page is not told. */
  isSecret?: boolean;
  schema: Schema;
}

/** The name of the one field that stands for a whole payload that has no set fields. */
export const WHOLE = "";

function choicesIn(schema: Schema): unknown[] | null {
  if ("const" in schema) return [schema.const];
  if (schema.type === "null") return [null];
  const parts = schema.anyOf?.map(choicesIn);
  return schema.enum ?? (parts?.every((part) => part !== null) ? parts.flat() : null);
}

function kindOf({ type }: Schema): Field["kind"] {
  if (type === "boolean") return "check";
  if (type === "string") return "text";
  return type === "integer" || type === "number" ? "number" : "json";
}

export function fieldsOf(schema: Schema): Field[] {
  const { properties, required = [] } = schema;
  if (!properties) return [{ name: WHOLE, label: "Fields", kind: "json", choices: [], isRequired: false, schema }];
  return Object.entries(properties).map(([name, own]) => {
    const choices = choicesIn(own);
    const kind = choices ? "choice" : kindOf(own);
    const label = own.title ?? labelOf(name);
    return { name, label, kind, choices: choices ?? [], isRequired: required.includes(name), schema: own };
  });
}

export function textOf({ kind }: Field, value: unknown): string {
  if (value === undefined) return "";
  return kind === "text" ? String(value) : JSON.stringify(value);
}

/** What a field holds before anyone has touched it. */
export function firstText(field: Field): string {
  const { kind, choices, isRequired, schema } = field;
  if ("default" in schema || !isRequired) return textOf(field, schema.default);
  return textOf(field, kind === "check" ? false : choices[0]);
}

/** An empty field gives undefined, unless empty text may be meant. The server checks all the rest. */
export function valueOf({ kind, isRequired, schema }: Field, text: string): { value?: unknown; error?: string } {
  if (kind === "text" && (text !== "" || isRequired || "default" in schema)) return { value: text };
  if (text.trim() === "") return isRequired ? { error: "Fill this in." } : {};
  if (kind === "number") return { value: Number(text) };
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { error: 'This must be JSON, such as [1, 2], "word" or {"name": 3}.' };
  }
}

/** The server's refusal starts with the path of what is wrong, as in "options.size: Too big". */
export function blame(fields: Field[], message: string): string | null {
  const named = /^(?:options\.)?([^.:]+)[.:]/.exec(message)?.[1];
  return fields.find(({ name }) => name === named)?.name ?? null;
}
