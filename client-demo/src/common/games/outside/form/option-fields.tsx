import type { JSX } from "preact";
import type { OptionProps } from "#client/common/games/game-ui.js";
import { useTypedOption } from "#client/common/lobby/typed-option.js";
import { FieldControl } from "./field-control.js";
import { type Field, type Schema, WHOLE, fieldsOf, textOf, valueOf } from "./fields.js";

const SECRET = "Only the rules see this. It shows only in the browser that has set it.";

/** The page does not know a secret option's value, so its field starts empty, and not at the default. */
function asSecret({ schema: { default: _unknown, ...schema }, ...field }: Field): Field {
  const description = [schema.description, SECRET].filter(Boolean).join(" ");
  const asChoice = field.kind === "check" && { kind: "choice" as const, choices: [true, false] };
  return { ...field, ...asChoice, isRequired: false, isSecret: true, schema: { ...schema, description } };
}

function OptionField({ field, options, disabled }: OptionProps & { field: Field }): JSX.Element {
  const { name, label, isSecret } = field;
  const { turnSeconds, private: _unlisted, seeded, ...own } = options;
  const saved = textOf(field, name === WHOLE ? own : own[name]);

  function read(text: string): Record<string, unknown> | string {
    const { value = null, error } = valueOf(field, text);
    return error ?? (name === WHOLE ? { ...(value as object) } : { [name]: value });
  }

  const { text, problem, type, commit } = useTypedOption({ name, label, saved, isSecret, read }, disabled);
  return <FieldControl {...{ field, text, disabled }} error={problem} onInput={type} onChange={commit} />;
}

/** A lobby's fields, from the schema of a game's options. Each is sent as soon as it is complete. */
export function OptionFields({
  schema,
  secrets,
  ...props
}: OptionProps & { schema: Schema; secrets: readonly string[] }): JSX.Element {
  const isHidden = ({ name }: Field): boolean => secrets.includes(name) && !(name in props.options);
  return (
    <>
      {fieldsOf(schema).map((field) => (
        <OptionField key={field.name} {...props} field={isHidden(field) ? asSecret(field) : field} />
      ))}
    </>
  );
}
