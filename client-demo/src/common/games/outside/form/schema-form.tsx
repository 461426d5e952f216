import type { JSX } from "preact";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { useRef, useState } from "preact/hooks";
import type { Answer } from "#sdk/index.js";
import { Button } from "#client/design/index.js";
import { FieldControl } from "./field-control.js";
import { type Field, type Schema, WHOLE, blame, fieldsOf, firstText, valueOf } from "./fields.js";

interface FormProps {
  schema: Schema;
  /** Names the form and its button. */
  title: string;
  /** Why it cannot be sent now. It can still be filled in. */
  why?: string | null;
  send(values: Record<string, unknown>): Promise<Answer>;
}

/** A form for all that a schema asks for, sent at once. A refusal shows beside the field that it names. */
export function SchemaForm({ schema, title, why, send }: FormProps): JSX.Element {
  const fields = fieldsOf(schema);
  const [texts, setTexts] = useState(new Map<string, string>());
  // By field. Under null is what names none.
  const [errors, setErrors] = useState(new Map<string | null, string | undefined>());
  const isSending = useRef(false);
  const textIn = (field: Field): string => texts.get(field.name) ?? firstText(field);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (why || isSending.current) return;
    const read = fields.map((field) => ({ name: field.name, ...valueOf(field, textIn(field)) }));
    setErrors(new Map(read.map(({ name, error }) => [name, error])));
    if (read.some(({ error }) => error)) return;
    const values = Object.fromEntries(read.map(({ name, value }) => [name, value]));
    isSending.current = true;
    const answer = await send(WHOLE in values ? { ...(values[WHOLE] as object) } : values);
    isSending.current = false;
    if (answer.ok) return;
    setErrors(new Map([[blame(fields, answer.error.message), inPlayersWords(answer.error)]]));
  }

  return (
    <form
      class={`schema-form ${fields.length > 0 ? "has-fields" : ""}`}
      aria-label={title}
      noValidate
      onSubmit={submit}
    >
      {fields.map((field) => (
        <FieldControl
          key={field.name}
          field={field}
          text={textIn(field)}
          error={errors.get(field.name)}
          onInput={(text) => setTexts((all) => new Map(all).set(field.name, text))}
        />
      ))}
      <div class="row">
        <Button submit kind="primary" why={why}>
          {title}
        </Button>
        {errors.get(null) && (
          <p class="bad small" role="alert">
            {errors.get(null)}
          </p>
        )}
      </div>
    </form>
  );
}
