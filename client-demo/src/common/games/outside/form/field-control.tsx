import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { FormError } from "#client/design/index.js";
import type { Field } from "./fields.js";

interface ControlProps {
  field: Field;
  text: string;
  error?: string;
  disabled?: boolean;
  /** At each key. */
  onInput(text: string): void;
  /** Once a value is complete. */
  onChange?(text: string): void;
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Every `z.int()` has the largest safe numbers as its bounds. */
function bound(limit: number | undefined): number | undefined {
  return Math.abs(limit ?? Infinity) < Number.MAX_SAFE_INTEGER ? limit : undefined;
}

/** A field with its label, its description and what is wrong with it. */
export function FieldControl({ field, text, error, disabled, onInput, onChange }: ControlProps): JSX.Element {
  const { kind, label, choices, schema } = field;
  const id = useId();
  const read = ({ currentTarget }: Event): string =>
    kind === "check" ? String((currentTarget as HTMLInputElement).checked) : (currentTarget as Control).value;
  const common = {
    disabled,
    id,
    placeholder: field.isSecret ? "Secret" : kind === "json" ? "JSON" : undefined,
    "aria-invalid": error !== undefined,
    "aria-describedby": `${id}-notes`,
    onInput: (event: Event) => onInput(read(event)),
    onChange: (event: Event) => onChange?.(read(event)),
  };
  const [min, max] = [bound(schema.minimum), bound(schema.maximum)];
  const controls: Record<Field["kind"], () => JSX.Element> = {
    check: () => <input {...common} type="checkbox" checked={text === "true"} />,
    text: () => <input {...common} value={text} autocomplete="off" />,
    number: () => (
      <input {...{ ...common, min, max }} type="number" value={text} step={schema.type === "integer" ? 1 : "any"} />
    ),
    json: () => <textarea {...common} value={text} rows={2} spellcheck={false} />,
    choice: () => (
      <select {...common} value={text}>
        {!field.isRequired && !("default" in schema) && (
          <option value="">{field.isSecret ? "Secret" : "Not set"}</option>
        )}
        {choices.map((choice) => (
          <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
            {String(choice)}
          </option>
        ))}
      </select>
    ),
  };
  return (
    <div class={`schema-field is-${kind}`}>
      <label for={id}>{label}</label>
      {controls[kind]()}
      <div id={`${id}-notes`}>
        {schema.description && <p class="muted">{schema.description}</p>}
        <FormError message={error} />
      </div>
    </div>
  );
}
