import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface FieldProps<Value> {
  label: string;
  value: Value;
  disabled?: boolean;
  onChange(value: Value): void;
}

/** One of a few values. A value that is not among the choices, as a program may have set, is shown as it is. */
export function SelectField<Value extends string | number>(
  props: FieldProps<Value> & { choices: readonly (readonly [value: Value, text: string])[] },
): JSX.Element {
  const { label, value, disabled, onChange } = props;
  const listed = props.choices.some(([choice]) => choice === value);
  const choices = listed ? props.choices : [...props.choices, [value, String(value)] as const];
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={String(value)}
        disabled={disabled}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {choices.map(([choice, text]) => (
          <option key={choice} value={String(choice)}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A whole number, reported once it has been typed and is within its bounds. */
export function NumberField(props: FieldProps<number> & { min: number; max: number }): JSX.Element {
  const { label, value, min, max, disabled, onChange } = props;
  const input = useRef<HTMLInputElement>(null);
  // Only when the value changes, so that what is half typed stays.
  useLayoutEffect(() => {
    if (input.current) input.current.value = String(value);
  }, [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={input}
        type="number"
        required
        {...{ min, max, disabled }}
        onChange={({ currentTarget }) => currentTarget.reportValidity() && onChange(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function CheckField({ label, value, disabled, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

export function TextField(props: FieldProps<string> & { maxLength?: number; isSecret?: boolean }): JSX.Element {
  const { label, value, maxLength, isSecret, disabled, onChange } = props;
  const onInput = (event: { currentTarget: HTMLInputElement }): void => onChange(event.currentTarget.value);
  const common = { value, maxLength, disabled, autocomplete: "off", onInput };
  return (
    <label class="field">
      <span>{label}</span>
      {isSecret ? <input type="password" {...common} /> : <input {...common} />}
    </label>
  );
}

/** What is wrong with a field or a form, if anything is. Screen readers hear it at once. */
export function FormError({ message }: { message: string | null | undefined }): JSX.Element | null {
  if (!message) return null;
  return (
    <p class="bad" role="alert">
      {message}
    </p>
  );
}
