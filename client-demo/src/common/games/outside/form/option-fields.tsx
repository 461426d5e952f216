import type { JSX } from "preact";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { useTypedOption } from "#client/common/lobby/typed-option.js";
import { FieldControl } from "./field-control.js";
import { type Field, type Schema, WHOLE, fieldsOf, textOf, valueOf } from "./fields.js";

function OptionField({ field, options, disabled }: OptionProps & { field: Field }): JSX.Element {
  const { name, label } = field;
  const { turnSeconds, private: _unlisted, seeded, ...own } = options;
  const saved = textOf(field, name === WHOLE ? own : own[name]);

  function read(text: string): Record<string, unknown> | string {
    const { value = null, error } = valueOf(field, text);
    return error ?? (name === WHOLE ? { ...(value as object) } : { [name]: value });
  }

  const { text, problem, type, commit } = useTypedOption({ name, label, saved, read }, disabled);
  return <FieldControl {...{ field, text, disabled }} error={problem} onInput={type} onChange={commit} />;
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
