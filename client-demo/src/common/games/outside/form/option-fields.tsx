import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { FieldControl } from "./field-control.js";
import { type Field, type Schema, WHOLE, blame, fieldsOf, textOf, valueOf } from "./fields.js";

function OptionField({ field, options, disabled, tryChange }: OptionProps & { field: Field }): JSX.Element {
  // What was typed stays until the room has taken it, whatever else changes meanwhile.
  const [draft, setDraft] = useState<string | null>(null);
  const [error, setError] = useState<string>();
  const { turnSeconds, private: _unlisted, seeded, ...own } = options;

  async function commit(text: string): Promise<void> {
    const { value = null, error: mistake } = valueOf(field, text);
    if (mistake) return setError(mistake);
    const refusal = await tryChange(field.name === WHOLE ? { ...(value as object) } : { [field.name]: value });
    setError(refusal ? (blame([field], refusal.message)?.error ?? refusal.message) : undefined);
    const isTyped = field.kind !== "check" && field.kind !== "choice";
    if (!refusal || !isTyped) setDraft((typed) => (typed === text ? null : typed));
  }

  const text = draft ?? textOf(field, field.name === WHOLE ? own : own[field.name]);
  return <FieldControl {...{ field, text, error, disabled }} onInput={setDraft} onChange={commit} />;
}

/** A lobby's fields, from the schema of a game's options. Each is sent as soon as it is complete. */
export function OptionFields({ schema, ...props }: OptionProps & { schema: Schema }): JSX.Element {
  return (
    <>
      {fieldsOf(schema).map((field) => (
        <OptionField key={field.name} {...props} field={field} />
      ))}
    </>
  );
}
